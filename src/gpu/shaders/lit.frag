#version 450
#extension GL_GOOGLE_include_directive : require
#define AS_GLSL
#include "equations.h"

#if SHADING == PER_VERTEX
layout(location = 0) in vec4 litColor;
#else
layout(location = 0) in vec3 litNormal;
layout(location = 1) in vec3 litCompanion;
#endif

layout(location = 0) out vec4 color;

void main() {
#if SHADING == PER_VERTEX
  color = finish(litColor);
#else
  color = finish(shade(litNormal, litCompanion));
#endif
}
