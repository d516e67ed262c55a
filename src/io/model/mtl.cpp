// Wavefront MTL.
#include "io/model/mtl.hpp"

#include <algorithm>
#include <array>

#include "goldrast/error.hpp"
#include "io/model/utf16.hpp"
#include "io/words.hpp"

namespace goldrast {
namespace {

bool isNumber(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
}

bool namesImage(std::string_view keyword) {
  return keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" ||
         keyword == "disp" || keyword == "refl" || keyword == "decal";
}

// A name may hold spaces and follow options that we do not know, so any end of its line may be it.
// This is a pass of its own, since a file that cannot be parsed names its images all the same.
void noteImages(const InputFile& file, LinkedFiles& links) {
  constexpr int kMostWords = 32;
  for (Words words(file, file.text()); !words.atEnd(); words.skipLine()) {
    if (!namesImage(lowerCase(std::string(words.onLine())))) continue;
    std::string_view rest = words.restOfLine();
    for (int i = 0; i < kMostWords && !rest.empty(); ++i) {
      links.noteName(rest, file.path);
      const std::size_t next = rest.find_first_not_of(" \t", rest.find_first_of(" \t"));
      rest.remove_prefix(std::min(next, rest.size()));
    }
  }
}

class MtlReader {
 public:
  explicit MtlReader(const InputFile& file) : file_(file), words_(file, file.text()) {}

  std::vector<Surface> read() {
    std::vector<Surface> surfaces;
    for (std::string_view word = words_.anywhere(); !word.empty(); word = words_.anywhere()) {
      const std::string keyword = lowerCase(std::string(word));
      if (keyword == "newmtl") {
        surfaces.push_back({.name = std::string(words_.restOfLine())});
        hasDissolve_ = false;
        isMatte_ = false;
      } else if (!surfaces.empty()) {
        readMap(keyword, surfaces.back());
        if (startsWithNumber()) readValue(keyword, surfaces.back());
      }
      words_.skipLine();
    }
    return surfaces;
  }

 private:
  // Not so for spectral and CIE colours, which are passed over.
  [[nodiscard]] bool startsWithNumber() const { return isNumber(words_.peekOnLine().substr(0, 1)); }

  float number() { return words_.number<float>(words_.onLine()); }

  // Up to three numbers, in place of those of `values`.
  glm::vec3 numbers(glm::vec3 values) {
    for (int i = 0; i < 3 && isNumber(words_.peekOnLine()); ++i) values[i] = number();
    return values;
  }

  glm::vec3 color() {
    const float red = number();
    if (words_.peekOnLine().empty()) return glm::vec3(red);
    const float green = number();
    return {red, green, number()};
  }

  void readValue(std::string_view keyword, Surface& surface) {
    if (keyword == "kd") surface.diffuse = color();
    if (keyword == "ka") surface.ambient = color();
    if (keyword == "ks") surface.specular = color();
    if (keyword == "ke") surface.emissive = color();
    if (keyword == "ns") surface.shininess = number();
    if (keyword == "pr") surface.roughness = number();
    if (keyword == "pm") surface.metallic = number();
    if (keyword == "illum") isMatte_ = number() < 2;
    if (isMatte_) surface.specular = glm::vec3(0);
    // Exporters disagree on which way Tr runs, so d wins.
    if (keyword == "d") surface.transparent = number() < 1;
    if (keyword == "tr" && !hasDissolve_) surface.transparent = number() > 0;
    hasDissolve_ |= keyword == "d";
  }

  void readMap(std::string_view keyword, Surface& surface) {
    if (keyword == "map_kd") {
      surface.texture = texture();
    } else if (keyword == "map_d") {
      surface.transparent = hasDissolve_ = true;
    } else if (keyword == "map_ke") {
      surface.hasEmissiveMap = true;
    } else if (keyword != "map_ka") {  // It nearly always repeats map_Kd.
      surface.hasOtherMaps |= namesImage(keyword);
    }
  }

  std::optional<SurfaceTexture> texture() {
    constexpr std::array<std::string_view, 14> kOptions{
        "-o",     "-s",  "-t",       "-mm",     "-clamp", "-blendu", "-blendv",
        "-boost", "-cc", "-imfchan", "-texres", "-type",  "-bm",     "-colorspace"};
    glm::vec3 offset(0);
    glm::vec3 scale(1);
    Wrap wrap = Wrap::Repeat;
    while (std::ranges::count(kOptions, words_.peekOnLine()) != 0) {
      const std::string_view option = words_.onLine();
      if (option == "-o") {
        offset = numbers(offset);
      } else if (option == "-s") {
        scale = numbers(scale);
      } else if (option == "-t" || option == "-mm") {
        numbers(glm::vec3(0));
      } else if (words_.onLine() == "on" && option == "-clamp") {
        wrap = Wrap::Clamp;
      }
    }
    const std::string_view name = words_.restOfLine();
    if (name.empty()) return std::nullopt;
    return SurfaceTexture{
        .name = std::string(name),
        .namedIn = file_.path,
        .placement = kFlipV * glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, offset.x, offset.y, 1),
        .wrapU = wrap,
        .wrapV = wrap};
  }

  const InputFile& file_;
  Words words_;
  bool hasDissolve_ = false;
  bool isMatte_ = false;
};

// Cuts after each ".mtl ", since a name may hold spaces itself.
std::vector<std::string_view> splitNames(std::string_view line) {
  constexpr std::string_view kEnding = ".mtl ";
  std::vector<std::string_view> names;
  const std::string lower = lowerCase(std::string(line));
  for (std::size_t start = 0; start < line.size();) {
    const std::size_t found = lower.find(kEnding, start);
    const std::size_t end = found == std::string::npos ? line.size() : found + kEnding.size() - 1;
    names.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(' ', end);
    if (start < line.size() && line[start] == '#') break;
  }
  return names;
}

}  // namespace

void MaterialLibrary::read(std::string_view names, const std::filesystem::path& obj,
                           ModelBuilder& builder) {
  const std::vector<std::string_view> several = splitNames(names);
  if (several.size() > 1 && builder.links().find(names, obj).file) {
    readFile(names, obj, builder);
    return;
  }
  for (const std::string_view name : several) readFile(name, obj, builder);
}

void MaterialLibrary::readFile(std::string_view name, const std::filesystem::path& obj,
                               ModelBuilder& builder) {
  constexpr std::string_view kKind = "material file";
  const auto path = builder.find(kKind, name, obj);
  isComplete_ &= path.has_value();
  if (!path) return;
  try {
    InputFile file(*path);
    convertFromUtf16(file);
    noteImages(file, builder.links());
    for (const Surface& surface : MtlReader(file).read()) surfaces_[surface.name] = surface;
  } catch (const Error& error) {
    builder.noteMissing(kKind, name, error.what());
    isComplete_ = false;
  }
}

const Surface* MaterialLibrary::find(std::string_view name, ModelBuilder& builder) const {
  if (const auto found = surfaces_.find(name); found != surfaces_.end())
    return isPlaceholder(found->second) ? nullptr : &found->second;
  const std::string lower = lowerCase(std::string(name));
  const bool meansNone = name.empty() || lower == "none" || lower == "(null)" || lower == "default";
  if (isComplete_ && !meansNone) builder.noteOmission(Omission::UndefinedMaterial);
  return nullptr;
}

}  // namespace goldrast
