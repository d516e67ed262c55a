// OpenGL 4.5 contexts with no window, through EGL's devices.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

#include "goldrast/error.hpp"
#include "gpu/opengl_runner.hpp"

namespace goldrast::gpu {
namespace {

template <typename Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> allDevices() {
  const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
  query(count, devices.data(), &count);
  return devices;
}

class Context {
 public:
  explicit Context(EGLDeviceEXT device)
      : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)) {
    constexpr std::array<EGLint, 7> kAttributes{EGL_CONTEXT_MAJOR_VERSION,
                                                4,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                5,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_NONE};
    if (eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
        eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
      context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
    }
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  ~Context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
    eglTerminate(display_);
  }

  [[nodiscard]] bool makeCurrent() const {
    return context_ != EGL_NO_CONTEXT &&
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
  }

 private:
  EGLDisplay display_;
  EGLContext context_ = EGL_NO_CONTEXT;
};

class OpenGlDriver final : public Driver {
 public:
  // Only a context can tell an adapter's name.
  OpenGlDriver() {
    for (EGLDeviceEXT device : allDevices()) {
      auto context = std::make_unique<Context>(device);
      if (!context->makeCurrent()) continue;
      adapters_.push_back(currentOpenGlAdapter());
      contexts_.push_back(std::move(context));
    }
    if (adapters_.empty()) {
      throw Error(
          "found no driver for OpenGL 4.5 through EGL; install your GPU's, or Mesa's, which needs "
          "no "
          "GPU (on Debian: apt-get install libegl-mesa0 libgl1-mesa-dri)");
    }
  }

  [[nodiscard]] const std::vector<Adapter>& adapters() const override { return adapters_; }

  std::unique_ptr<Runner> load(std::size_t adapter, const DrawList& list) override {
    if (!contexts_[adapter]->makeCurrent())
      throw Error("lost the OpenGL context of " + adapters_[adapter].name);
    return makeOpenGlRunner(list);
  }

 private:
  std::vector<Adapter> adapters_;
  std::vector<std::unique_ptr<Context>> contexts_;
};

}  // namespace

std::unique_ptr<Driver> openOpenGl() { return std::make_unique<OpenGlDriver>(); }

}  // namespace goldrast::gpu
