#version 450
uniform mat4 world, viewProjection;
uniform mat3 normalMatrix;

in vec3 position, normal;
out vec3 worldPosition, worldNormal;

void main() {
  worldPosition = (world * vec4(position, 1.0)).xyz;
  worldNormal = normalize(normalMatrix * normal);
  gl_Position = viewProjection * vec4(worldPosition, 1.0);
}
