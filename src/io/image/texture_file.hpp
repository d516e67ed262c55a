#pragma once

#include "goldrast/texture.hpp"
#include "io/file.hpp"

namespace goldrast {

/// One level of a texture.
Image readImage(const InputFile& file);

/// loadTexture, for bytes that may have come from inside a model.
Texture readTexture(const InputFile& file, Encoding encoding);

}  // namespace goldrast
