#include "cli/output_names.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "goldrast/error.hpp"
#include "io/file.hpp"

namespace goldrast::cli {

namespace fs = std::filesystem;

namespace {

PictureFormat formatOfFile(const OutputRequest& request, std::size_t inputs) {
  const std::string extension = io::extensionOf(request.output).substr(1);
  const auto* const named = std::ranges::find(
      kNames<PictureFormat>, extension == "jpeg" ? "jpg" : extension, &Named<PictureFormat>::name);
  if (named == kNames<PictureFormat>.end())
    io::failIn(request.output,
               "expected a .png, .bmp, .tga, .jpg or .exr file, or a folder (end its name with /)");
  if (request.format.value_or(named->value) != named->value)
    io::failIn(request.output, "its extension is not that of --format");
  if (inputs > 1)
    io::failIn(request.output, fmt::format("{} inputs need a folder, not one file", inputs));
  return named->value;
}

std::vector<std::string> distinctStems(const std::vector<fs::path>& inputs,
                                       const std::vector<MapKind>& maps) {
  // An input keeps its own name, unless an earlier one or another's map has it.
  std::set<std::string> wanted;
  std::set<std::string> taken;
  const auto reserveMaps = [&](const std::string& stem) {
    for (const MapKind kind : maps)
      taken.insert(fmt::format("{}.{}", io::lowerCase(stem), nameOf(kind)));
  };
  const auto previewClashes = [&](const std::string& stem) {
    return std::ranges::any_of(maps, [&](MapKind kind) {
      return wanted.contains(fmt::format("{}.{}", io::lowerCase(stem), nameOf(kind)));
    });
  };
  for (const fs::path& input : inputs) {
    wanted.insert(io::lowerCase(input.stem().string()));
    reserveMaps(input.stem().string());
  }
  std::map<std::string, int> lastNumber;
  std::vector<std::string> stems;
  for (const fs::path& input : inputs) {
    const std::string own = input.stem().string();
    std::string stem = own;
    int& number = lastNumber.try_emplace(io::lowerCase(own), 1).first->second;
    while (taken.contains(io::lowerCase(stem)) ||
           (stem != own && (wanted.contains(io::lowerCase(stem)) || previewClashes(stem))))
      stem = fmt::format("{}-{}", own, ++number);
    taken.insert(io::lowerCase(stem));
    stems.push_back(stem);
  }
  return stems;
}

}  // namespace

OutputNames::OutputNames(const std::vector<fs::path>& inputs, const OutputRequest& request)
    : format_(request.format.value_or(PictureFormat::Png)), turns_(request.turns) {
  if (fs::path(request.output).has_extension() && !fs::is_directory(request.output)) {
    format_ = formatOfFile(request, inputs.size());
    pictures_ = {request.output};
    return;
  }
  for (const std::string& stem : distinctStems(inputs, request.maps))
    pictures_.push_back(fs::path(request.output) / fmt::format("{}.{}", stem, nameOf(format_)));
}

std::optional<ImageFormat> OutputNames::imageFormat() const {
  switch (format_) {
    case PictureFormat::Png: return ImageFormat::Png;
    case PictureFormat::Bmp: return ImageFormat::Bmp;
    case PictureFormat::Tga: return ImageFormat::Tga;
    case PictureFormat::Jpeg: return ImageFormat::Jpeg;
    case PictureFormat::Exr: break;
  }
  return std::nullopt;
}

fs::path OutputNames::picture(std::size_t input, int turn) const {
  fs::path file = pictures_[input];
  if (!turns_) return file;
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(*turns_ - 1).size());
  return file.replace_filename(
      fmt::format("{}_{:0{}}{}", file.stem().string(), turn, digits, file.extension().string()));
}

fs::path OutputNames::map(std::size_t input, int turn, MapKind kind, const char* extension) const {
  return picture(input, turn).replace_extension(fmt::format("{}{}", nameOf(kind), extension));
}

}  // namespace goldrast::cli
