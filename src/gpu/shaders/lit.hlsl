// Shader model 4 and up. The entries are vertexMain and pixelMain.
//
// Vectors are columns. With HLSL's default packing, that takes the matrices of glm or DirectXMath
// as they lie in memory, with no transpose.
#include "equations.h"

struct Varyings {
  float4 position : SV_Position;
#if SHADING == PER_VERTEX
  float4 color : TEXCOORD0;
#else
  float3 normal : TEXCOORD0;
  float3 companion : TEXCOORD1;
#endif
};

Varyings vertexMain(float3 position : POSITION, float3 normal : NORMAL) {
  Varyings result;
  float4 P = mul(world, float4(position, 1.0));
  result.position = mul(viewProjection, P);
#if SHADING == PER_VERTEX
  result.color = shade(worldNormal(normal), companion(P.xyz));
#else
  result.normal = worldNormal(normal);
  result.companion = companion(P.xyz);
#endif
  return result;
}

float4 pixelMain(Varyings input) : SV_Target {
#if SHADING == PER_VERTEX
  return finish(input.color);
#else
  return finish(shade(input.normal, input.companion));
#endif
}
