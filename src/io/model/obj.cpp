// Wavefront OBJ.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "io/model/formats.hpp"
#include "io/model/mtl.hpp"
#include "io/model/polygons.hpp"
#include "io/model/utf16.hpp"
#include "io/words.hpp"

namespace goldrast::io {
namespace {

constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

// The `v`, `vn` or `vt` lines, and the faces' references to them.
template <typename Value>
struct Attribute {
  std::string_view name;
  std::vector<Value> values{};
  std::vector<std::uint32_t> ofCorner{};  // It ends at the last corner that has one.
  // A face may come before its vertices, so the greatest reference is checked at the end.
  std::int64_t greatest = 0;
  const char* greatestAt = nullptr;

  void refer(const Words& words, std::string_view word, std::size_t corner) {
    std::int64_t number = words.number<std::int32_t>(word);
    if (number < 0) number += std::ssize(values) + 1;
    if (number < 1) words.fail(fmt::format("there is no {} {}; they count from 1", name, word));
    if (number > greatest) {
      greatest = number;
      greatestAt = word.data();
    }
    if (ofCorner.size() < corner) ofCorner.resize(corner, kAbsent);
    ofCorner.push_back(static_cast<std::uint32_t>(number - 1));
  }

  void checkReferences(const InputFile& file) const {
    if (greatest <= std::ssize(values)) return;
    file.failAt(greatestAt, fmt::format("a face uses {} {}, but the file has only {}", name,
                                        greatest, values.size()));
  }

  [[nodiscard]] bool isAt(std::size_t corner) const {
    return corner < ofCorner.size() && ofCorner[corner] != kAbsent;
  }

  [[nodiscard]] Value at(std::size_t corner) const {
    return isAt(corner) ? values[ofCorner[corner]] : Value(0);
  }

  // True if it is numbered as the positions are, or not used.
  [[nodiscard]] bool pairsWith(const std::vector<std::uint32_t>& positions) const {
    return ofCorner.empty() || ofCorner == positions;
  }
};

// A `usemtl` line.
struct Switch {
  std::string_view material;
  std::size_t firstFace;
};

// The faces that share a material, wherever they are in the file.
struct Group {
  const Surface* surface;
  std::vector<std::uint32_t> corners{};
  std::vector<std::uint32_t> cornerCounts{};
};

class ObjReader {
 public:
  ObjReader(const InputFile& file, ModelBuilder& builder)
      : file_(file), builder_(builder), words_(file, file.text()) {}

  void read() {
    for (; !words_.atEnd(); words_.skipLine()) {
      const std::string_view keyword = words_.onLine();
      readLine(keyword);
      stopsInFace_ = keyword == "f" && words_.atEnd();
    }
    // Some exporters number texture coordinates that they never write.
    if (texcoords_.values.empty()) texcoords_ = {};
    positions_.checkReferences(file_);
    normals_.checkReferences(file_);
    texcoords_.checkReferences(file_);
    checkNotCutShort();
    decodeColors();
    builder_.place(builder_.makeParts(assemble()));
  }

 private:
  void readLine(std::string_view keyword) {
    if (keyword == "v") {
      readPosition();
    } else if (keyword == "f") {
      readFace();
    } else if (keyword == "vn") {
      normals_.values.push_back(words_.vectorOnLine());
    } else if (keyword == "vt") {
      const auto u = words_.number<float>(words_.onLine());
      const std::string_view v = words_.onLine();
      texcoords_.values.emplace_back(u, v.empty() ? 0 : words_.number<float>(v));
    } else if (keyword == "usemtl") {
      switches_.push_back({words_.restOfLine(), cornerCounts_.size()});
    } else if (keyword == "mtllib") {
      const std::string_view names = words_.restOfLine();
      if (libraryLines_.insert(names).second) library_.read(names, file_.path, builder_);
    } else if (keyword == "p") {
      builder_.noteOmission(Omission::Points);
    } else if (keyword == "l") {
      builder_.noteOmission(Omission::Lines);
    } else if (keyword == "curv" || keyword == "surf") {
      builder_.noteOmission(Omission::Curves);
    }
  }

  void readPosition() {
    positions_.values.push_back(words_.vectorOnLine());
    const std::string_view red = words_.onLine();
    if (red.empty()) return;
    const std::string_view green = words_.onLine();
    const std::string_view blue = words_.onLine();
    if (blue.empty()) return;  // A fourth number alone is a weight.
    colors_.resize(positions_.values.size());
    colors_.back() = {words_.number<float>(red), words_.number<float>(green),
                      words_.number<float>(blue)};
  }

  void readFace() {
    std::uint32_t count = 0;
    std::uint32_t withNormals = 0;
    for (std::string_view word = words_.onLine(); !word.empty(); word = words_.onLine(), ++count) {
      // position[/texture[/normal]]
      const auto* const firstSlash = std::ranges::find(word, '/');
      const auto* const afterFirst = firstSlash == word.end() ? word.end() : firstSlash + 1;
      const auto* const secondSlash = std::find(afterFirst, word.end(), '/');
      const std::size_t corner = positions_.ofCorner.size();
      positions_.refer(words_, {word.begin(), firstSlash}, corner);
      const std::string_view texcoord(afterFirst, secondSlash);
      const bool meansNone =
          texcoord.empty() || texcoord == "0" || (texcoord[0] == '-' && texcoords_.values.empty());
      if (!meansNone) texcoords_.refer(words_, texcoord, corner);
      if (word.end() - secondSlash > 1) {
        normals_.refer(words_, {secondSlash + 1, word.end()}, corner);
        ++withNormals;
      }
    }
    if (count < 3) words_.failExpecting("three or more corners in a face", "");
    if (withNormals != 0 && withNormals != count) {
      words_.failExpecting("a normal at every corner of the face or at none", "");
    }
    cornerCounts_.push_back(count);
  }

  // OBJ has no end marker, so a cut that leaves a valid face shows only in the unused vertices.
  void checkNotCutShort() const {
    if (!stopsInFace_) return;
    std::vector<bool> used(positions_.values.size());
    for (const std::uint32_t position : positions_.ofCorner) used[position] = true;
    const auto unused = static_cast<std::size_t>(std::count(used.begin(), used.end(), false));
    if (unused < std::max<std::size_t>(4, used.size() / 20)) return;
    words_.fail(
        fmt::format("the file looks cut short: it stops in the middle of a line, with {} "
                    "vertices unused; if it is whole, end the last line",
                    unused));
  }

  // Most programs write 0 to 1, and some 0 to 255.
  void decodeColors() {
    if (colors_.empty()) return;
    colors_.resize(positions_.values.size());
    const bool areCodes = std::ranges::any_of(colors_, [](const auto& color) {
      return color && std::max({color->r, color->g, color->b}) >= 2;
    });
    for (const auto& color : colors_)
      linearColors_.push_back(color ? decodeVertexColor(*color, areCodes ? 255 : 1) : glm::vec3(1));
  }

  std::vector<MeshPiece> assemble() {
    const std::vector<const Surface*> surfaces = surfacesOfSwitches();
    std::vector<MeshPiece> pieces;
    // OBJ numbers each attribute separately. Most files pair them one to one.
    const bool paired =
        normals_.pairsWith(positions_.ofCorner) && texcoords_.pairsWith(positions_.ofCorner);
    if (paired && std::ranges::count(surfaces, surfaces.back()) == std::ssize(surfaces)) {
      pieces.push_back({asListed(), surfaces.back()});
    } else {
      for (const Group& group : groupFaces(surfaces))
        pieces.push_back({arraysOf(group), group.surface});
    }
    return pieces;
  }

  // Drops the switches that no face follows, except the last of a file with no faces.
  std::vector<const Surface*> surfacesOfSwitches() {
    std::vector<Switch> used;
    for (const Switch& next : switches_) {
      if (!used.empty() && next.firstFace == cornerCounts_.size()) break;
      if (!used.empty() && used.back().firstFace == next.firstFace) used.pop_back();
      used.push_back(next);
    }
    switches_ = std::move(used);
    std::vector<const Surface*> surfaces;
    surfaces.reserve(switches_.size());
    for (const Switch& each : switches_) surfaces.push_back(library_.find(each.material, builder_));
    return surfaces;
  }

  [[nodiscard]] std::vector<Group> groupFaces(std::span<const Surface* const> surfaces) const {
    std::vector<Group> groups;
    std::map<const Surface*, std::size_t> groupOf;
    std::uint32_t corner = 0;
    for (std::size_t i = 0; i < switches_.size(); ++i) {
      const auto [place, isNew] = groupOf.try_emplace(surfaces[i], groups.size());
      if (isNew) groups.push_back({surfaces[i]});
      Group& group = groups[place->second];
      const std::size_t end =
          i + 1 < switches_.size() ? switches_[i + 1].firstFace : cornerCounts_.size();
      for (std::size_t face = switches_[i].firstFace; face < end; ++face) {
        group.cornerCounts.push_back(cornerCounts_[face]);
        for (std::uint32_t left = cornerCounts_[face]; left > 0; --left)
          group.corners.push_back(corner++);
      }
    }
    return groups;
  }

  MeshArrays asListed() {
    const std::size_t count = positions_.values.size();
    if (normals_.ofCorner.empty()) normals_.values.clear();
    normals_.values.resize(count, glm::vec3(0));
    texcoords_.values.resize(texcoords_.ofCorner.empty() ? 0 : count, glm::vec2(0));
    MeshArrays mesh{std::move(positions_.values), std::move(normals_.values),
                    std::move(positions_.ofCorner), std::move(texcoords_.values),
                    std::move(linearColors_)};
    triangulate(mesh, cornerCounts_, file_);
    return mesh;
  }

  [[nodiscard]] MeshArrays arraysOf(const Group& group) const {
    const bool hasTexcoords =
        std::ranges::any_of(group.corners, [&](std::uint32_t i) { return texcoords_.isAt(i); });
    MeshArrays mesh;
    mesh.reserve(group.corners.size(), group.corners.size());
    for (const std::uint32_t corner : group.corners) {
      mesh.positions.push_back(positions_.at(corner));
      mesh.normals.push_back(normals_.at(corner));
      if (hasTexcoords) mesh.texcoords.push_back(texcoords_.at(corner));
      if (!linearColors_.empty()) mesh.colors.push_back(linearColors_[positions_.ofCorner[corner]]);
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    triangulate(mesh, group.cornerCounts, file_);
    weld(mesh);
    return mesh;
  }

  const InputFile& file_;
  ModelBuilder& builder_;
  Words words_;
  Attribute<glm::vec3> positions_{"vertex"};
  Attribute<glm::vec3> normals_{"normal"};
  Attribute<glm::vec2> texcoords_{"texture coordinate"};
  std::vector<std::optional<glm::vec3>> colors_;  // As stored.
  std::vector<glm::vec3> linearColors_;
  std::vector<std::uint32_t> cornerCounts_;
  std::vector<Switch> switches_{{"", 0}};
  std::set<std::string_view> libraryLines_;
  MaterialLibrary library_;
  bool stopsInFace_ = false;
};

}  // namespace

void readObj(InputFile& file, ModelBuilder& builder) {
  convertFromUtf16(file);
  ObjReader(file, builder).read();
}

}  // namespace goldrast::io
