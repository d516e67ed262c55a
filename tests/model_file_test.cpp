#include <doctest/doctest.h>
#include <fmt/format.h>
#include <stb/stb_image_write.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <glm/geometric.hpp>
#include <map>

#include "goldrast/files.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

constexpr Rgba8 kRed{255, 0, 0, 255};
constexpr Color kWhite{1};

std::string redPng() { return encodePng({1, 1, false, {kRed}}); }

std::string joined(const std::vector<std::string>& messages) {
  return fmt::format("{}", fmt::join(messages, "\n"));
}

glm::vec2 texcoordAt(const Object& object, std::size_t corner) {
  return object.mesh.texcoords()[object.mesh.indices()[corner]];
}

// One mapped triangle, whose material is given by `lines`.
Model loadObjWith(const TempFolder& folder, const std::string& lines) {
  folder.write("a b.mtl", "newmtl Material #1\n" + lines + "\n");
  return loadModel(folder.write("a.obj",
                                "mtllib a b.mtl\nusemtl Material #1\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                "vt 0 0\nvt 1 0.25\nf 1/1 2/2 3/1\n"));
}

template <typename T>
std::string bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

// A triangle with two sets of texture coordinates. Accessor 3 holds indices, one out of range.
struct Gltf {
  std::string nodes = R"([{"mesh": 0}])";
  std::string primitive = R"("material": 0)";
  std::string material = "{}";
  std::string image = R"({"bufferView": 1, "mimeType": "image/png"})";
  int texcoordType = 5126;

  [[nodiscard]] static std::string buffer() {
    return bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0.25F, 0, 1}) +
           bytesOf<std::uint16_t>({0, 1, 2, 0, 1, 7}) + redPng();
  }

  [[nodiscard]] std::string json(std::string_view uri) const {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": {},
        "extensionsUsed": ["KHR_texture_transform"],
        "meshes": [{{"primitives": [{{{},
          "attributes": {{"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}}}]}}],
        "materials": [{}], "images": [{}], "textures": [{{"source": 0, "sampler": 0}}],
        "samplers": [{{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
          {{"bufferView": 0, "byteOffset": 36, "componentType": {}, "count": 3, "type": "VEC2"}},
          {{"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC2"}},
          {{"bufferView": 0, "byteOffset": 84, "componentType": 5123, "count": 6, "type": "SCALAR"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 96}},
                        {{"buffer": 0, "byteOffset": 96, "byteLength": {}}}],
        "buffers": [{{{}"byteLength": {}}}]}})",
        nodes, primitive, material, image, texcoordType, redPng().size(), uri, buffer().size());
  }

  [[nodiscard]] std::string glb() const {
    const auto chunk = [](const char* type, std::string bytes, char padding) {
      bytes.resize((bytes.size() + 3) / 4 * 4, padding);
      return bytesOf<std::uint32_t>({static_cast<std::uint32_t>(bytes.size())}) +
             std::string(type, 4) + bytes;
    };
    const std::string chunks = chunk("JSON", json(""), ' ') + chunk("BIN", buffer(), '\0');
    return "glTF" + bytesOf<std::uint32_t>({2, static_cast<std::uint32_t>(chunks.size() + 12)}) +
           chunks;
  }

  Model load() const {  // NOLINT(*-nodiscard)
    const TempFolder folder;
    return loadModel(folder.write("a.glb", glb()));
  }
};

constexpr const char* kTexturedPbr =
    R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";

}  // namespace

TEST_CASE("an MTL file gives colours, and ambient follows diffuse unless it is tinted") {
  const TempFolder folder;
  const Model model = loadObjWith(folder, "Ka 1 1 1\nKd 1 0 0\nKs 0.5\nNs 10\nd 1\nTr 1");
  const Material& material = model.parts.at(0).object.material;
  CHECK(model.parts[0].hasMaterial);
  CHECK(material.diffuse == Color(1, 0, 0, 1));
  CHECK(material.ambient == material.diffuse);
  CHECK(material.specular == Color(0.5, 0.5, 0.5, 1));
  CHECK(material.shininess == 10);
  CHECK(model.sources == std::vector{folder / "a.obj", folder / "a b.mtl"});
  CHECK(joined(model.notDrawn).empty());

  const Model glass = loadObjWith(folder, "Ka 0 0 1\nKs 1 1 1\nNs 0\nd 0.5");
  CHECK(glass.parts.at(0).object.material.ambient == Color(0, 0, 1, 1));
  CHECK(glass.parts[0].object.material.specular == Color(0, 0, 0, 1));
  checkMentions(joined(glass.notDrawn), {"a.obj", "transparency"});
}

TEST_CASE("a texture is found by the paths that people have") {
  const TempFolder folder;
  fs::create_directories(folder / "Textures");
  folder.write("Textures/My Wood.png", redPng());
  for (const std::string name :
       {"Textures/My Wood.png", R"(.\textures\my wood.PNG)", R"(C:\Users\me\My Wood.png)",
        "/home/me/Textures/My%20Wood.png", "-bm 1 -mm 0 1 -blendu off \"My Wood.png\""}) {
    INFO(name);
    const Model model = loadObjWith(folder, "Kd 0 0 0\nmap_Kd " + name);
    const Object& object = model.parts.at(0).object;
    REQUIRE(object.material.texture);
    CHECK(object.material.texture->image.level(0).at(0, 0) == kRed);
    CHECK(object.material.diffuse == kWhite);
    CHECK(texcoordAt(object, 1) == glm::vec2(1, 0.75));
    CHECK(model.sources.back() == folder / "Textures/My Wood.png");
  }
  const Model model = loadObjWith(folder, "map_Kd -s 2 2 -o 1 0 0 -clamp on My Wood.png");
  CHECK(texcoordAt(model.parts.at(0).object, 1) == glm::vec2(3, 0.5));
  CHECK(model.parts[0].object.material.texture.value().wrapV == Wrap::Clamp);
}

TEST_CASE("a texture or material file that cannot be read is named, and the model loads") {
  const TempFolder folder;
  folder.write("other.dds", "DDS |");
  REQUIRE(mkfifo((folder / "pipe.png").c_str(), 0600) == 0);
  for (const std::string name : {"absent.png", "other.dds", "pipe.png"}) {
    const Model model = loadObjWith(folder, "Kd 0 0 0\nmap_Kd " + name);
    checkMentions(joined(model.missing), {"a.obj", name});
    CHECK(!model.parts.at(0).object.material.texture);
    CHECK(model.parts[0].object.material.diffuse == Material{}.diffuse);
  }
  const Model model = loadObjWith(folder, "Kd 1 x 0");
  checkMentions(joined(model.missing), {"a.obj", "a b.mtl:2"});
  CHECK(!model.parts.at(0).hasMaterial);
}

TEST_CASE("a model whose texture is cut short is refused") {
  const TempFolder folder;
  folder.write("cut.png", redPng().substr(0, 40));
  checkMentions(errorOf([&] { loadObjWith(folder, "map_Kd cut.png"); }),
                {"a.obj", "cut.png", "cut short"});
}

TEST_CASE("an OBJ has one part for each material, and is smooth from one to the next") {
  const TempFolder folder;
  folder.write("a.png", redPng());
  folder.write("a.mtl", "newmtl a\nmap_Kd a.png\nnewmtl unused\nmap_Kd absent.png\n");
  folder.write("b.mtl", "newmtl b\nmap_Kd ./A.PNG\nnewmtl c\nmap_Kd absent.png\n");
  std::string obj = "v 0 0 0\nv 0 1 0\nv -1 0 -0.1\nv 1 0 -0.1\nvt 0 0\nvt 1 1\n";
  for (int i = 0; i < 2; ++i) obj += "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 2/2 1/2 4/2\n";
  obj += "v 5 0 0\nv 6 0 0\nv 5 1 0\nusemtl c\nf 5 6 7\nl 1 2\nmtllib a.mtl b.mtl\n";
  const Model model = loadModel(folder.write("a.obj", obj));
  REQUIRE(model.parts.size() == 3);
  const Object& left = model.parts[0].object;
  const Object& right = model.parts[1].object;
  CHECK(left.mesh.triangleCount() == 2);
  CHECK(left.mesh.normalsAreComputed());
  CHECK(left.mesh.normals()[0] == right.mesh.normals()[1]);
  CHECK(left.material.texture.value().image == right.material.texture.value().image);
  CHECK(!model.parts[2].object.material.texture);
  CHECK(joined(model.missing).empty());
  checkMentions(joined(model.notDrawn), {"lines", "no texture coordinates"});
}

TEST_CASE("the colours of OBJ and PLY files are decoded from sRGB") {
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\n";
  const std::string color = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_indices\n";
  const std::map<std::string, std::string> files{
      {"unit.obj", "v 0 0 0 1 0.502 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
      {"codes.obj", "v 0 0 0 255 128 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nf 1 2 3\n"},
      {"vertex.ply",
       header + color + face + "end_header\n0 0 0 255 128 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n3 0 1 2\n"},
      {"face.ply", header + face + color + "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 255 128 0\n"}};
  const TempFolder folder;
  for (const auto& [name, text] : files) {
    const ModelPart part = loadModel(folder.write(name, text)).parts.at(0);
    REQUIRE(!part.object.mesh.colors().empty());
    CHECK(distance(part.object.mesh.colors()[0], glm::vec3(1, 0.2159, 0)) < 1e-3);
    CHECK(!part.hasMaterial);
    CHECK(part.object.material.ambient == kWhite);
  }
}

TEST_CASE("a PLY file names its texture in a comment") {
  const TempFolder folder;
  folder.write("a.png", redPng());
  const Model model = loadModel(folder.write(
      "a.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 3\nproperty float x\n"
      "property float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\n"
      "property list uchar float texcoord\nend_header\n0 0 0\n1 0 0\n0 1 0\n"
      "3 0 1 2 6 0 0 1 0.25 0 1\n"));
  CHECK(model.parts.at(0).object.material.texture);
  CHECK(texcoordAt(model.parts[0].object, 1) == glm::vec2(1, 0.75));
}

TEST_CASE("glTF instances share a mesh, and one that mirrors stays outside out") {
  const Model model = Gltf{.nodes = R"([{"children": [1, 2], "translation": [0, 0, 2]},
                                        {"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}])",
                           .primitive = R"("mode": 4)"}
                          .load();
  REQUIRE(model.parts.size() == 2);
  const Object& plain = model.parts[0].object;
  const Object& mirrored = model.parts[1].object;
  CHECK(!model.parts[0].hasMaterial);
  CHECK(plain.mesh.positions().data() == mirrored.mesh.positions().data());
  CHECK(mirrored.world == worldMatrix({-1, 1, 1}, {0, 0, 0}, {0, 0, 2}));
  CHECK(plain.frontFace == Winding::CounterClockwise);
  CHECK(mirrored.frontFace == Winding::Clockwise);
  CHECK(plain.cull == Cull::Back);
}

TEST_CASE("a PBR material gives its base colour and a highlight") {
  const Model model = Gltf{.material = R"({"doubleSided": true, "alphaMode": "MASK",
      "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5], "roughnessFactor": 0.5,
      "metallicFactor": 0}})"}
                          .load();
  const Object& object = model.parts.at(0).object;
  CHECK(object.material.diffuse == Color(1, 0, 0, 1));
  CHECK(object.material.shininess == 30);
  CHECK(object.material.specular == Color(0.125, 0.125, 0.125, 1));
  CHECK(object.twoSided);
  CHECK(object.cull == Cull::None);
  checkMentions(joined(model.notDrawn), {"a.glb", "cut-outs"});
}

TEST_CASE("an embedded glTF texture has its sampler, its set of coordinates and its transform") {
  const Model model = Gltf{.material = R"({"pbrMetallicRoughness": {"baseColorTexture": {
      "index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform":
        {"offset": [0.5, 0.25], "scale": [2, 4], "rotation": 0.5}}}}})"}
                          .load();
  const Object& object = model.parts.at(0).object;
  REQUIRE(object.material.texture);
  CHECK(object.material.texture->filter == Filter::Nearest);
  CHECK(object.material.texture->wrapU == Wrap::Clamp);
  CHECK(object.material.texture->wrapV == Wrap::Mirror);
  const glm::vec2 expected(0.5 + 2 * std::cos(0.5) + std::sin(0.5),
                           0.25 - 2 * std::sin(0.5) + std::cos(0.5));
  CHECK(distance(texcoordAt(object, 1), expected) < 1e-5);
}

TEST_CASE("the files of a glTF are found by their escaped names") {
  const TempFolder folder;
  folder.write("a b.bin", Gltf::buffer());
  folder.write("a b.png", redPng());
  const Gltf gltf{.material = kTexturedPbr, .image = R"({"uri": "a%20b.png"})"};
  const fs::path file = folder.write("a.gltf", gltf.json(R"("uri": "a%20b.bin", )"));
  CHECK(loadModel(file).sources == std::vector{file, folder / "a b.bin", folder / "a b.png"});
  folder.write("a b.bin", Gltf::buffer().substr(0, 50));
  checkMentions(errorOf([&] { loadModel(file); }), {"a.gltf", "byteLength"});
}

TEST_CASE("quantized glTF positions and texture coordinates are decoded") {
  const TempFolder folder;
  // Shorts 0 0 0, 2 0 0, 0 -3 0, eight bytes apart; then bytes 0 0, 255 51, 0 0, four apart.
  const Model model = loadModel(folder.write("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
    "extensionsRequired": ["KHR_mesh_quantization"], "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5122, "count": 3, "type": "VEC3"},
      {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8},
      {"buffer": 0, "byteOffset": 24, "byteLength": 12, "byteStride": 4}],
    "buffers": [{"byteLength": 36, "uri":
    "data:application/octet-stream;base64,AAAAAAAAAAACAAAAAAAAAAAA/f8AAAAAAAAAAP8zAAAAAAAA"}]})"));
  const Object& object = model.parts.at(0).object;
  CHECK(object.mesh.positions()[2] == glm::vec3(0, -3, 0));
  CHECK(distance(texcoordAt(object, 1), glm::vec2(1, 0.2)) < 1e-6);
  const Model glb = Gltf{.material = kTexturedPbr, .texcoordType = 5123}.load();
  CHECK(glb.parts.at(0).object.material.texture);
}

TEST_CASE("a GLB of version 1 loads") {
  const std::string json = R"({"asset": {"version": "1.0"}, "scene": "s",
    "extensionsUsed": ["KHR_binary_glTF"], "scenes": {"s": {"nodes": ["n"]}},
    "nodes": {"n": {"meshes": ["m"]}},
    "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}, "indices": "i"}]}},
    "accessors": {"a": {"bufferView": "v", "componentType": 5126, "count": 3, "type": "VEC3"},
      "i": {"bufferView": "v", "byteOffset": 84, "componentType": 5123, "count": 3, "type": "SCALAR"}},
    "bufferViews": {"v": {"buffer": "binary_glTF", "byteLength": 96}}})";
  const std::string body = json + Gltf::buffer();
  const std::string header =
      bytesOf<std::uint32_t>({1, static_cast<std::uint32_t>(20 + body.size()),
                              static_cast<std::uint32_t>(json.size()), 0});
  const TempFolder folder;
  CHECK(!loadModel(folder.write("a.glb", "glTF" + header + body)).parts.at(0).hasMaterial);
}

TEST_CASE("a glTF that would be drawn wrongly or in part is refused") {
  checkMentions(errorOf([] { Gltf{.primitive = R"("indices": 3)"}.load(); }), {"vertices"});
  checkMentions(errorOf([] { Gltf{.texcoordType = 5125}.load(); }), {"accessor 1", "quantized"});
  const TempFolder folder;
  const std::string glb = Gltf{}.glb();
  for (std::size_t size = 0; size < glb.size(); size += 7) {
    checkMentions(errorOf([&] { loadModel(folder.write("a.glb", glb.substr(0, size))); }),
                  {"a.glb"});
  }
}

TEST_CASE("several threads load models at once") {
  const TempFolder folder;
  const fs::path file = folder.write("a.glb", Gltf{.material = kTexturedPbr}.glb());
  std::vector<std::future<Model>> models(8);
  for (auto& model : models) model = std::async(std::launch::async, loadModel, file);
  for (auto& model : models) CHECK(model.get().parts.at(0).object.material.texture);
}

TEST_CASE("a JPEG texture loads, unless it is cut short") {
  const TempFolder folder;
  const std::vector<Rgba8> pixels(256, kRed);
  REQUIRE(stbi_write_jpg((folder / "a.jpg").c_str(), 16, 16, 4, pixels.data(), 100) != 0);
  CHECK(loadTexture(folder / "a.jpg").level(0).at(15, 15).r > 250);
  const std::string jpeg = readFile(folder / "a.jpg");
  for (std::size_t size = 0; size < jpeg.size(); ++size) {
    checkMentions(errorOf([&] { loadTexture(folder.write("cut.jpg", jpeg.substr(0, size))); }),
                  {"cut.jpg"});
  }
  const Image wide{kMaxTextureSide + 1, 1, false, std::vector(kMaxTextureSide + 1, kRed)};
  checkMentions(errorOf([&] { loadTexture(folder.write("wide.png", encodePng(wide))); }),
                {"wide.png", "16384"});
}

TEST_CASE("no shared mesh has a material") {
  NEEDS_SHARED_FILES();
  for (const fs::path& file : filesIn(sharedFolder() / "inputs/meshes")) {
    INFO(file);
    const Model model = loadModel(file);
    REQUIRE(model.parts.size() == 1);
    CHECK(!model.parts[0].hasMaterial);
    CHECK(model.parts[0].object.mesh.triangleCount() == 12);
  }
}

}  // namespace goldrast::test
