#include "io/image/texture_file.hpp"

#include "goldrast/files.hpp"
#include "io/image/formats.hpp"

namespace goldrast {

Texture readTexture(const InputFile& file, Encoding encoding) {
  static_assert(kMaxTextureSide == kMaxImageSide, "the readers check the size before decoding");
  if (isJpeg(file)) return Texture(readJpeg(file), encoding);
  if (!hasStbSignature(file) && extensionOf(file.path) != ".tga")
    throw UnreadableFile(file.path, "expected a PNG, JPEG, BMP or TGA file");
  return Texture(readWithStb(file).image, encoding);
}

Texture loadTexture(const std::filesystem::path& file, Encoding encoding) {
  return withinMemory(file, [&] { return readTexture(InputFile(file), encoding); });
}

}  // namespace goldrast
