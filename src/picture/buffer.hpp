// Frames from memory.
#pragma once

#include "goldrast/capture.hpp"

namespace goldrast {

enum class Surplus { Refused, Ignored };

/// Throws Error unless that many bytes hold the layout.
void checkLayout(std::size_t bytes, const RawLayout& layout, Surplus surplus);

/// Makes the picture to look at.
Capture captureOfFloats(ImageSize size, std::vector<glm::vec4> floats, Precision precision,
                        bool hasAlpha);

}  // namespace goldrast
