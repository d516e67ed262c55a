// Wavefront OBJ: positions, normals and faces.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "io/mesh_formats.hpp"
#include "io/polygons.hpp"
#include "io/words.hpp"

namespace goldrast {
namespace {

constexpr std::uint32_t kNoNormal = std::numeric_limits<std::uint32_t>::max();

// The `v` or `vn` lines, and the faces' references to them.
struct Attribute {
  std::string_view name;
  std::vector<glm::vec3> values{};
  std::vector<std::uint32_t> ofCorner{};
  // A face may come before its vertices, so the greatest reference is checked at the end.
  std::int64_t greatest = 0;
  const char* greatestAt = nullptr;

  void refer(const Words& words, std::string_view word) {
    std::int64_t number = words.number<std::int32_t>(word);
    if (number < 0) number += std::ssize(values) + 1;
    if (number < 1) words.fail(fmt::format("there is no {} {}; they count from 1", name, word));
    if (number > greatest) {
      greatest = number;
      greatestAt = word.data();
    }
    ofCorner.push_back(static_cast<std::uint32_t>(number - 1));
  }

  void checkReferences(const InputFile& file) const {
    if (greatest <= std::ssize(values)) return;
    file.failAt(greatestAt, fmt::format("a face uses {} {}, but the file has only {}", name,
                                        greatest, values.size()));
  }
};

class ObjReader {
 public:
  explicit ObjReader(const InputFile& file) : file_(file), words_(file, file.text()) {}

  MeshArrays read() {
    for (; !words_.atEnd(); words_.skipLine()) {
      const std::string_view keyword = words_.onLine();
      if (keyword == "v") positions_.values.push_back(words_.vectorOnLine());
      if (keyword == "vn") normals_.values.push_back(words_.vectorOnLine());
      if (keyword == "f") readFace();
      stopsInFace_ = keyword == "f" && words_.atEnd();
    }
    positions_.checkReferences(file_);
    normals_.checkReferences(file_);
    checkNotCutShort();
    return assemble();
  }

 private:
  void readFace() {
    std::uint32_t count = 0;
    std::uint32_t withNormals = 0;
    for (std::string_view word = words_.onLine(); !word.empty(); word = words_.onLine(), ++count) {
      // position[/texture[/normal]]
      const auto* const firstSlash = std::ranges::find(word, '/');
      const auto* const secondSlash =
          firstSlash == word.end() ? word.end() : std::find(firstSlash + 1, word.end(), '/');
      positions_.refer(words_, {word.begin(), firstSlash});
      if (word.end() - secondSlash > 1) {
        normals_.refer(words_, {secondSlash + 1, word.end()});
        ++withNormals;
      } else {
        normals_.ofCorner.push_back(kNoNormal);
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

  // OBJ numbers positions and normals separately. Most files pair them one to one.
  MeshArrays assemble() {
    const auto noNormal = [](std::uint32_t normal) { return normal == kNoNormal; };
    const bool hasNone = std::ranges::all_of(normals_.ofCorner, noNormal);
    const bool paired = hasNone || normals_.ofCorner == positions_.ofCorner;
    if (hasNone) normals_.values.clear();
    MeshArrays mesh = paired ? asListed() : vertexForEachCorner();
    triangulate(mesh, cornerCounts_, file_);
    if (!paired) weld(mesh);
    return mesh;
  }

  MeshArrays asListed() {
    normals_.values.resize(positions_.values.size(), glm::vec3(0));
    return {std::move(positions_.values), std::move(normals_.values),
            std::move(positions_.ofCorner)};
  }

  [[nodiscard]] MeshArrays vertexForEachCorner() const {
    MeshArrays mesh;
    for (const std::uint32_t i : positions_.ofCorner)
      mesh.positions.push_back(positions_.values[i]);
    for (const std::uint32_t i : normals_.ofCorner) {
      mesh.normals.push_back(i == kNoNormal ? glm::vec3(0) : normals_.values[i]);
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    return mesh;
  }

  const InputFile& file_;
  Words words_;
  Attribute positions_{"vertex"};
  Attribute normals_{"normal"};
  std::vector<std::uint32_t> cornerCounts_;
  bool stopsInFace_ = false;
};

}  // namespace

MeshArrays readObj(const InputFile& file) { return ObjReader(file).read(); }

}  // namespace goldrast
