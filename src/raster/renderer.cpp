#include "backends.hpp"
#include "base/large_pages.hpp"
#include "base/workers.hpp"
#include "goldrast/render.hpp"
#include "raster/maps.hpp"
#include "raster/stages.hpp"

namespace goldrast {
namespace {

template <typename Picture>
void resize(Picture& image, const ImageSettings& settings) {
  const auto [width, height] = settings.size;
  const std::size_t pixels = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  image.width = width;
  image.height = height;
  image.hasAlpha = settings.alpha;
  reserveLarge(image.pixels, pixels);
  image.pixels.resize(pixels);
}

}  // namespace

class Renderer::Pipeline {
 public:
  explicit Pipeline(const RenderOptions& options)
      : device_(options.device),
        backend_(chooseBackend(options.backend)),
        workers_(options.threads),
        stages_(workers_.count()) {}

  template <typename Picture>
  void render(const Scene& scene, Picture& image) {
    check(scene);
    resize(image, scene.image);
    lowerScene(pass_, scene, device_, workers_);
    pass_.clampsSamples = std::is_same_v<Picture, Image>;
    draw(&image);
  }

  void render(const Scene& scene, Maps& maps) {
    Scene oneSample = scene;
    check(scene);
    oneSample.image.samples = 1;
    lowerScene(pass_, oneSample, device_, workers_);
    hits_.resize(static_cast<unsigned>(scene.image.size.width * scene.image.size.height));
    draw(&hits_);
    fillMaps(maps, pass_, hits_, workers_);
  }

  [[nodiscard]] Backend backend() const { return backend_; }
  [[nodiscard]] int threads() const { return static_cast<int>(workers_.count()); }

 private:
  void draw(const RenderTarget& target) {
    bins_.reset(pass_, workers_.count());
    workers_.run(bins_.chunkCount(), [&](std::size_t chunk, std::size_t worker) {
      stagesOf(worker).binChunk(pass_, bins_, chunk);
    });
    bins_.sortIntoRows();

    const glm::ivec2 tiles = pass_.tiles;
    workers_.run(
        static_cast<unsigned>(tiles.x * tiles.y), [&](std::size_t job, std::size_t worker) {
          const auto tile = static_cast<int>(job);
          stagesOf(worker).drawTile(pass_, bins_, {tile % tiles.x, tile / tiles.x}, target);
        });
  }

  Stages& stagesOf(std::size_t worker) {
    if (!stages_[worker]) stages_[worker] = makeStages(backend_);
    return *stages_[worker];
  }

  Device device_;
  Backend backend_;
  Workers workers_;
  std::vector<std::unique_ptr<Stages>> stages_;
  Pass pass_{};
  Bins bins_;
  std::vector<Hit> hits_;
};

Renderer::Renderer(const RenderOptions& options) : pipeline_(std::make_unique<Pipeline>(options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const Scene& scene, Image& image) { pipeline_->render(scene, image); }
void Renderer::render(const Scene& scene, FloatImage& image) { pipeline_->render(scene, image); }
void Renderer::render(const Scene& scene, Maps& maps) { pipeline_->render(scene, maps); }

Backend Renderer::backend() const { return pipeline_->backend(); }
int Renderer::threads() const { return pipeline_->threads(); }

Image render(const Scene& scene, const RenderOptions& options) {
  Image image;
  Renderer(options).render(scene, image);
  return image;
}

}  // namespace goldrast
