#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <vector>

#include "naive/naive.hpp"

namespace goldrast::naive {
namespace {

using glm::dmat4;
using glm::dvec3;
using glm::dvec4;
using Point = glm::vec<2, std::int64_t>;

struct Vertex {
  dvec4 clip;
  Varyings varyings;
};

Varyings blend(const std::array<Vertex, 3>& v, dvec3 weights) {
  const auto mix = [&](auto field) {
    return v[0].varyings.*field * weights[0] + v[1].varyings.*field * weights[1] +
           v[2].varyings.*field * weights[2];
  };
  return {mix(&Varyings::position), mix(&Varyings::normal), mix(&Varyings::toEye),
          mix(&Varyings::color)};
}

dmat4 viewOf(const Camera& camera) {
  if (const auto* matrix = std::get_if<glm::mat4>(&camera.view)) return *matrix;
  const auto& look = std::get<LookAt>(camera.view);
  const auto lookAt = camera.handedness == Handedness::Right ? glm::lookAtRH<double, glm::defaultp>
                                                             : glm::lookAtLH<double, glm::defaultp>;
  return lookAt(look.eye, look.target, look.up);
}

// With depth from 0 to 1, under every API.
dmat4 projectionOf(const Scene& scene) {
  const auto& lens = scene.camera.projection;
  if (const auto* matrix = std::get_if<glm::mat4>(&lens)) {
    const dmat4 halved = scale(translate(dmat4(1), dvec3(0, 0, 0.5)), dvec3(1, 1, 0.5));
    return (scene.api == Api::OpenGL ? halved : dmat4(1)) * dmat4(*matrix);
  }
  const double aspect = 1.0 * scene.image.size.width / scene.image.size.height;
  const bool right = scene.camera.handedness == Handedness::Right;
  if (const auto* p = std::get_if<Perspective>(&lens)) {
    return (right ? glm::perspectiveRH_ZO<double>
                  : glm::perspectiveLH_ZO<double>)(glm::radians<double>(p->fovY), aspect,
                                                   p->nearPlane, p->farPlane);
  }
  const auto& o = std::get<Orthographic>(lens);
  const double top = o.height / 2;
  return (right ? glm::orthoRH_ZO<double> : glm::orthoLH_ZO<double>)(-top * aspect, top * aspect,
                                                                     -top, top, o.nearPlane,
                                                                     o.farPlane);
}

// Only at the near and far planes: 64-bit edges need no guard band.
std::vector<Vertex> clip(std::vector<Vertex> polygon) {
  for (const dvec4 plane : {dvec4(0, 0, 1, 0), dvec4(0, 0, -1, 1)}) {
    std::vector<Vertex> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vertex& a = polygon[i];
      const Vertex& b = polygon[(i + 1) % polygon.size()];
      const double da = dot(plane, a.clip);
      const double db = dot(plane, b.clip);
      if (da >= 0) kept.push_back(a);
      if ((da >= 0) == (db >= 0)) continue;
      const double t = da / (da - db);
      kept.push_back({mix(a.clip, b.clip, t), blend({a, b, b}, {1 - t, t, 0})});
    }
    polygon = kept;
  }
  return polygon;
}

std::int64_t cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

std::vector<Point> samplePositions(int count) {
  if (count == 2) return {{12, 12}, {4, 4}};
  if (count == 4) return {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
  if (count == 8) return {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}};
  return {{8, 8}};
}

// Draws in the API's own window coordinates, so OpenGL's picture is upside down until it is read.
class Window {
 public:
  explicit Window(const Scene& scene)
      : scene_(scene),
        size_(scene.image.size.width, scene.image.size.height),
        bottomUp_(scene.api == Api::OpenGL),
        positions_(samplePositions(scene.image.samples)),
        samples_(static_cast<std::size_t>(size_.x * size_.y) * positions_.size(),
                 {scene.image.background, 1}) {}

  void draw(const Object& object, dvec3 eye, std::array<Vertex, 3> v) {
    std::array<Point, 3> p{snap(v[0].clip), snap(v[1].clip), snap(v[2].clip)};
    const std::int64_t area = cross(p[1] - p[0], p[2] - p[0]);
    const bool front = ((area > 0) == bottomUp_) == (object.frontFace == Winding::CounterClockwise);
    if (area == 0 || object.cull == (front ? Cull::Front : Cull::Back)) return;
    if (area < 0) {
      std::swap(p[1], p[2]);
      std::swap(v[1], v[2]);
    }
    const Point first = max(min(p[0], min(p[1], p[2])) / Point(256) - Point(1), Point(0));
    const Point last = min(max(p[0], max(p[1], p[2])) / Point(256) + Point(1), size_ - Point(1));
    for (Point pixel = first; pixel.y <= last.y; ++pixel.y) {
      for (pixel.x = first.x; pixel.x <= last.x; ++pixel.x) drawPixel(object, eye, v, p, pixel);
    }
  }

  [[nodiscard]] Image read() const {
    Image image{scene_.image.size.width, scene_.image.size.height, scene_.image.alpha, {}};
    for (std::int64_t row = 0; row < size_.y; ++row) {
      for (Point pixel(0, bottomUp_ ? size_.y - 1 - row : row); pixel.x < size_.x; ++pixel.x) {
        dvec4 sum(0);
        for (std::size_t s = 0; s < positions_.size(); ++s)
          sum += samples_[indexOf(pixel) + s].color;
        const dvec4 c = sum / static_cast<double>(positions_.size());
        image.pixels.push_back({code(encode(c.r)), code(encode(c.g)), code(encode(c.b)),
                                code(scene_.image.alpha ? c.a : 1)});
      }
    }
    return image;
  }

 private:
  struct Sample {
    dvec4 color;
    double depth;
  };

  [[nodiscard]] Point snap(dvec4 clip) const {
    const double y = bottomUp_ ? clip.y : -clip.y;
    return {std::llrint((clip.x / clip.w + 1) * 128 * static_cast<double>(size_.x)),
            std::llrint((y / clip.w + 1) * 128 * static_cast<double>(size_.y))};
  }

  [[nodiscard]] std::size_t indexOf(Point pixel) const {
    return static_cast<std::size_t>(pixel.y * size_.x + pixel.x) * positions_.size();
  }

  static bool covers(const std::array<Point, 3>& p, Point at) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Point along = p[(i + 1) % 3] - p[i];
      const bool topOrLeft = along.y < 0 || (along.y == 0 && along.x > 0);
      if (cross(along, at - p[i]) < (topOrLeft ? 0 : 1)) return false;
    }
    return true;
  }

  static dvec3 barycentrics(const std::array<Point, 3>& p, Point at) {
    return dvec3(cross(p[1] - at, p[2] - at), cross(p[2] - at, p[0] - at),
                 cross(p[0] - at, p[1] - at)) /
           static_cast<double>(cross(p[1] - p[0], p[2] - p[0]));
  }

  [[nodiscard]] bool passes(double depth, double old) const {
    const DepthTest test = scene_.depthTest.value_or(DepthTest::Less);
    return test == DepthTest::Off || depth < old || (test == DepthTest::LessEqual && depth == old);
  }

  void drawPixel(const Object& object, dvec3 eye, const std::array<Vertex, 3>& v,
                 const std::array<Point, 3>& p, Point pixel) {
    const Point corner = pixel * Point(256) - Point(scene_.api == Api::D3D9 ? 128 : 0);
    const dvec3 w(v[0].clip.w, v[1].clip.w, v[2].clip.w);
    const dvec3 z = dvec3(v[0].clip.z, v[1].clip.z, v[2].clip.z) / w;
    std::optional<dvec4> color;
    for (std::size_t s = 0; s < positions_.size(); ++s) {
      const Point at = corner + positions_[s] * Point(16);
      if (!covers(p, at)) continue;
      const double depth = z[0] + dot(barycentrics(p, at), z - z[0]);
      Sample& sample = samples_[indexOf(pixel) + s];
      if (!passes(depth, sample.depth)) continue;
      if (!color) {
        const dvec3 b = barycentrics(p, corner + Point(128)) / w;
        color = shadePixel(scene_, object.material, eye, blend(v, b / (b.x + b.y + b.z)));
      }
      sample = {clamp(*color, 0.0, 1.0), depth};
    }
  }

  [[nodiscard]] double encode(double c) const {
    if (scene_.image.encoding == Encoding::Linear) return c;
    return c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
  }

  static std::uint8_t code(double c) { return static_cast<std::uint8_t>(std::lround(c * 255)); }

  const Scene& scene_;
  Point size_;
  bool bottomUp_;
  std::vector<Point> positions_;
  std::vector<Sample> samples_;
};

}  // namespace

Image render(const Scene& scene) {
  Window window(scene);
  const dmat4 view = viewOf(scene.camera);
  const dvec3 eye = inverse(view)[3];
  for (const Object& object : scene.objects) {
    const dmat4 toClip = projectionOf(scene) * view * dmat4(object.world);
    for (auto rest = object.mesh.indices(); !rest.empty(); rest = rest.subspan(3)) {
      const auto at = [&](std::size_t corner) {
        return dvec3(object.mesh.positions()[rest[corner]]);
      };
      std::vector<Vertex> polygon;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const dvec3 normal = object.material.shading == Shading::Flat
                                 ? glm::cross(at(1) - at(0), at(2) - at(0))
                                 : dvec3(object.mesh.normals()[rest[corner]]);
        polygon.push_back(
            {toClip * dvec4(at(corner), 1), shadeVertex(scene, object, eye, at(corner), normal)});
      }
      polygon = clip(polygon);
      for (std::size_t i = 2; i < polygon.size(); ++i) {
        window.draw(object, eye, {polygon[0], polygon[i - 1], polygon[i]});
      }
    }
  }
  return window.read();
}

}  // namespace goldrast::naive
