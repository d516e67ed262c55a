// One scene for each way in which a frame can be slow.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "../tests/support/random.hpp"
#include "goldrast/files.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

using nlohmann::json;
using test::Random;

json listOf(const glm::vec3& v) { return {v.x, v.y, v.z}; }

json shape(const std::string& name, float scale, glm::vec3 color = {0.7F, 0.4F, 0.25F}) {
  return {
      {"shape", name},
      {"scale", scale},
      {"material", {{"diffuse", listOf(color)}, {"specular", {0.5, 0.5, 0.5}}, {"shininess", 48}}}};
}

json with(json object, const json& changes) {
  object.merge_patch(changes);
  return object;
}

json sceneOf(const std::vector<json>& objects) {
  return {{"image", {{"width", 1920}, {"height", 1080}}},
          {"camera", {{"eye", {0.3, 0.5, 3}}}},
          {"lights", json::array({{{"position", {1.5, 3, 4}}}})},
          {"objects", objects}};
}

fs::path write(const fs::path& folder, const std::string& name, const json& scene) {
  fs::create_directories(folder);
  fs::path file = folder / (name + ".json");
  std::ofstream(file) << scene;
  return file;
}

json fill() { return sceneOf({with(shape("quad", 5), {{"rotate", {-5, 8, 0}}})}); }

json lights() {
  Random random(1);
  json scene = fill();
  scene["objects"][0]["material"].update({{"model", "phong"}, {"shininess", 20.5}});
  scene["lights"].clear();
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 position = random.vector(-2.5F, 2.5F) + glm::vec3(0, 1, 4.5F);
    scene["lights"].push_back({{"position", listOf(position)},
                               {"color", listOf(random.vector(0.25F, 0.4F))},
                               {"attenuation", {1, 0.1, 0.03}}});
  }
  return scene;
}

// A floor to the horizon and a model, which between them use every mip level.
json textured(const fs::path& folder, json ring) {
  Random random(4);
  Image image{1024, 1024, false, {}};
  for (int i = 0; i < image.width * image.height; ++i) {
    const glm::vec<3, std::uint8_t> codes(random.vector(0, 60) +
                                          ((i / 64 + i / 65536) % 2 == 0 ? 190.0F : 70.0F));
    image.pixels.push_back({codes.r, codes.g, codes.b, 255});
  }
  writePng(image, folder / "tiles.png");
  json floor = with(shape("quad", 40), {{"rotate", {-80, 0, 0}}, {"translate", {0, -1.3, 0}}});
  floor["material"]["texture"] = {{"file", "tiles.png"}, {"repeat", 20}};
  ring["material"]["texture"] = {{"file", "tiles.png"}, {"repeat", {3, 1}}};
  return sceneOf({ring, floor});
}

json dense(int millionTriangles) {
  const double finer = std::sqrt(millionTriangles);
  return sceneOf({with(shape("torus", 1.5F),
                       {{"rotate", {40, 0, 12}},
                        {"segments", {std::lround(1000 * finer), std::lround(500 * finer)}}})});
}

enum class Order { Random, FrontToBack };

json overdraw(Order order) {
  Random random(2);
  std::vector<json> spheres;
  for (int i = 0; i < 100; ++i) {
    const glm::vec3 place = random.vector(-1, 1) * glm::vec3(2, 1.2F, 1.5F) - glm::vec3(0, 0, 1.5F);
    const float radius = random.between(0.4F, 0.9F);
    spheres.push_back(with(shape("sphere", radius, random.vector(0.2F, 0.8F)),
                           {{"segments", {48, 24}}, {"translate", listOf(place)}}));
  }
  if (order == Order::FrontToBack) {
    std::ranges::sort(spheres, {}, [](const json& s) {
      return -s["translate"][2].get<float>() - s["scale"].get<float>();
    });
  }
  return sceneOf(spheres);
}

json crowd(int objects) {
  Random random(3);
  std::vector<json> cubes;
  for (int i = 0; i < objects; ++i) {
    json cube = shape("cube", 0.04F, random.vector(0.2F, 0.8F));
    cube["material"]["shading"] = "vertex";
    cube["rotate"] = listOf(random.vector(0, 360));
    cube["translate"] =
        listOf(random.vector(-1, 1) * glm::vec3(2.2F, 1.2F, 1) - glm::vec3(0, 0, 1));
    cubes.push_back(std::move(cube));
  }
  return sceneOf(cubes);
}

}  // namespace

std::vector<fs::path> writeWorkloads(const fs::path& folder) {
  const json ring = with(shape("torus", 1.2F), {{"rotate", {50, 0, -20}}, {"segments", {80, 40}}});
  const json floor = with(shape("quad", 6, {0.2F, 0.3F, 0.5F}),
                          {{"rotate", {-90, 0, 0}}, {"translate", {0, -1, 0}}});
  return {write(folder, "fill", fill()),
          write(folder, "lights", lights()),
          write(folder, "model", sceneOf({with(ring, {{"segments", {280, 125}}})})),
          write(folder, "dense", dense(1)),
          write(folder, "overdraw", overdraw(Order::Random)),
          write(folder, "overdraw-sorted", overdraw(Order::FrontToBack)),
          write(folder, "crowd", crowd(3000)),
          write(folder, "msaa", with(sceneOf({ring, floor}), {{"image", {{"samples", 4}}}})),
          write(folder, "textured", textured(folder, ring)),
          write(folder, "thumbnail",
                with(sceneOf({ring}), {{"image", {{"width", 256}, {"height", 256}}}}))};
}

fs::path writeDense(const fs::path& folder, int millionTriangles) {
  return write(folder, fmt::format("dense-{}", millionTriangles), dense(millionTriangles));
}

fs::path writeCrowd(const fs::path& folder, int objects) {
  return write(folder, fmt::format("crowd-{}", objects), crowd(objects));
}

fs::path writeFill(const fs::path& folder, ImageSize size) {
  return write(folder, fmt::format("fill-{}", size.width),
               with(fill(), {{"image", {{"width", size.width}, {"height", size.height}}}}));
}

}  // namespace goldrast::bench
