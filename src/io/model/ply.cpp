// Stanford PLY, text and binary.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>

#include "io/model/formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/model/polygons.hpp"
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
  float white = 1;  // As a colour channel.
};

constexpr std::array<Type, 8> kTypes{{{"char", "int8", 1, decode<std::int8_t>, 127},
                                      {"uchar", "uint8", 1, decode<std::uint8_t>, 255},
                                      {"short", "int16", 2, decode<std::int16_t>, 255},
                                      {"ushort", "uint16", 2, decode<std::uint16_t>, 65535},
                                      {"int", "int32", 4, decode<std::int32_t>, 255},
                                      {"uint", "uint32", 4, decode<std::uint32_t>, 255},
                                      {"float", "float32", 4, decode<float>},
                                      {"double", "float64", 8, decode<double>}}};

// The single numbers of a vertex or a face that are used.
enum Field : std::size_t { X, Y, Z, NormalX, NormalY, NormalZ, Red, Green, Blue, U, V, Unused };

using Fields = std::array<float, Unused>;

Field fieldNamed(std::string_view name) {
  static const std::map<std::string_view, Field> fields{{"x", X},
                                                        {"y", Y},
                                                        {"z", Z},
                                                        {"nx", NormalX},
                                                        {"ny", NormalY},
                                                        {"nz", NormalZ},
                                                        {"red", Red},
                                                        {"green", Green},
                                                        {"blue", Blue},
                                                        {"r", Red},
                                                        {"g", Green},
                                                        {"b", Blue},
                                                        {"diffuse_red", Red},
                                                        {"diffuse_green", Green},
                                                        {"diffuse_blue", Blue},
                                                        {"s", U},
                                                        {"t", V},
                                                        {"u", U},
                                                        {"v", V},
                                                        {"texture_u", U},
                                                        {"texture_v", V},
                                                        {"texture_s", U},
                                                        {"texture_t", V}};
  const auto found = fields.find(name);
  return found == fields.end() ? Unused : found->second;
}

struct Property {
  std::string_view name;
  const Type* type;
  const Type* countType;  // Null unless it is a list.
  Field field = countType == nullptr ? fieldNamed(name) : Unused;
};

struct Element {
  std::string_view name;
  std::uint32_t count;
  std::vector<Property> properties;

  [[nodiscard]] bool has(std::initializer_list<Field> fields) const {
    return std::ranges::all_of(fields, [&](Field field) {
      return std::ranges::find(properties, field, &Property::field) != properties.end();
    });
  }

  // Unset if it has no colour.
  [[nodiscard]] std::optional<float> white() const {
    if (!has({Red, Green, Blue})) return std::nullopt;
    return std::ranges::find(properties, Red, &Property::field)->type->white;
  }
};

glm::vec3 colorOf(const Fields& fields, float white) {
  return decodeVertexColor({fields[Red], fields[Green], fields[Blue]}, white);
}

class PlyReader {
 public:
  PlyReader(const InputFile& file, ModelBuilder& builder)
      : file_(file), builder_(builder), words_(file, file.text()) {}

  void read() {
    readHeader();
    for (const Element& element : elements_) {
      if (element.name == "vertex") vertexCount_ += element.count;
    }
    for (const Element& element : elements_) {
      element_ = &element;
      if (element.properties.empty()) continue;
      if (element.name == "vertex") {
        readVertices(element);
      } else if (element.name == "face") {
        readFaces(element);
      } else {
        skipAll(element);
      }
    }
    if (mesh_.positions.size() != vertexCount_)
      failIn(file_.path, "its vertices have no properties");
    assemble();
  }

 private:
  void assemble() {
    const bool cornersDiffer = !cornerColors_.empty() || !cornerTexcoords_.empty();
    if (cornersDiffer) unweld(mesh_);
    if (!cornerColors_.empty() && mesh_.colors.empty()) mesh_.colors = std::move(cornerColors_);
    if (!cornerTexcoords_.empty()) mesh_.texcoords = std::move(cornerTexcoords_);
    // A file may have several lists of faces, of which only some have these.
    if (!mesh_.colors.empty()) mesh_.colors.resize(mesh_.positions.size(), glm::vec3(1));
    if (!mesh_.texcoords.empty()) mesh_.texcoords.resize(mesh_.positions.size(), glm::vec2(0));
    triangulate(mesh_, cornerCounts_, file_);
    if (cornersDiffer) weld(mesh_);

    if (textures_.size() > 1) builder_.noteOmission(Omission::SeveralTextures);
    Surface textured;
    if (textures_.size() == 1) textured.texture = {std::string(textures_[0]), file_.path};
    builder_.placeAlone({std::move(mesh_), textured.texture ? &textured : nullptr});
  }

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
      if (word == "comment" && words_.onLine() == "TextureFile")
        builder_.links().noteName(textures_.emplace_back(words_.restOfLine()), file_.path);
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

  void readField(const Property& property, Fields& fields) {
    if (property.field == Unused) {
      skip(property);
    } else {
      fields[property.field] = static_cast<float>(value(*property.type));
    }
  }

  void readVertices(const Element& element) {
    if (!element.has({X, Y, Z}))
      file_.failAt(element.name.data(), "expected the properties x, y and z in the vertices");
    const std::optional<float> white = element.white();
    const bool hasTexcoords = element.has({U, V});
    if (!mesh_.positions.empty())
      file_.failAt(element.name.data(), "expected one list of vertices");
    for (item_ = 0; item_ < element.count; ++item_) {
      Fields fields{};
      for (const Property& property : element.properties) readField(property, fields);
      mesh_.positions.emplace_back(fields[X], fields[Y], fields[Z]);
      mesh_.normals.emplace_back(fields[NormalX], fields[NormalY], fields[NormalZ]);
      if (white) mesh_.colors.push_back(colorOf(fields, *white));
      if (hasTexcoords) mesh_.texcoords.emplace_back(fields[U], fields[V]);
    }
  }

  void skipAll(const Element& element) {
    if (element.name == "edge" && element.count != 0) builder_.noteOmission(Omission::Lines);
    for (item_ = 0; item_ < element.count; ++item_) {
      for (const Property& property : element.properties) skip(property);
    }
  }

  void readFaces(const Element& element) {
    const std::optional<float> white = element.white();
    for (item_ = 0; item_ < element.count; ++item_) {
      Fields fields{};
      for (const Property& property : element.properties) {
        if (property.name == "vertex_indices" || property.name == "vertex_index") {
          readCorners(property);
        } else if (property.name == "texcoord") {
          readCornerTexcoords(property);
        } else {
          readField(property, fields);
        }
      }
      if (white) cornerColors_.resize(mesh_.indices.size(), colorOf(fields, *white));
      // A face may list none.
      if (!cornerTexcoords_.empty()) cornerTexcoords_.resize(mesh_.indices.size(), glm::vec2(0));
      cornersBefore_ = mesh_.indices.size();
    }
  }

  void readCorners(const Property& property) {
    const std::uint32_t count = listLength(property);
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t vertex =
          wholeBelow(*property.type, static_cast<double>(vertexCount_), "a vertex number");
      if (count >= 3) mesh_.indices.push_back(vertex);
    }
    if (count >= 3) {
      cornerCounts_.push_back(count);
    } else if (count != 0) {
      builder_.noteOmission(count == 1 ? Omission::Points : Omission::Lines);
    }
  }

  void readCornerTexcoords(const Property& property) {
    const std::uint32_t count = listLength(property);
    if (count % 2 != 0) fail("expected texture coordinates in pairs");
    if (count != 0) cornerTexcoords_.resize(cornersBefore_, glm::vec2(0));
    for (std::uint32_t i = 0; i < count; i += 2) {
      const double u = value(*property.type);
      cornerTexcoords_.emplace_back(u, value(*property.type));
    }
  }

  const InputFile& file_;
  ModelBuilder& builder_;
  Words words_;
  std::optional<std::endian> byteOrder_;  // Unset for text.
  std::string_view binary_;
  std::vector<Element> elements_;
  const Element* element_ = nullptr;
  std::uint32_t item_ = 0;
  std::size_t vertexCount_ = 0;
  MeshArrays mesh_;
  std::vector<std::uint32_t> cornerCounts_;
  std::size_t cornersBefore_ = 0;  // Those of the faces before this one.
  std::vector<glm::vec3> cornerColors_;
  std::vector<glm::vec2> cornerTexcoords_;
  std::vector<std::string_view> textures_;
};

}  // namespace

void readPly(InputFile& file, ModelBuilder& builder) { PlyReader(file, builder).read(); }

}  // namespace goldrast
