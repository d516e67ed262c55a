// What may show in some pixels, before any shading. It can be coloured again and again.
#pragma once

#include <vector>

#include "validate/bounded_shading.hpp"
#include "validate/contenders.hpp"

namespace goldrast {

/// How far float error may move the picture.
enum class Placing : std::uint8_t {
  Fine,
  Coarse,  ///< Over 1/8 of a pixel.
  Adrift,  ///< Over a pixel.
};

struct FragmentList {
  using Slot = Contenders::Slot;

  /// Consecutive triangles of one object.
  struct Batch {
    std::uint32_t object;
    Uniforms uniforms;
    std::size_t firstSlot;
  };

  struct Triangle {
    std::uint32_t batch;
    glm::dvec3 w;         ///< At its corners, in clip space.
    std::uint32_t paint;  ///< Its place among those of painted draws.
  };

  /// One triangle, or the background, in one pixel.
  struct Fragment {
    Slot slot;
    std::uint32_t firstWeights = 0;
    std::uint8_t weightCount = 0;
    std::uint8_t samples = 0;  ///< A bit for each that it may win.
    bool unbounded = false;
    bool hasGradient = false;  ///< After its weights.
    Placing placing = Placing::Fine;
    bool contested = false;  ///< In one of its samples. See Contenders::Winners.
  };

  std::vector<Batch> batches;
  std::vector<Triangle> triangles;   ///< By slot.
  std::vector<Bounds> corners;       ///< Three for each slot, as the vertex stage gets them.
  std::vector<Bounds> paintCorners;  ///< Three for each triangle of a painted draw.
  TextureLatitude filtering{};

  std::vector<Fragment> fragments;
  std::vector<WeightRange> weights;
  std::vector<std::size_t> pixelEnds;  ///< Of each pixel's fragments.

  void setTriangles(const ExactScene& scene, const Latitude& latitude,
                    std::span<const Contenders::Triangle> contenders);

  /// Its fragments get the slots that the contenders give them.
  void addPixel(Contenders& contenders, std::size_t samples, glm::ivec2 pixel);

  /// Keeps the triangles.
  void clearPixels();
};

/// For pixels that lie anywhere in the picture.
FragmentList listFragments(const ExactScene& scene, const Latitude& latitude,
                           std::span<const glm::ivec2> pixels);

}  // namespace goldrast
