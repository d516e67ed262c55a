#pragma once

#include <memory>
#include <string>
#include <vector>

#include "goldrast/image.hpp"
#include "gpu/draw_list.hpp"

namespace goldrast::gpu {

/// A GPU, or a software driver, as one API sees it.
struct Adapter {
  std::string name;
  std::string driver;  ///< With its version.
  bool software;
};

/// Holds one DrawList on an adapter, with its buffers uploaded and its pipelines built.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  /// Clears, draws and resolves, and returns when the adapter has finished.
  virtual void drawFrame() = 0;

  /// The last frame's pixels, top row first, with whatever alpha the shader wrote.
  virtual void readBack(std::span<Rgba8> pixels) = 0;
};

/// One graphics API. Everything throws Error with what to do about it.
class Driver {
 public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  /// Never empty.
  [[nodiscard]] virtual const std::vector<Adapter>& adapters() const = 0;

  /// The driver and the list must outlive the runner.
  virtual std::unique_ptr<Runner> load(std::size_t adapter, const DrawList& list) = 0;
};

std::unique_ptr<Driver> openOpenGl();
std::unique_ptr<Driver> openVulkan();

/// What an adapter can do, as far as a DrawList may ask too much.
struct Limits {
  std::vector<int> sampleCounts;
  int imageSide;
  int textureSide;
  std::size_t blocks;
  std::size_t blockSize;
};

/// Throws Error if the list is over a limit.
void checkLimits(const DrawList& list, const Adapter& adapter, const Limits& limits);

/// By its number or part of its name or driver. Given neither, the first that is not software.
std::size_t chooseAdapter(const std::vector<Adapter>& adapters, const std::string& wanted);

/// A line for each.
std::string describe(const std::vector<Adapter>& adapters);

}  // namespace goldrast::gpu
