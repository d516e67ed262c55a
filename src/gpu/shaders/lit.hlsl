// Shader model 4 and up. The entries are vertexMain and pixelMain.
//
// Vectors are columns. With HLSL's default packing, that takes the matrices of glm or DirectXMath
// as they lie in memory, with no transpose.
#include "equations.h"

Texture2D image : register(t0);
SamplerState imageSampler : register(s0);

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
#if TEXTURED
  float2 texcoord : TEXCOORD0;
#endif
#if COLORED
  float3 color : COLOR0;
#endif
};

struct Varyings {
  float4 position : SV_Position;
#if SHADING == PER_VERTEX
  float4 color : TEXCOORD0;
#if TWO_SIDED
  float4 backColor : TEXCOORD1;
#endif
#else
  float3 normal : TEXCOORD0;
  float3 companion : TEXCOORD1;
#endif
#if TEXTURED
  float2 texcoord : TEXCOORD2;
#endif
#if COLORED
  float3 paint : TEXCOORD3;
#endif
};

Varyings vertexMain(Vertex vertex) {
  Varyings result;
  float4 P = mul(world, float4(vertex.position, 1.0));
  result.position = mul(viewProjection, P);
#if SHADING == PER_VERTEX
  result.color = shade(worldNormal(vertex.normal), companion(P.xyz), WHITE);
#if TWO_SIDED
  result.backColor = shade(-worldNormal(vertex.normal), companion(P.xyz), WHITE);
#endif
#else
  result.normal = worldNormal(vertex.normal);
  result.companion = companion(P.xyz);
#endif
#if TEXTURED
  result.texcoord = vertex.texcoord;
#endif
#if COLORED
  result.paint = vertex.color;
#endif
  return result;
}

float4 pixelMain(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
  float3 base = WHITE;
#if TEXTURED
  base *= image.Sample(imageSampler, input.texcoord).rgb;
#endif
#if COLORED
  base *= input.paint;
#endif
#if SHADING == PER_VERTEX && TWO_SIDED
  return finish((isFront ? input.color : input.backColor) * float4(base, 1.0));
#elif SHADING == PER_VERTEX
  return finish(input.color * float4(base, 1.0));
#elif TWO_SIDED
  return finish(shade(isFront ? input.normal : -input.normal, input.companion, base));
#else
  return finish(shade(input.normal, input.companion, base));
#endif
}
