// Which files a model may read, and that no output replaces one that it names.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

using namespace std::string_literals;

constexpr std::string_view kObj =
    "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

std::string png() { return encodePng({1, 1, false, {{0, 255, 0, 255}}}); }

// In the models below, DRAWN stands for the name of the texture, and OTHER for that of any image.

std::string gltfWith(const std::string& buffer) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "DRAWN"}, {"uri": "OTHER"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                  {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": ")" +
         buffer + R"("}]})";
}

constexpr const char* kX = R"(xof 0303txt 0032
Material unused { 1;1;1;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "OTHER"; } }
Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;
  MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }
  MeshMaterialList { 1; 1; 0;; Material a { 1;1;1;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "DRAWN"; } } } }
)";

constexpr const char* kFbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
    LayerElementUV: 0 { MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 { a: 0,0,1,0,0,1 }
    }
    LayerElementMaterial: 0 { MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 { a: 0 }
    }
    Layer: 0 {
      LayerElement: { Type: "LayerElementUV"
        TypedIndex: 0
      }
      LayerElement: { Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::a", "Mesh" { Version: 232
  }
  Material: 3, "Material::a", "" { ShadingModel: "phong"
  }
  Texture: 4, "Texture::a", "" { RelativeFilename: "DRAWN"
  }
  Texture: 5, "Texture::b", "" { FileName: "OTHER"
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
}
)";

constexpr const char* kCollada = R"(<COLLADA version="1.4.1"><library_images>
<image id="i"><init_from>DRAWN</init_from></image><image id="j"><init_from> OTHER </init_from></image></library_images>
<library_effects><effect id="e"><profile_COMMON><technique><phong><diffuse><texture texture="i" texcoord="t"/>
</diffuse></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="f" count="9">0 0 0 1 0 0 0 1 0</float_array>
<technique_common><accessor source="#f" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/>
<input semantic="TEXCOORD" source="#p" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";

constexpr const char* kPly =
    "ply\nformat ascii 1.0\ncomment TextureFile DRAWN\nelement vertex 3\nproperty float x\n"
    "property float y\nproperty float z\nproperty float u\nproperty float v\nelement face 1\n"
    "property list uchar int vertex_indices\nend_header\n0 0 0 0 0\n1 0 0 0 0\n0 1 0 0 0\n3 0 1 "
    "2\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  return at == text.npos ? text : text.replace(at, from.size(), to);
}

void writeBuffer(const TempFolder& folder, const fs::path& name) {
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  folder.write(name, {reinterpret_cast<const char*>(corners.data()), sizeof corners});
}

// One of each format that names files, in the folder "model".
std::vector<fs::path> writeModels(const TempFolder& folder, const std::string& drawn,
                                  const std::string& other = "gone.png") {
  const auto write = [&](const std::string& name, const std::string& text) {
    return folder.write("model/" + name, replaced(replaced(text, "DRAWN", drawn), "OTHER", other));
  };
  write("a.mtl", "newmtl a\nmap_Kd DRAWN\nnewmtl unused\nmap_Bump -bm 2 -new x OTHER\n");
  writeBuffer(folder, "model/a.bin");
  return {write("a.obj", std::string(kObj)),
          write("a.gltf", gltfWith("a.bin")),
          write("a.x", kX),
          write("a.fbx", kFbx),
          write("a.dae", kCollada),
          write("a.ply", kPly)};
}

bool isTextured(const Model& model) {
  return model.parts.at(0).object.material.texture.has_value();
}

bool names(const Model& model, const fs::path& file) {
  return std::ranges::any_of(model.sources,
                             [&](const fs::path& each) { return fs::equivalent(each, file); });
}

}  // namespace

TEST_CASE("a model reads below its own folder and the usual ones beside it, and nowhere else") {
  const TempFolder folder;
  for (const char* const name : {"model/deep/a.png", "textures/deep/b.png", "Images/c.png",
                                 "private/d.png", "e.png", "model-2/f.png"})
    folder.write(name, png());
  fs::create_symlink("../private/d.png", folder / "model/link.png");
  fs::create_symlink("../textures/deep/b.png", folder / "model/inner.png");
  fs::create_directory_symlink("../private", folder / "model/door");
  fs::create_directory_symlink("private", folder / "tex");
  const std::map<std::string, bool> mayRead{{"deep/a.png", true},
                                            {folder / "model/deep/a.png", true},
                                            {"../textures/deep/b.png", true},
                                            {"../images/c.png", true},
                                            {"inner.png", true},
                                            {"../private/d.png", false},
                                            {folder / "private/d.png", false},
                                            {"../textures/../private/d.png", false},
                                            {"%2E%2E/private/d.png", false},
                                            {"../e.png", false},
                                            {"../model-2/f.png", false},
                                            {"link.png", false},
                                            {"door/d.png", false},
                                            {"../tex/d.png", false}};
  for (const auto& [name, allowed] : mayRead) {
    for (const fs::path& file : writeModels(folder, name)) {
      INFO(file.filename().string(), " names ", name);
      const Model model = loadModel(file);
      CHECK(isTextured(model) == allowed);
      if (allowed) continue;
      checkMentions(model.missing.at(0), {file.native(), ".png", "--allow-folder"});
      CHECK(isTextured(loadModelAllowing(file, std::array{folder / ""})));
      CHECK(!isTextured(loadModelAllowing(file, std::array{folder / "textures", folder / "gone"})));
    }
  }
}

TEST_CASE("a copy beside the model stands in for a texture that it may not read") {
  const TempFolder folder;
  folder.write("model/t.png", png());
  CHECK(
      isTextured(loadModel(writeModels(folder, folder.write("private/t.png", "secret")).front())));
}

TEST_CASE("material files and buffers are held to the same folders") {
  const TempFolder folder;
  folder.write("private/a.mtl", "newmtl a\nKd 1 0 0\n");
  const Model obj = loadModel(
      folder.write("model/a.obj", replaced(std::string(kObj), "a.mtl", "../private/a.mtl")));
  CHECK(!obj.parts.at(0).hasMaterial);
  checkMentions(obj.missing.at(0), {"../private/a.mtl", "--allow-folder"});
  writeBuffer(folder, "private/a.bin");
  const std::string gltf = gltfWith("../private/a.bin");
  for (const std::string& text : {gltf, replaced(gltf, "5126", "5122")}) {
    const fs::path file = folder.write("model/a.gltf", text);
    checkMentions(errorOf([&] { loadModel(file); }),
                  {"a.gltf", "../private/a.bin", "--allow-folder"});
    CHECK(loadModelAllowing(file, std::array{folder / "private"}).parts.size() == 1);
  }
}

TEST_CASE("the flag allows a folder, a scene's own paths need none, and an export leaks nothing") {
  const TempFolder folder;
  folder.write("private/t.png", png());
  writeModels(folder, "../private/t.png");
  folder.write("scenes/own.json",
               R"({"objects": [{"shape": "quad", "material": {"texture": "../private/t.png"}}]})");
  folder.write("a.json", R"({"objects": [{"mesh": "model/a.obj"}]})");
  CHECK(loadScene(folder / "scenes/own.json").missing.empty());
  checkMentions(folder.run("goldrast export a.json -o out").err, {"--allow-folder"});
  CHECK(!fs::exists(folder / "out"));
  for (const std::string command :
       {"render a.json -o a.png", "validate a.json a.png", "explain a.json 1 1", "audit a.json",
        "bench a.json --frames 1", "export model/a.obj -o out"}) {
    const std::string line =
        "goldrast " +
        replaced(command, " ", " --size 64x64 --allow-folder model --allow-folder private ");
    const CommandResult result = folder.run(line);
    CHECK_MESSAGE((result.exitCode == 0 && result.err.empty()), line, ": ", result.err);
  }
  CHECK(fs::exists(folder / "out/texture-0.png"));
}

TEST_CASE("no picture replaces an image that a model names but does not draw, or may not read") {
  const TempFolder folder;
  for (const std::string name : {"my bump.png", "../private/t.png"}) {
    const fs::path image = folder.write("model/" + name, "mine");
    for (const fs::path& file : writeModels(folder, "gone.png", name)) {
      if (file.extension() == ".ply")
        folder.write(file, replaced(kPly, "DRAWN", "gone.png\ncomment TextureFile " + name));
      const CommandResult result =
          folder.run(fmt::format("goldrast render {} --size 8x8 -o {}", quote(file), quote(image)));
      checkMentions(result.err, {"over an input"});
      CHECK_MESSAGE(readFile(image) == "mine", file.string());
    }
  }
}

TEST_CASE("a material file that cannot be parsed still names its images") {
  const TempFolder folder;
  folder.write("a.mtl", "newmtl a\nKd 1 x 0\nmap_Kd a.png\nmap_Kd b.png\ndecal c.png\n");
  const std::array images{folder.write("a.png", "a"), folder.write("b.png", "b"),
                          folder.write("c.png", "c")};
  const Model model = loadModel(folder.write("a.obj", kObj));
  for (const fs::path& image : images) CHECK(names(model, image));
}

TEST_CASE("binary FBX and X files name their images too") {
  const TempFolder folder;
  folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  folder.write("a.png", "mine");
  folder.write("b.x", "xof 0303bin 0032\2\0\5\0\0\0a.png\x14\0"s);
  folder.write("b.fbx",
               "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\x3a\0\0\0\1\0\0\0\x0a\0\0\0\x08"s +
                   "FileNameS\5\0\0\0a.png"s);
  for (const std::string other : {"b.x", "b.fbx"})
    checkMentions(folder.run("goldrast render --size 8x8 -o . a.obj " + other).err,
                  {"over an input"});
}

}  // namespace goldrast::test
