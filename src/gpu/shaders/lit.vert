#version 450
#extension GL_GOOGLE_include_directive : require
#define AS_GLSL
#include "equations.h"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord;
layout(location = 3) in vec3 color;

#if SHADING == PER_VERTEX
layout(location = 0) out vec4 litColor;
#if TWO_SIDED
layout(location = 1) out vec4 litBackColor;
#endif
#else
layout(location = 0) out vec3 litNormal;
layout(location = 1) out vec3 litCompanion;
#endif
#if TEXTURED
layout(location = 2) out vec2 paintTexcoord;
#endif
#if COLORED
layout(location = 3) out vec3 paintColor;
#endif

void main() {
  vec4 P = world * vec4(position, 1.0);
  gl_Position = viewProjection * P;
#if SHADING == PER_VERTEX
  litColor = shade(worldNormal(normal), companion(P.xyz), WHITE);
#if TWO_SIDED
  litBackColor = shade(-worldNormal(normal), companion(P.xyz), WHITE);
#endif
#else
  litNormal = worldNormal(normal);
  litCompanion = companion(P.xyz);
#endif
#if TEXTURED
  paintTexcoord = texcoord;
#endif
#if COLORED
  paintColor = color;
#endif
}
