#version 450
#extension GL_GOOGLE_include_directive : require
#define AS_GLSL
#include "equations.h"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

#if SHADING == PER_VERTEX
layout(location = 0) out vec4 litColor;
#else
layout(location = 0) out vec3 litNormal;
layout(location = 1) out vec3 litCompanion;
#endif

void main() {
  vec4 P = world * vec4(position, 1.0);
  gl_Position = viewProjection * P;
#if SHADING == PER_VERTEX
  litColor = shade(worldNormal(normal), companion(P.xyz));
#else
  litNormal = worldNormal(normal);
  litCompanion = companion(P.xyz);
#endif
}
