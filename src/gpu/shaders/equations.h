// The lighting equations of goldrast, for both GLSL and HLSL. lit.vert, lit.frag and lit.hlsl
// include this file, and docs/lighting.md explains the symbols.
//
// Define before including, or accept the defaults below:
//   MODEL               PHONG, BLINN_PHONG or XNA_SPECULAR
//   SHADING             PER_PIXEL, PER_VERTEX or FLAT. For FLAT, give each vertex its face's normal.
//   DIRECTIONAL_LIGHTS  How many. XNA_SPECULAR takes one, and no point lights.
//   POINT_LIGHTS        How many.
//   ATTENUATION         0 if no point light fades.
//   SPOTS               1 if some point light has a cone.
//   TEXTURED, COLORED   1 for a texture, and for vertex colours.
//   TWO_SIDED           1 to turn the normal of a back face round.
//   SPECULAR_GATE       0 if a light behind the surface makes a highlight too.
//   GAMMA               If defined, the colour is raised to 1 over it.

#define PHONG 0
#define BLINN_PHONG 1
#define XNA_SPECULAR 2

#define PER_PIXEL 0
#define PER_VERTEX 1
#define FLAT 2

#ifndef MODEL
#define MODEL BLINN_PHONG
#endif
#ifndef SHADING
#define SHADING PER_PIXEL
#endif
#ifndef DIRECTIONAL_LIGHTS
#define DIRECTIONAL_LIGHTS 1
#endif
#ifndef POINT_LIGHTS
#define POINT_LIGHTS 0
#endif
#ifndef ATTENUATION
#define ATTENUATION 1
#endif
#ifndef SPOTS
#define SPOTS 0
#endif
#ifndef TEXTURED
#define TEXTURED 0
#endif
#ifndef COLORED
#define COLORED 0
#endif
#ifndef TWO_SIDED
#define TWO_SIDED 0
#endif
#ifndef SPECULAR_GATE
#define SPECULAR_GATE 1
#endif

// The equations are written in HLSL's words. A GLSL file defines AS_GLSL first.
#ifdef AS_GLSL
#define float3 vec3
#define float4 vec4
#define float4x4 mat4
#define mul(matrix, vector) ((matrix) * (vector))
#define saturate(x) clamp(x, 0.0, 1.0)
#define UNIFORMS(name, slot, index) layout(std140, binding = index) uniform name
#else
#define UNIFORMS(name, slot, index) cbuffer name : register(slot)
#endif

struct DirectionalLight {
  float4 toLight;
  float4 color;
};

struct PointLight {
  float4 position;
  float4 color;
  float4 attenuation;  // constant, linear, quadratic
#if SPOTS
  float4 direction;
  float4 cone;  // the cosines of the inner and outer angles; -2 for a light that shines all round
#endif
};

UNIFORMS(Frame, b0, 0) {
  float4x4 viewProjection;
  float4 eye;
  float4 sceneAmbient;
#if DIRECTIONAL_LIGHTS > 0
  DirectionalLight directionalLights[DIRECTIONAL_LIGHTS];
#endif
#if POINT_LIGHTS > 0
  PointLight pointLights[POINT_LIGHTS];
#endif
};

UNIFORMS(Object, b1, 1) {
  float4x4 world;
  float4x4 normalMatrix;  // the inverse transpose of world
  float4 emissive;
  float4 ambient;
  float4 diffuse;
  float4 specular;
  float shininess;
};

#define WHITE float3(1.0, 1.0, 1.0)

float highlight(float cosine) {
  // pow(0, 0) is undefined on a GPU, and 1 in goldrast.
  return shininess > 0.0 ? pow(max(cosine, 0.0), shininess) : 1.0;
}

float4 finish(float4 color) {
#ifdef GAMMA
  color.rgb = pow(max(color.rgb, 0.0), float3(1.0, 1.0, 1.0) / GAMMA);
#endif
  return color;
}

#if MODEL == XNA_SPECULAR

// The effect's quirks are on purpose: the world matrix turns the normal, and L and V are
// normalised with a fourth component.
float3 worldNormal(float3 normal) {
  return normalize(mul(SHADING == FLAT ? normalMatrix : world, float4(normal, 0.0)).xyz);
}

// What the pixel stage needs besides N. Here it is V.
float3 companion(float3 P) { return normalize(float4(eye.xyz - P, -1.0)).xyz; }

float4 shade(float3 N, float3 V, float3 base) {
  float3 L = normalize(directionalLights[0].toLight).xyz;
  float d = saturate(dot(N, L));
  float s = highlight(saturate(dot(normalize(2.0 * d * N - L), V)));
  float4 tint = float4(base, 1.0);
  return tint * ambient * sceneAmbient +
         directionalLights[0].color * (tint * diffuse * d + specular * s);
}

#else

float3 worldNormal(float3 normal) { return normalize(mul(normalMatrix, float4(normal, 0.0)).xyz); }

// What the pixel stage needs besides N. Here it is P itself.
float3 companion(float3 P) { return P; }

// The light that reaches the eye for each unit that arrives from L.
float3 reflected(float3 N, float3 L, float3 V, float3 base) {
  float NdotL = dot(N, L);
#if MODEL == PHONG
  float cosine = dot(2.0 * NdotL * N - L, V);
#else
  float cosine = dot(N, normalize(L + V));
#endif
  float d = max(NdotL, 0.0);
  float s = SPECULAR_GATE == 0 || NdotL > 0.0 ? highlight(cosine) : 0.0;
  return base * diffuse.rgb * d + specular.rgb * s;
}

float spot(float cosine, float inner, float outer) {
  return inner > outer ? smoothstep(outer, inner, cosine) : cosine > outer ? 1.0 : 0.0;
}

// `base` is the texel times the vertex colour.
float4 shade(float3 N, float3 P, float3 base) {
#if SHADING != PER_VERTEX
  N = normalize(N);
#endif
  float3 V = normalize(eye.xyz - P);
  float3 color = emissive.rgb + base * ambient.rgb * sceneAmbient.rgb;
#if DIRECTIONAL_LIGHTS > 0
  for (int i = 0; i < DIRECTIONAL_LIGHTS; ++i) {
    float3 L = normalize(directionalLights[i].toLight.xyz);
    color += directionalLights[i].color.rgb * reflected(N, L, V, base);
  }
#endif
#if POINT_LIGHTS > 0
  for (int j = 0; j < POINT_LIGHTS; ++j) {
    float3 toLight = pointLights[j].position.xyz - P;
    float fade = 1.0;
#if ATTENUATION
    float r = length(toLight);
    float3 a = pointLights[j].attenuation.xyz;
    fade = 1.0 / (a.x + (a.y + a.z * r) * r);
#endif
#if SPOTS
    float cosine = -dot(normalize(toLight), normalize(pointLights[j].direction.xyz));
    fade *= spot(cosine, pointLights[j].cone.x, pointLights[j].cone.y);
#endif
    color += fade * pointLights[j].color.rgb * reflected(N, normalize(toLight), V, base);
  }
#endif
  return float4(color, diffuse.a);
}

#endif
