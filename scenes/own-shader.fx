// Per-pixel Blinn-Phong with one point light, as a Direct3D 9 effect. Edit it, and run
//   goldrast-gpu scenes/own-shader.json --api vulkan
float4x4 World;
float4x4 WorldInverseTranspose;
float4x4 ViewProjection;
float3 Eye;
float3 LightPosition;
float3 AmbientLight;
float3 Diffuse;
float3 Specular;
float Shininess;

struct Varyings {
  float4 Position : POSITION0;
  float3 WorldPosition : TEXCOORD0;
  float3 Normal : TEXCOORD1;
};

Varyings Transform(float4 position : POSITION0, float3 normal : NORMAL0) {
  Varyings output;
  float4 P = mul(position, World);
  output.Position = mul(P, ViewProjection);
  output.WorldPosition = P.xyz;
  output.Normal = normalize(mul(normal, (float3x3)WorldInverseTranspose));
  return output;
}

float4 Light(Varyings input) : COLOR0 {
  float3 N = normalize(input.Normal);
  float3 L = normalize(LightPosition - input.WorldPosition);
  float3 V = normalize(Eye - input.WorldPosition);
  float d = max(dot(N, L), 0);
  float s = d > 0 ? pow(max(dot(N, normalize(L + V)), 0), Shininess) : 0;
  return float4(Diffuse * (AmbientLight + d) + Specular * s, 1);
}

technique BlinnPhong {
  pass {
    VertexShader = compile vs_3_0 Transform();
    PixelShader = compile ps_3_0 Light();
  }
}
