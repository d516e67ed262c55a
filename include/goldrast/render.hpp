#pragma once

#include <memory>
#include <vector>

#include "goldrast/image.hpp"
#include "goldrast/scene.hpp"

namespace goldrast {

/// Whose snapping, clipping, mip levels and rounding to follow. See docs/rasterization.md.
enum class Device {
  Spec,  ///< Anything that the API allows.
  Nvidia,
  Mesa,
  SwiftShader,
  Desktop,  ///< The precision that Direct3D 11 demands of hardware, under any API.
};

/// Which instructions to run. All give the same bytes.
enum class Backend {
  Simd,  ///< The widest that this machine has.
  Scalar,
  Avx2,
  Avx512,
  Neon,
};

/// The back ends that this machine can run, widest first. The last is Scalar.
std::vector<Backend> availableBackends();

struct RenderOptions {
  Device device = Device::Spec;
  Backend backend = Backend::Simd;
  int threads = 0;  ///< 0 uses every core. The count never changes a byte.
};

/// Draws one scene. Throws Error if the scene or the options are bad.
Image render(const Scene& scene, const RenderOptions& options = {});

/// Draws many scenes. It keeps threads and memory between frames, but no results.
/// Use one Renderer from one thread at a time.
class Renderer {
 public:
  explicit Renderer(const RenderOptions& options = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // Each resizes its result, and writes every pixel.
  void render(const Scene& scene, Image& image);
  void render(const Scene& scene, FloatImage& image);
  void render(const Scene& scene, Maps& maps);

  /// The back end in use: never Backend::Simd.
  [[nodiscard]] Backend backend() const;
  [[nodiscard]] int threads() const;

 private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace goldrast
