#include "support/random_scene.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "support/random.hpp"

// Compilers evaluate arguments and operands in different orders, so each expression draws at most
// one random number, or lists them in braces.
namespace goldrast::test {
namespace {

Color randomColor(Random& random, float high) {
  const glm::vec3 rgb = random.vector(0, high);
  return {rgb, random.between(0.2F, 1)};
}

Mesh looseTriangles(Random& random) {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  for (int triangle = 0; triangle < 40; ++triangle) {
    const glm::vec3 centre = random.vector(-1, 1);
    const glm::vec3 facing = random.vector(-1, 1);
    const float size = random.oneOf({0.03F, 0.3F, 1.5F});
    for (int corner = 0; corner < 3; ++corner) {
      positions.push_back(centre + random.vector(-size, size));
      normals.push_back(facing + random.vector(-0.3F, 0.3F));
    }
  }
  return Mesh(positions, normals);
}

Mesh slivers(Random& random) {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  for (int triangle = 0; triangle < 150; ++triangle) {
    const glm::vec3 from = random.vector(-1.5F, 1.5F);
    const float length = random.oneOf({0.1F, 2.0F});
    const glm::vec3 to = from + random.vector(-1, 1) * length;
    const float width = random.oneOf({1e-5F, 1e-4F, 1e-3F, 1e-2F});
    const glm::vec3 aside = random.vector(-width, width);
    const glm::vec3 third = glm::mix(from, to, random.oneOf({0.0F, 0.4F})) + aside;
    positions.insert(positions.end(), {from, to, third});
    for (int corner = 0; corner < 3; ++corner)
      normals.push_back(random.vector(-0.5F, 0.5F) + glm::vec3(0, 0.3F, 1));
  }
  return Mesh(positions, normals);
}

void rescale(Scene& scene, float factor) {
  auto& look = std::get<LookAt>(scene.camera.view);
  look.eye *= factor;
  look.target *= factor;
  if (auto* const lens = std::get_if<Perspective>(&scene.camera.projection)) {
    *lens = {lens->fovY, lens->nearPlane * factor, lens->farPlane * factor};
  } else {
    auto& box = std::get<Orthographic>(scene.camera.projection);
    box = {box.height * factor, box.nearPlane * factor, box.farPlane * factor};
  }
  for (Light& light : scene.lights) {
    if (auto* const lamp = std::get_if<PointLight>(&light)) {
      lamp->position *= factor;
      lamp->attenuation /= glm::vec3(1, factor, factor * factor);
    }
  }
  for (Object& object : scene.objects)
    object.world = worldMatrix(glm::vec3(factor), glm::vec3(0), glm::vec3(0)) * object.world;
}

Mesh randomMesh(Random& random) {
  const Segments segments{random.whole(5, 24), random.whole(4, 12)};
  switch (random.whole(0, 3)) {
    case 0: return makeSphere(segments);
    case 1: return makeTorus(segments);
    case 2: return makeCube();
    default: return looseTriangles(random);
  }
}

Material randomMaterial(Random& random, bool xnaAllowed) {
  const LightingModel third = xnaAllowed ? LightingModel::XnaSpecular : LightingModel::Phong;
  return {.model = random.oneOf({LightingModel::Phong, LightingModel::BlinnPhong, third}),
          .shading = random.oneOf({Shading::Pixel, Shading::Pixel, Shading::Vertex, Shading::Flat}),
          .emissive = randomColor(random, 0.1F),
          .ambient = randomColor(random, 1),
          .diffuse = randomColor(random, 0.8F),
          .specular = randomColor(random, 0.8F),
          .shininess = random.oneOf({1.0F, 5.0F, 17.3F, 32.0F, 0.7F, 200.0F, 99.5F})};
}

Light randomLight(Random& random, bool directional) {
  const glm::vec3 place = random.vector(-4, 4) + glm::vec3(0, 3, 2);
  if (directional) {
    return DirectionalLight{{place, random.oneOf({0.0F, 1.0F})}, randomColor(random, 1)};
  }
  return PointLight{place, randomColor(random, 1),
                    random.oneOf({glm::vec3(1, 0, 0), glm::vec3(0.5F, 0.09F, 0.03F)})};
}

Camera randomCamera(Random& random) {
  Camera camera;
  camera.view = LookAt{.eye = random.vector(-1, 1) + glm::vec3(0, 1, 3),
                       .target = random.vector(-0.3F, 0.3F)};
  const float nearPlane = random.oneOf({0.1F, 0.1F, 2.5F});
  const float farPlane = random.oneOf({50.0F, 50.0F, 4.0F});
  if (random.whole(0, 3) == 0) {
    camera.projection = Orthographic{random.between(2, 5), nearPlane, farPlane};
  } else {
    camera.projection = Perspective{random.between(25, 90), nearPlane, farPlane};
  }
  camera.handedness = random.oneOf({Handedness::Right, Handedness::Right, Handedness::Left});
  return camera;
}

// Noise is the hardest to bound, and a gradient shows the smallest errors.
TextureMap randomTexture(Random& random) {
  Image image{random.oneOf({1, 4, 13, 64, 100}), random.oneOf({2, 8, 31, 64}), false, {}};
  const bool noisy = random.whole(0, 1) == 0;
  for (int i = 0; i < image.width * image.height; ++i) {
    const glm::vec<3, std::uint8_t> codes =
        noisy ? random.vector(0, 255.9F)
              : glm::vec3(i % image.width * 255 / image.width, i / image.width * 255 / image.height,
                          77);
    image.pixels.push_back({codes.r, codes.g, codes.b, 255});
  }
  return {Texture(image, random.oneOf({Encoding::Srgb, Encoding::Srgb, Encoding::Linear})),
          random.oneOf({Filter::Nearest, Filter::Bilinear, Filter::Trilinear, Filter::Trilinear}),
          random.oneOf({Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}),
          random.oneOf({Wrap::Repeat, Wrap::Clamp, Wrap::Mirror})};
}

Mesh withPaint(const Mesh& mesh, Random& random) {
  const float repeats = random.oneOf({0.3F, 1.0F, 3.0F, 20.0F});
  std::vector<glm::vec2> texcoords;
  std::vector<glm::vec3> colors;
  for (std::size_t i = 0; i < mesh.positions().size(); ++i) {
    const glm::vec2 given =
        mesh.texcoords().empty() ? glm::vec2(mesh.positions()[i]) : mesh.texcoords()[i];
    texcoords.push_back((given - 0.3F) * repeats);
    colors.push_back(random.vector(0, 1));
  }
  return Mesh({mesh.positions(), mesh.normals(), texcoords, colors}, mesh.indices());
}

}  // namespace

Scene randomScene(unsigned seed) {
  Random random(seed);
  Scene scene;
  scene.api = random.oneOf({Api::D3D9, Api::D3D11, Api::OpenGL, Api::Vulkan});
  scene.image = {.size = {random.whole(60, 200), random.whole(50, 140)},
                 .background = randomColor(random, 0.3F),
                 .samples = random.oneOf({1, 1, 2, 4, 8}),
                 .encoding = random.oneOf({Encoding::Linear, Encoding::Linear, Encoding::Srgb}),
                 .alpha = random.whole(0, 2) == 0};
  scene.camera = randomCamera(random);
  scene.depthTest = random.oneOf(
      {DepthTest::Less, DepthTest::Less, DepthTest::Less, DepthTest::LessEqual, DepthTest::Off});
  scene.ambient = randomColor(random, 0.3F);

  const bool oneSun = random.whole(0, 2) == 0;
  for (int left = oneSun ? 1 : random.whole(0, 4); left > 0; --left) {
    scene.lights.push_back(randomLight(random, oneSun || random.whole(0, 1) == 0));
  }
  if (random.whole(0, 1) == 0) {
    const glm::vec3 size(random.oneOf({3.0F, 40.0F}));
    scene.objects.push_back({makeQuad(), worldMatrix(size, {-90, 0, 0}, {0, -0.8F, 0}),
                             randomMaterial(random, oneSun), Cull::None});
  }
  for (int left = random.whole(1, 5); left > 0; --left) {
    glm::vec3 scale = random.vector(0.3F, 1.1F);
    scale.x *= random.oneOf({1.0F, 1.0F, 1.0F, -1.0F});
    const glm::vec3 degrees = random.vector(-180, 180);
    const glm::mat4 world = worldMatrix(scale, degrees, random.vector(-1, 1));
    Object object{randomMesh(random), world, randomMaterial(random, oneSun),
                  random.oneOf({Cull::Back, Cull::Back, Cull::Front, Cull::None})};
    if (object.material.shading != Shading::Flat && random.whole(0, 3) == 0) {
      object.frontFace = Winding::Clockwise;
    }
    scene.objects.push_back(object);
  }
  return scene;
}

Scene harshScene(unsigned seed) {
  Scene scene = randomScene(seed);
  Random random(~seed);
  if (random.whole(0, 1) == 0) {
    scene.objects.push_back({slivers(random), glm::mat4(1), randomMaterial(random, false),
                             random.oneOf({Cull::Back, Cull::None})});
  }
  if (random.whole(0, 2) == 0) {
    const glm::vec3 place = random.vector(-1, 1);
    const glm::mat4 plane = worldMatrix(glm::vec3(0.7F), random.vector(-60, 60), place);
    for (const Mesh& mesh : {makeQuad(), makeQuad({3, 2})})
      scene.objects.push_back({mesh, plane, randomMaterial(random, false), Cull::None});
  }
  if (random.whole(0, 3) == 0) {
    const glm::vec3 degrees(-90, random.between(0, 90), 0);
    const glm::mat4 ground =
        worldMatrix(glm::vec3(random.oneOf({300.0F, 3000.0F})), degrees, {0, -1.5F, 0});
    scene.objects.push_back({makeQuad(), ground, randomMaterial(random, false), Cull::None});
  }
  for (Object& object : scene.objects) {
    if (random.whole(0, 3) == 0) object.material.shininess = random.oneOf({1000.0F, 612.5F});
  }
  rescale(scene, random.oneOf({1.0F, 1.0F, 1e-4F, 3e4F}));
  return scene;
}

Scene paintedScene(unsigned seed) {
  Scene scene = randomScene(seed);
  Random random(~seed);
  for (Object& object : scene.objects) {
    object.mesh = withPaint(object.mesh, random);
    if (random.whole(0, 4) != 0) object.material.texture = randomTexture(random);
    object.material.vertexColors = random.whole(0, 3) == 0;
    object.twoSided = random.whole(0, 1) == 0;
  }
  for (Light& light : scene.lights) {
    auto* const lamp = std::get_if<PointLight>(&light);
    const float outer = random.between(5, 40);
    if (lamp == nullptr || random.whole(0, 2) == 0) continue;
    const float inner = outer * random.oneOf({0.0F, 0.7F, 1.0F});
    lamp->cone = coneOf(random.vector(-0.5F, 0.5F) - lamp->position, inner, outer);
  }
  return scene;
}

Object glowing(const Mesh& mesh, glm::vec3 color) {
  return {.mesh = mesh, .material = {.emissive = {color, 1}}, .cull = Cull::None};
}

Scene pixelGrid(Api api, ImageSize size, int samples) {
  Scene scene;
  scene.api = api;
  scene.image = {.size = size, .background = {0, 0, 0, 1}, .samples = samples};
  scene.ambient = Color(0);
  const glm::vec2 corner(size.width, size.height);
  scene.camera.view = glm::mat4(1);
  scene.camera.projection = api == Api::OpenGL
                                ? glm::orthoRH_NO<float>(0, corner.x, corner.y, 0, -1, 1)
                                : glm::orthoRH_ZO<float>(0, corner.x, corner.y, 0, -1, 1);
  return scene;
}

}  // namespace goldrast::test
