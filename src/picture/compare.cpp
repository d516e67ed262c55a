#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "goldrast/capture.hpp"
#include "goldrast/error.hpp"
#include "picture/check.hpp"

namespace goldrast {
namespace {

glm::dvec4 exactCodesAt(const Capture& frame, std::size_t i) {
  const bool hasFractions = frame.precision == Precision::Codes && !frame.floats.empty();
  glm::dvec4 codes(hasFractions ? frame.floats[i] : frame.valueAt(i));
  if (frame.precision != Precision::Codes) codes *= 255.0;
  if (!frame.image.hasAlpha) codes.a = 255;
  return codes;
}

// A value that is not finite is the whole range away from any other.
double errorBetween(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  return std::isfinite(a - b) ? std::abs(a - b) : 255;
}

}  // namespace

Difference compare(const Capture& a, const Capture& b) {
  checkPixels(a);
  checkPixels(b);
  if (a.image.width != b.image.width || a.image.height != b.image.height) {
    throw Error(fmt::format("one frame is {}x{}, but the other is {}x{}", a.image.width,
                            a.image.height, b.image.width, b.image.height));
  }
  if ((a.precision == Precision::Codes) != (b.precision == Precision::Codes)) {
    throw Error(
        "one frame holds floats and the other codes, whose encoding is unknown; save both alike");
  }
  const int channels = a.image.hasAlpha || b.image.hasAlpha ? 4 : 3;
  Difference difference{a.image.pixels.size(), 0, 0, 0, 0, {}};
  double squares = 0;
  for (std::size_t i = 0; i < difference.pixels; ++i) {
    const glm::dvec4 ours = exactCodesAt(a, i);
    const glm::dvec4 theirs = exactCodesAt(b, i);
    double largest = 0;
    for (int c = 0; c < channels; ++c) {
      const double error = errorBetween(ours[c], theirs[c]);
      largest = std::max(largest, error);
      difference.meanError += error;
      squares += error * error;
    }
    difference.differing += largest > 0 ? 1 : 0;
    difference.largestError = std::max(difference.largestError, largest);
    difference.errors.push_back(static_cast<float>(largest));
  }
  const double values = static_cast<double>(difference.pixels) * channels;
  difference.meanError /= values;
  difference.psnr = squares == 0 ? std::numeric_limits<double>::infinity()
                                 : 10 * std::log10(255 * 255 * values / squares);
  return difference;
}

}  // namespace goldrast
