// What to draw. docs/scene-format.md describes each field, and docs/lighting.md the equations.
#pragma once

#include <filesystem>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "goldrast/camera.hpp"
#include "goldrast/limits.hpp"
#include "goldrast/mesh.hpp"
#include "goldrast/shader.hpp"
#include "goldrast/texture.hpp"

namespace goldrast {

/// Linear red, green, blue and alpha.
using Color = glm::vec4;

/// Picks the pixel centre, tie rule, sample pattern and depth range.
enum class Api { D3D9, D3D11, OpenGL, Vulkan };

struct ImageSize {
  int width = 800;
  int height = 600;
};

struct ImageSettings {
  ImageSize size;
  Color background{0.1F, 0.1F, 0.1F, 1};
  int samples = 1;  ///< 1, 2, 4 or 8.
  Encoding encoding = Encoding::Linear;
  bool alpha = false;  ///< Without it the picture is opaque, as on a screen.
};

struct DirectionalLight {
  glm::vec4 toLight{1, 1, 1, 0};  ///< Only LightingModel::XnaSpecular reads w.
  Color color{1};
};

/// A spot light is at full strength inside one cone, and fades smoothly to nothing at a wider one.
struct Cone {
  glm::vec3 direction;  ///< In which it shines. Of any length.
  float cosInner, cosOuter;
};

/// The angles are from the axis, in degrees.
Cone coneOf(glm::vec3 direction, float innerAngle, float outerAngle);

struct PointLight {
  glm::vec3 position{2, 3, 4};
  Color color{1};
  glm::vec3 attenuation{1, 0, 0};  ///< Constant, linear and quadratic.
  std::optional<Cone> cone{};
};

using Light = std::variant<DirectionalLight, PointLight>;

enum class LightingModel : std::uint8_t { Phong, BlinnPhong, XnaSpecular };

enum class Shading : std::uint8_t { Pixel, Vertex, Flat };

struct Material {
  LightingModel model = LightingModel::BlinnPhong;
  Shading shading = Shading::Pixel;
  Color emissive{0, 0, 0, 1};
  Color ambient{0.8F, 0.8F, 0.8F, 1};
  Color diffuse{0.8F, 0.8F, 0.8F, 1};
  Color specular{0, 0, 0, 1};
  float shininess = 32;
  /// Multiplies the ambient and diffuse colours. The mesh needs texture coordinates.
  std::optional<TextureMap> texture{};
  bool vertexColors = true;  ///< So do the mesh's colours, if it has any.
};

enum class Cull { Back, Front, None };

/// As seen in the upright picture.
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };

constexpr Winding opposite(Winding winding) {
  return winding == Winding::Clockwise ? Winding::CounterClockwise : Winding::Clockwise;
}

struct Object {
  Mesh mesh;
  glm::mat4 world{1};
  Material material{};
  Cull cull = Cull::Back;
  Winding frontFace = Winding::CounterClockwise;
  bool twoSided = false;  ///< A back face that is drawn has its normal turned round.
  /// Its place in the scene file's list, which the parts of a model share. Unset, its own place.
  std::optional<std::uint32_t> listedAt{};
};

inline bool hasVertexColors(const Object& object) {
  return object.material.vertexColors && !object.mesh.colors().empty();
}

/// The Greater tests clear the depth buffer to 0, the Less tests to 1.
enum class DepthTest { Less, LessEqual, Greater, GreaterEqual, Off };

constexpr bool keepsGreater(DepthTest test) {
  return test == DepthTest::Greater || test == DepthTest::GreaterEqual;
}

enum class SpecularGate : std::uint8_t {
  NdotL,  ///< A light behind the surface makes no highlight.
  None,
};

/// Choices that teams make differently, and that would otherwise count as mistakes.
struct Conventions {
  SpecularGate specularGate = SpecularGate::NdotL;
  float shaderGamma = 1;  ///< The pixel shader ends by raising its colour to 1 over this.
  /// From the pixel's top left corner: 0, 0.5 or 1. Unset, it is the API's.
  std::optional<float> pixelCenter{};
};

struct Scene {
  Api api = Api::D3D11;
  Conventions conventions;
  ImageSettings image;
  Camera camera;
  std::optional<DepthTest> depthTest;  ///< Unset, it is Less, or Greater under reversed Z.
  Color ambient{0.1F, 0.1F, 0.1F, 1};
  std::vector<Light> lights;
  std::vector<Object> objects;  ///< Drawn in order.
  std::optional<ShaderSettings> shader;
  std::vector<std::filesystem::path> sources;  ///< The files that the scene was loaded from.
  /// A message for each texture or material file that could not be read. It cannot be validated.
  std::vector<std::string> missing;
  std::vector<std::string> notDrawn;  ///< A message for each thing in its files that is left out.
};

/// Throws SceneError for the first value that cannot be drawn. Loading and rendering both call it.
void check(const Scene& scene);

inline double aspectOf(const Scene& scene) {
  return static_cast<double>(scene.image.size.width) / scene.image.size.height;
}

/// The camera's matrices for the scene's API and picture size. Throws SceneError if there are none.
CameraMatrices cameraMatrices(const Scene& scene);

/// The scene's depth test, with its default filled in.
DepthTest depthTestOf(const Scene& scene);

/// Scales, rotates about x, then y, then z by `degrees`, then translates.
glm::mat4 worldMatrix(glm::vec3 scale, glm::vec3 degrees, glm::vec3 translation);

inline std::size_t placeInFile(const Scene& scene, std::size_t object) {
  return scene.objects[object].listedAt.value_or(object);
}

}  // namespace goldrast
