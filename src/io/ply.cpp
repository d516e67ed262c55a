// Stanford PLY, text and binary: positions, normals and faces.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "io/mesh_formats.hpp"
#include "io/polygons.hpp"
#include "io/words.hpp"

namespace goldrast {
namespace {

template <typename T>
double decode(const char* bytes, std::endian order) {
  std::array<char, sizeof(T)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (order != std::endian::native) std::ranges::reverse(copy);
  return std::bit_cast<T>(copy);
}

struct Type {
  std::string_view name, sizedName;
  std::size_t size;
  double (*decode)(const char*, std::endian);
};

constexpr std::array<Type, 8> kTypes{{{"char", "int8", 1, decode<std::int8_t>},
                                      {"uchar", "uint8", 1, decode<std::uint8_t>},
                                      {"short", "int16", 2, decode<std::int16_t>},
                                      {"ushort", "uint16", 2, decode<std::uint16_t>},
                                      {"int", "int32", 4, decode<std::int32_t>},
                                      {"uint", "uint32", 4, decode<std::uint32_t>},
                                      {"float", "float32", 4, decode<float>},
                                      {"double", "float64", 8, decode<double>}}};

struct Property {
  std::string_view name;
  const Type* type;
  const Type* countType;  // Null unless it is a list.
};

struct Element {
  std::string_view name;
  std::uint32_t count;
  std::vector<Property> properties;
};

class PlyReader {
 public:
  explicit PlyReader(const InputFile& file) : file_(file), words_(file, file.text()) {}

  MeshArrays read() {
    readHeader();
    for (const Element& element : elements_) {
      if (element.name == "vertex") vertexCount_ += element.count;
    }
    for (const Element& element : elements_) {
      element_ = &element;
      if (element.properties.empty()) continue;
      if (element.name == "vertex") {
        readVertices(element);
      } else {
        readOthers(element);
      }
    }
    if (mesh_.positions.size() != vertexCount_)
      failIn(file_.path, "its vertices have no properties");
    triangulate(mesh_, cornerCounts_, file_);
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] const Type* typeNamed(std::string_view word) const {
    const auto* const type = std::ranges::find_if(
        kTypes, [&](const Type& known) { return word == known.name || word == known.sizedName; });
    if (type == kTypes.end()) words_.failExpecting("a PLY type such as float", word);
    return type;
  }

  void readFormat() {
    const std::string_view format = words_.onLine();
    if (format == "binary_little_endian") {
      byteOrder_ = std::endian::little;
    } else if (format == "binary_big_endian") {
      byteOrder_ = std::endian::big;
    } else if (format != "ascii") {
      words_.failExpecting("ascii, binary_little_endian or binary_big_endian", format);
    }
  }

  void readProperty() {
    if (elements_.empty()) words_.fail("expected an element before its properties");
    const std::string_view first = words_.onLine();
    const Type* const countType = first == "list" ? typeNamed(words_.onLine()) : nullptr;
    const Type* const type = typeNamed(countType != nullptr ? words_.onLine() : first);
    elements_.back().properties.push_back({words_.onLine(), type, countType});
  }

  void readHeader() {
    std::string_view word = words_.anywhere();
    if (word != "ply" && word != "PLY") words_.failExpecting("ply", word);
    for (; word != "end_header"; word = words_.anywhere()) {
      if (word.empty()) words_.failExpecting("end_header", word);
      if (word == "format") readFormat();
      if (word == "property") readProperty();
      if (word == "element") {
        const std::string_view name = words_.onLine();
        elements_.push_back({name, words_.number<std::uint32_t>(words_.onLine()), {}});
      }
      words_.skipLine();
    }
    // Binary data starts after exactly one line end, even if its first byte looks like another.
    words_.skipLine();
    binary_ = {words_.position(), file_.bytes.data() + file_.bytes.size()};
  }

  [[noreturn]] void fail(std::string_view problem) const {
    const std::string message =
        fmt::format("{} {} of {}: {}", element_->name, item_, element_->count, problem);
    if (byteOrder_) failIn(file_.path, message);
    words_.fail(message);
  }

  double value(const Type& type) {
    if (!byteOrder_) return words_.number<double>(words_.anywhere());
    if (binary_.size() < type.size) fail("the file is cut short");
    const double result = type.decode(binary_.data(), *byteOrder_);
    binary_.remove_prefix(type.size);
    return result;
  }

  std::uint32_t wholeBelow(const Type& type, double limit, std::string_view what) {
    const double number = value(type);
    if (number >= 0 && number < limit && number == std::trunc(number)) {
      return static_cast<std::uint32_t>(number);
    }
    fail(fmt::format("expected {} below {}, but got {}", what, limit, number));
  }

  std::uint32_t listLength(const Property& property) {
    return property.countType == nullptr ? 1 : wholeBelow(*property.countType, 0x1p32, "a length");
  }

  void skip(const Property& property) {
    for (std::uint32_t left = listLength(property); left > 0; --left) value(*property.type);
  }

  void readVertices(const Element& element) {
    constexpr std::array<std::string_view, 6> kFields{"x", "y", "z", "nx", "ny", "nz"};
    std::vector<std::size_t> fieldOf;
    for (const Property& property : element.properties) {
      const auto* const field =
          property.countType == nullptr ? std::ranges::find(kFields, property.name) : kFields.end();
      fieldOf.push_back(static_cast<std::size_t>(field - kFields.begin()));
    }
    if (std::ranges::count_if(fieldOf, [](std::size_t field) { return field < 3; }) != 3) {
      file_.failAt(element.name.data(), "expected the properties x, y and z in the vertices");
    }
    for (item_ = 0; item_ < element.count; ++item_) {
      std::array<float, kFields.size()> fields{};
      for (std::size_t i = 0; i < fieldOf.size(); ++i) {
        if (fieldOf[i] == kFields.size()) {
          skip(element.properties[i]);
        } else {
          fields[fieldOf[i]] = static_cast<float>(value(*element.properties[i].type));
        }
      }
      mesh_.positions.emplace_back(fields[0], fields[1], fields[2]);
      mesh_.normals.emplace_back(fields[3], fields[4], fields[5]);
    }
  }

  void readOthers(const Element& element) {
    for (item_ = 0; item_ < element.count; ++item_) {
      for (const Property& property : element.properties) {
        const bool corners = property.name == "vertex_indices" || property.name == "vertex_index";
        if (element.name == "face" && corners) {
          readFace(property);
        } else {
          skip(property);
        }
      }
    }
  }

  void readFace(const Property& property) {
    const std::uint32_t count = listLength(property);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t vertex =
          wholeBelow(*property.type, static_cast<double>(vertexCount_), "a vertex number");
      if (count >= 3) mesh_.indices.push_back(vertex);
    }
    if (count >= 3) cornerCounts_.push_back(count);
  }

  const InputFile& file_;
  Words words_;
  std::optional<std::endian> byteOrder_;  // Unset for text.
  std::string_view binary_;
  std::vector<Element> elements_;
  const Element* element_ = nullptr;
  std::uint32_t item_ = 0;
  std::size_t vertexCount_ = 0;
  MeshArrays mesh_;
  std::vector<std::uint32_t> cornerCounts_;
};

}  // namespace

MeshArrays readPly(const InputFile& file) { return PlyReader(file).read(); }

}  // namespace goldrast
