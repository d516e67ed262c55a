#version 120
layout(location = 0) uniform float g = 3.0, h;
varying vec3 n;
void main() { gl_FragColor = vec4(n * g, 1); }
