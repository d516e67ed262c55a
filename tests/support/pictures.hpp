#pragma once

#include <filesystem>

#include "goldrast/goldrast.hpp"

namespace goldrast::test {

/// Through stb_image, which shares no code with the writer.
Image readPng(const std::filesystem::path& file);

/// Counts the pixels with a channel that is more than `codes` apart. The sizes must agree.
std::size_t pixelsApart(const Image& a, const Image& b, int codes);

/// Counts the pixels that differ from the top left one.
std::size_t pixelsCovered(const Image& image);

FloatImage renderFloats(const Scene& scene, const RenderOptions& options = {});
Maps renderMaps(const Scene& scene, const RenderOptions& options = {});

}  // namespace goldrast::test
