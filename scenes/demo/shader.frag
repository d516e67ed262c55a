#version 450
// Blinn-Phong, with one mistake in it. ./run demo finds it.
uniform vec3 eye, lightPosition, ambientLight, diffuse, specular;
uniform float shininess;

in vec3 worldPosition, worldNormal;
out vec4 color;

void main() {
  vec3 N = worldNormal;
  vec3 L = normalize(lightPosition - worldPosition);
  vec3 V = normalize(eye - worldPosition);
  float d = max(dot(N, L), 0.0);
  float s = d > 0.0 ? pow(max(dot(N, normalize(L + V)), 0.0), shininess) : 0.0;
  color = vec4(diffuse * (ambientLight + d) + specular * s, 1.0);
}
