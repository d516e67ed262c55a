#include "cli/batch.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>

#include "cli/progress.hpp"
#include "cli/protected_files.hpp"
#include "io/model/reader_scope.hpp"

namespace goldrast::cli {
namespace {

namespace fs = std::filesystem;

// An input's frames share its scene, which is dropped after the last of them.
struct Input {
  std::once_flag isLoaded;
  std::optional<Scene> scene;
  std::optional<Turntable> turntable;
  std::exception_ptr error;
  std::atomic<int> framesDone = 0;
  std::atomic<int> emptyFrames = 0;
};

// One thread's, kept from picture to picture.
struct Easel {
  Renderer renderer;
  Image image{};
  FloatImage floats{};
  Maps maps{};
};

template <typename Picture>
bool isOneColor(const Picture& picture) {
  return std::ranges::adjacent_find(picture.pixels, std::not_equal_to()) == picture.pixels.end();
}

// An object may have the background's colour, so only drawing its coverage tells.
bool showsNoObject(Scene scene, Easel& easel) {
  makeBackgroundTransparent(scene);
  easel.renderer.render(scene, easel.image);
  return std::ranges::all_of(easel.image.pixels, [](Rgba8 pixel) { return pixel.a == 0; });
}

class Batch {
 public:
  explicit Batch(const BatchRequest& request)
      : request_(request),
        names_(request.inputs, request.outputs),
        turns_(request.outputs.turns.value_or(1)),
        jobs_(request.inputs.size() * static_cast<std::size_t>(turns_)),
        inputs_(request.inputs.size()),
        progress_(jobs_) {
    // Threads that each take a whole picture never wait for each other.
    const int threads = Renderer(request.options).threads();
    const int count = static_cast<int>(std::min(static_cast<std::size_t>(threads), jobs_));
    for (int i = 0; i < count; ++i)
      easels_.push_back(
          {Renderer({request.options.device, request.options.backend, (threads + i) / count})});
  }

  ExitCode run() {
    if (inputs_.size() > 1 && replacesSomething()) {
      inParallel(inputs_.size(), [&](std::size_t input, Easel& /*easel*/) {
        protected_.add(request_.inputs[input], request_.overrides);
      });
    }
    inParallel(jobs_,
               [&](std::size_t job, Easel& easel) { progress_.finish(job, attempt(job, easel)); });
    return exitCode_;
  }

 private:
  void inParallel(std::size_t jobs, const std::function<void(std::size_t, Easel&)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto workAt = [&](Easel& easel) {
      const ReaderScope scope;
      for (std::size_t job = next++; job < jobs; job = next++) work(job, easel);
    };
    std::vector<std::future<void>> others;
    for (Easel& easel : std::span(easels_).subspan(1))
      others.push_back(std::async(std::launch::async, workAt, std::ref(easel)));
    workAt(easels_.front());
    for (std::future<void>& other : others) other.get();
  }

  [[nodiscard]] bool replacesSomething() const {
    std::error_code unknown;
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
      for (int turn = 0; turn < turns_; ++turn) {
        if (fs::exists(names_.picture(input, turn), unknown)) return true;
        for (const MapKind kind : request_.outputs.maps) {
          for (const char* const extension : {".npy", ".png"}) {
            if (fs::exists(names_.map(input, turn, kind, extension), unknown)) return true;
          }
        }
      }
    }
    return false;
  }

  void load(std::size_t index) {
    Input& input = inputs_[index];
    try {
      input.scene = loadScene(request_.inputs[index], request_.overrides);
      if (request_.transparent) makeBackgroundTransparent(*input.scene);
      const auto* const look = std::get_if<LookAt>(&input.scene->camera.view);
      if (turns_ > 1)
        input.turntable.emplace(*input.scene, request_.overrides.up.value_or(
                                                  look != nullptr ? look->up : Framing().up));
    } catch (const std::exception&) {
      input.error = std::current_exception();
    }
  }

  // Returns what prints its outcome.
  std::function<void()> attempt(std::size_t job, Easel& easel) {
    const std::size_t index = job / static_cast<std::size_t>(turns_);
    const auto turn = static_cast<int>(job % static_cast<std::size_t>(turns_));
    Input& input = inputs_[index];
    std::call_once(input.isLoaded, [&] { load(index); });
    std::vector<std::string> warnings;
    std::vector<fs::path> written;
    std::exception_ptr error = turn == 0 ? input.error : nullptr;
    try {
      if (!input.error && turn == 0) {
        warnings = warningsOf(*input.scene);
        draw(*input.scene, index, turn, easel, written);
      } else if (!input.error) {
        draw(input.turntable->turned(*input.scene, 360.0 * turn / turns_), index, turn, easel,
             written);
      }
    } catch (const std::exception&) {
      error = std::current_exception();
    }
    if (++input.framesDone == turns_) {
      input.scene.reset();
      if (input.emptyFrames == turns_) {
        warnings.push_back(request_.inputs[index].string() +
                           ": none of its objects shows; check the camera, its near and far "
                           "planes, and the culling");
      }
    }
    return [this, index, warnings, written, error] {
      for (const std::string& warning : warnings) warn(warning);
      for (const fs::path& file : written) print(stdout, file.string() + '\n');
      try {
        if (error) std::rethrow_exception(error);
      } catch (const std::exception& thrown) {
        exitCode_ = reportError(thrown, request_.inputs[index].string());
      }
    };
  }

  void draw(const Scene& scene, std::size_t input, int turn, Easel& easel,
            std::vector<fs::path>& written) {
    const auto write = [&](const fs::path& file, const std::string& bytes) {
      protected_.write(file, bytes, scene);
      written.push_back(file);
    };
    if (names_.format() == PictureFormat::Exr) {
      easel.renderer.render(scene, easel.floats);
      write(names_.picture(input, turn), encodeExr(easel.floats));
    } else {
      easel.renderer.render(scene, easel.image);
      if (request_.transparent) unpremultiply(easel.image, scene.image.encoding);
      write(names_.picture(input, turn), encodePng(easel.image));
    }
    const bool isPlain =
        names_.format() == PictureFormat::Exr ? isOneColor(easel.floats) : isOneColor(easel.image);
    if (isPlain && !scene.objects.empty() && showsNoObject(scene, easel))
      ++inputs_[input].emptyFrames;
    if (!request_.outputs.maps.empty()) easel.renderer.render(scene, easel.maps);
    for (const MapKind kind : request_.outputs.maps) {
      write(names_.map(input, turn, kind, ".npy"), encodeNpy(easel.maps, kind));
      write(names_.map(input, turn, kind, ".png"), encodePng(previewOf(easel.maps, kind)));
    }
  }

  const BatchRequest& request_;
  OutputNames names_;
  int turns_;
  std::size_t jobs_;
  std::vector<Input> inputs_;
  Progress progress_;
  std::vector<Easel> easels_;
  ProtectedFiles protected_;
  ExitCode exitCode_ = ExitCode::Done;  // Set only while Progress prints.
};

}  // namespace

ExitCode renderBatch(const BatchRequest& request) { return Batch(request).run(); }

}  // namespace goldrast::cli
