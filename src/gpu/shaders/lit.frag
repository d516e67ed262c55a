#version 450
#extension GL_GOOGLE_include_directive : require
#define AS_GLSL
#include "equations.h"

#if SHADING == PER_VERTEX
layout(location = 0) in vec4 litColor;
#if TWO_SIDED
layout(location = 1) in vec4 litBackColor;
#endif
#else
layout(location = 0) in vec3 litNormal;
layout(location = 1) in vec3 litCompanion;
#endif
#if TEXTURED
layout(location = 2) in vec2 paintTexcoord;
#endif
#if COLORED
layout(location = 3) in vec3 paintColor;
#endif

layout(binding = 2) uniform sampler2D image;

layout(location = 0) out vec4 color;

void main() {
  vec3 base = WHITE;
#if TEXTURED
  base *= texture(image, paintTexcoord).rgb;
#endif
#if COLORED
  base *= paintColor;
#endif
#if SHADING == PER_VERTEX && TWO_SIDED
  color = finish((gl_FrontFacing ? litColor : litBackColor) * vec4(base, 1.0));
#elif SHADING == PER_VERTEX
  color = finish(litColor * vec4(base, 1.0));
#elif TWO_SIDED
  color = finish(shade(gl_FrontFacing ? litNormal : -litNormal, litCompanion, base));
#else
  color = finish(shade(litNormal, litCompanion, base));
#endif
}
