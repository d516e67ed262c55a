// From fragments to legal values: their colours, and then what the target may store.
#pragma once

#include <functional>

#include "validate/fragment_list.hpp"
#include "validate/legal_tile.hpp"
#include "validate/storage.hpp"
#include "validate/texel_bounds.hpp"

namespace goldrast {

enum class Interpolation { Perspective, Affine };

/// What stands in for a GPU's shaders.
struct ShaderModel {
  const BoundedShading* equations;
  std::function<void(Uniforms&, std::size_t object)> changeUniforms{};  ///< May be empty.
  Interpolation interpolation = Interpolation::Perspective;
  glm::vec2 (*changeTexcoord)(glm::vec2) = nullptr;
};

/// Holds one worker's scratch memory.
class Colorer {
 public:
  /// Runs the vertex stage. The list and the shaders must outlive the calls to addPixels().
  void begin(const FragmentList& list, const ShaderModel& shaders);

  /// Adds the pixels that the list now holds.
  void addPixels(const Storage& storage, LegalTile& legal);

 private:
  using Fragment = FragmentList::Fragment;

  struct Batch {
    Uniforms uniforms;
    std::vector<Bounds> items;
    std::vector<WeightedCorners> weightedCorners;
    std::vector<BaseBounds> bases;
  };

  void interpolate(const Fragment& fragment);
  [[nodiscard]] LevelRange levelsOf(const Fragment& fragment) const;
  [[nodiscard]] std::optional<ColorRange> colorsOf(const Fragment& fragment,
                                                   const Storage& storage) const;
  void addMeans(std::span<const Fragment> fragments, const Storage& storage, Encoding readAs,
                bool leaveOutUndefined);
  bool mixSamples(std::span<const Fragment> fragments, const Storage& storage);
  bool storeEach(const Storage& storage);
  [[nodiscard]] PixelTraits traitsOf(std::span<const Fragment> fragments, const Storage& storage,
                                     bool anyValue) const;
  void sight(std::span<const Fragment> fragments, const PixelTraits& traits,
             LegalTile& legal) const;

  const FragmentList* list_ = nullptr;
  const ShaderModel* shaders_ = nullptr;
  bool keepsCorners_ = false;
  std::vector<Bounds> corners_;         // Three for each slot.
  std::vector<CornerBounds> surfaces_;  // By slot.
  std::vector<CornerBounds> paints_;
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> busyBatches_;
  std::vector<std::uint32_t> firstItems_;  // By fragment, in its batch.
  // Of one pixel.
  std::vector<std::optional<ColorRange>> colors_;  // By fragment.
  std::vector<ColorRange> ranges_, sums_, longerSums_, choices_;
};

}  // namespace goldrast
