// Users fill these structs in themselves, so each function that takes one checks it.
#pragma once

#include "goldrast/capture.hpp"

namespace goldrast {

/// Throws Error unless both sides are from 1 to kMaxImageSide.
void checkSize(ImageSize size);

/// Throws Error unless there are width x height pixels, and some.
void checkCount(int width, int height, std::size_t pixels);

template <typename Picture>
void checkPixels(const Picture& picture) {
  checkCount(picture.width, picture.height, picture.pixels.size());
}

void checkPixels(const Capture& frame);
void checkPixels(const Maps& maps);

}  // namespace goldrast
