// What can be read straight off a frame: its clear colour, the objects that it lacks, and a
// rectangle that it was drawn in. The jury still has to prove each.
#pragma once

#include "diagnose/sketcher.hpp"

namespace goldrast {

/// For a mistake that is fitted by Method::ClearColor. Nothing if the colour is the scene's.
std::optional<Claim> estimateClearColor(const Mistake& mistake, const Stated& stated,
                                        const Survey& survey);

/// Sets of objects that may be all that is missing.
std::vector<Owners> estimateMissing(const Mistake& mistake, Sketcher& sketcher);

/// For a mistake that is fitted by Method::Scissor.
std::vector<Claim> estimateScissor(const Mistake& mistake, const Survey& survey);

inline bool isBackground(const Survey& survey, Rgba8 color) {
  return differenceOf(color, survey.background) <= 1;
}

/// Round the pixels whose index is chosen. If there are none, its last pixel is (-1, -1).
template <typename IsChosen>
PixelBox boxRound(const Survey& survey, const IsChosen& isChosen) {
  const glm::ivec2 size(survey.reference.width, survey.reference.height);
  PixelBox box{size, {-1, -1}};
  for (glm::ivec2 pixel(0); pixel.y < size.y; ++pixel.y) {
    for (pixel.x = 0; pixel.x < size.x; ++pixel.x) {
      if (isChosen(survey.indexOf(pixel)))
        box = {glm::min(box.first, pixel), glm::max(box.last, pixel)};
    }
  }
  return box;
}

}  // namespace goldrast
