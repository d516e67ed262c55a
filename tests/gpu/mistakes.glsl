// A right shader for one light. mistakes_test.cpp plants mistakes by replacing parts of its text.
uniform mat4 world, normalMatrix, view, projection;
uniform vec3 eye, sceneAmbient, lightColor, attenuation, emissive, materialAmbient, diffuse, specular;
uniform vec4 light;  // w is 1 for a position, and 0 for a direction
uniform float shininess;
uniform vec3 spotDirection;
uniform float cosInner, cosOuter;
uniform sampler2D image;

vec3 toLight(vec3 P) { return light.xyz - P * light.w; }

vec3 base = vec3(1.0);

vec3 shade(vec3 P, vec3 N, vec3 L, vec3 V) {
  float r = length(toLight(P));
  float fade = 1.0 / (attenuation.x + (attenuation.y + attenuation.z * r) * r);
  if (SPOT) fade *= smoothstep(cosOuter, cosInner, -dot(L, normalize(spotDirection)));
  vec3 H = normalize(L + V);
  vec3 R = reflect(-L, N);
  float cosine = BLINN ? dot(N, H) : dot(R, V);
  float d = max(dot(N, L), 0.0);
  float s = dot(N, L) > 0.0 ? pow(max(cosine, 0.0), shininess) : 0.0;
  return emissive + base * materialAmbient * sceneAmbient + fade * lightColor * (base * diffuse * d + specular * s);
}

vec3 lightFrom(vec3 P) { return normalize(toLight(P)); }
vec3 viewFrom(vec3 P) { return normalize(eye - P); }
vec3 srgb(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }

VARYING vec3 vP, vN, vL, vV, vColor;
VARYING vec2 vUv;

#ifdef VERTEX
in vec3 position, normal;
in vec2 uv;
void main() {
  vec4 P = world * vec4(position, 1.0);
  gl_Position = projection * view * P;
  vP = P.xyz;
  vUv = uv;
  vN = normalize(mat3(normalMatrix) * normal);
  vL = lightFrom(vP);
  vV = viewFrom(vP);
  vColor = shade(vP, vN, vL, vV);
}
#else
out vec4 result;
void main() {
  base = texture(image, vUv).rgb;
  vec3 color = shade(vP, normalize(vN), lightFrom(vP), viewFrom(vP));
  if (GAMMA != 1.0) color = pow(color, vec3(1.0 / 2.2));
  result = vec4(color, 1.0);
}
#endif
