#include "io/image/texture_file.hpp"

#include "goldrast/files.hpp"
#include "io/image/formats.hpp"

namespace goldrast {

Image readImage(const InputFile& file) {
  static_assert(kMaxTextureSide == kMaxImageSide, "the readers check the size before decoding");
  if (isJpeg(file)) return readJpeg(file);
  if (!hasStbSignature(file) && extensionOf(file.path) != ".tga")
    throw UnreadableFile(file.path, "expected a PNG, JPEG, BMP or TGA file");
  return readWithStb(file, WideValues::Rounded).image;
}

Texture readTexture(const InputFile& file, Encoding encoding) {
  return Texture(readImage(file), encoding);
}

Texture loadTexture(const std::filesystem::path& file, Encoding encoding) {
  return withinMemory(file, [&] { return readTexture(InputFile(file), encoding); });
}

}  // namespace goldrast
