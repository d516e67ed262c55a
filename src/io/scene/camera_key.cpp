#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "io/scene/keys.hpp"

namespace goldrast::io {
namespace {

// NumPy's tolist() gives rows of lists, even for a vector.
std::vector<double> flatNumbers(const Json& json) {
  std::vector<double> numbers;
  for (const Json& element : json.elements()) {
    for (const Json& number : element.isList() ? element.elements() : std::vector{element})
      numbers.push_back(number.as<double>());
  }
  return numbers;
}

glm::dmat3 fromRows(const std::vector<double>& nine) {
  return glm::transpose(glm::make_mat3(nine.data()));
}

Intrinsics readIntrinsics(const Json& json) {
  if (json.isList()) {
    const std::vector<double> k = flatNumbers(json);
    if (k.size() != 9 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1)
      json.fail("expected the rows [[fx, skew, cx], [0, fy, cy], [0, 0, 1]]");
    return {.fx = k[0], .fy = k[4], .cx = k[2], .cy = k[5], .skew = k[1]};
  }
  json.allowOnly({"fx", "fy", "cx", "cy", "skew"});
  const auto required = [&](std::string_view key) {
    const std::optional<Json> number = json.find(key);
    if (!number) json.fail("expected fx, fy, cx and cy");
    return number->as<double>();
  };
  Intrinsics lens{required("fx"), required("fy"), required("cx"), required("cy")};
  json.read("skew", lens.skew);
  return lens;
}

glm::dmat3 readRotation(const Json& json) {
  const std::vector<double> numbers = flatNumbers(json);
  if (numbers.size() == 3) return rotationFromRodrigues(glm::make_vec3(numbers.data()));
  if (numbers.size() != 9) json.failExpecting("three rows of three numbers, or a Rodrigues vector");
  const glm::dmat3 rotation = fromRows(numbers);
  const glm::dmat3 error = rotation * glm::transpose(rotation) - glm::dmat3(1);
  if (glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) > 0.05 ||
      glm::determinant(rotation) < 0)
    json.fail("expected a rotation, but the matrix stretches or mirrors");
  return rotation;
}

glm::mat4 readPose(const Json& json) {
  json.allowOnly({"rotation", "translation"});
  const std::optional<Json> rotation = json.find("rotation");
  const std::optional<Json> translation = json.find("translation");
  const std::vector<double> t = translation ? flatNumbers(*translation) : std::vector<double>(3);
  if (t.size() != 3) translation->failExpecting("three numbers");
  return viewFromPose(rotation ? readRotation(*rotation) : glm::dmat3(1), glm::make_vec3(t.data()));
}

decltype(Camera::view) readView(const Json& json) {
  if (const auto view = json.find("view")) return view->as<glm::mat4>();
  if (const auto pose = json.find("pose")) return readPose(*pose);
  // OpenCV's own world is its camera's.
  if (json.find("intrinsics") && !json.find("eye") && !json.find("target") && !json.find("up"))
    return viewFromPose(glm::dmat3(1), glm::dvec3(0));
  LookAt look;
  json.read("eye", look.eye);
  json.read("target", look.target);
  json.read("up", look.up);
  return look;
}

decltype(Camera::projection) readProjection(const Json& json) {
  const auto withDepthRange = [&](auto lens) {
    json.read("near", lens.nearPlane);
    json.read("far", lens.farPlane);
    return lens;
  };
  if (const auto projection = json.find("projection")) return projection->as<glm::mat4>();
  if (const auto matrix = json.find("intrinsics")) return withDepthRange(readIntrinsics(*matrix));
  if (const auto height = json.find("ortho_height"))
    return withDepthRange(Orthographic{.height = height->as<float>()});
  Perspective lens;
  json.read("fov_y", lens.fovY);
  return withDepthRange(lens);
}

}  // namespace

CameraKey readCameraKey(const Json& json) {
  json.allowOnly({"eye", "target", "up", "view_from", "view", "pose", "fov_y", "ortho_height",
                  "intrinsics", "projection", "near", "far", "reversed_z", "handedness"});
  json.forbidTogether("view", {"eye", "target", "up", "pose"});
  json.forbidTogether("pose", {"eye", "target", "up", "handedness"});
  json.forbidTogether("view_from", {"eye", "target", "view", "pose", "ortho_height", "intrinsics",
                                    "projection", "near", "far", "handedness"});
  json.forbidTogether("projection",
                      {"fov_y", "ortho_height", "intrinsics", "near", "far", "reversed_z"});
  json.forbidTogether("fov_y", {"ortho_height", "intrinsics"});
  json.forbidTogether("intrinsics", {"ortho_height"});
  CameraKey key{{readView(json), readProjection(json)}, {}};
  json.read("handedness", key.camera.handedness);
  if (const auto reversed = json.find("reversed_z"); reversed && reversed->as<bool>())
    key.camera.depthOrder = DepthOrder::NearIsGreater;
  if (const auto from = json.find("view_from")) {
    key.framing = {.viewFrom = from->as<glm::vec3>()};
    json.read("up", key.framing->up);
    json.read("fov_y", key.framing->fovY);
  }
  return key;
}

}  // namespace goldrast::io
