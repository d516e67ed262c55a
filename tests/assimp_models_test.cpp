// Every model of Debian's assimp-testmodels.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "goldrast/files.hpp"
#include "support/files.hpp"

namespace goldrast::test {

constexpr const char* kAssimpModels = "/usr/share/assimp/models";

TEST_CASE("Assimp's test models load, but for the broken ones and those with no triangles" *
          doctest::skip(!fs::exists(kAssimpModels))) {
  const std::map<std::string, std::string_view> refusals{
      {"Collada/cameras.dae", "no triangles"},
      {"Collada/lights.dae", "no triangles"},
      {"FBX/transparentTest.fbx", "broken"},
      {"OBJ/number_formats.obj", "expected a number"},
      {"OBJ/point_cloud.obj", "no triangles"},
      {"OBJ/testline.obj", "no triangles"},
      {"OBJ/testpoints.obj", "no triangles"},
      {"PLY/issue623.ply", "expected a length"},
      {"PLY/points.ply", "no triangles"},
      {"PLY/pond.0.ply", "cut short"},
      {"glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "cut short"},
      {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "finite"},
      {"glTF2/IndexOutOfRange/AllIndicesOutOfRange.gltf", "no faces"},
      {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "vertices that"},
      {"glTF2/MissingBin/BoxTextured.gltf", "BoxTextured0.bin"},
      {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "recursive"},
      {"glTF2/SchemaFailures/sceneWrongType.gltf", "not of type"},
      {"glTF2/TestNoRootNode/NoScene.gltf", "No scene"},
      {"glTF2/TestNoRootNode/SceneWithoutNodes.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_00.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_01.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_02.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_03.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_07.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_08.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_09.gltf", "no triangles"},
      {"glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_10.gltf", "no triangles"},
      {"glTF2/issue_3269/texcoord_crash.gltf", "TEXCOORD_1"},
      {"glTF2/wrongTypes/badArray.gltf", "primitives"},
      {"glTF2/wrongTypes/badExtension.gltf", "not of type"},
      {"glTF2/wrongTypes/badNumber.gltf", "not of type"},
      {"glTF2/wrongTypes/badObject.gltf", "not of type"},
      {"glTF2/wrongTypes/badString.gltf", "not of type"},
      {"glTF2/wrongTypes/badUint.gltf", "not of type"},
      {"invalid/empty.obj", "is empty"},
      {"invalid/empty.ply", "is empty"},
      {"invalid/empty.x", "is empty"},
      {"invalid/malformed.obj", "vertex 0"},
      {"invalid/malformed2.obj", "three or more"},
  };
  const std::vector<std::string> extensions{".obj", ".ply", ".stl", ".gltf",
                                            ".glb", ".fbx", ".x",   ".dae"};
  for (const auto& entry : fs::recursive_directory_iterator(kAssimpModels)) {
    const fs::path& file = entry.path();
    std::string extension = file.extension();
    for (char& c : extension) c = std::tolower(c, std::locale::classic());
    if (std::ranges::count(extensions, extension) == 0) continue;
    INFO(file);
    if (const auto found = refusals.find(file.lexically_relative(kAssimpModels));
        found != refusals.end()) {
      checkMentions(errorOf([&] { loadModel(file); }), {file.native(), found->second});
    } else {
      CHECK_NOTHROW(loadScene(file));
    }
  }
}

}  // namespace goldrast::test
