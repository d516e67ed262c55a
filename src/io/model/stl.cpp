// STL, binary and text.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <locale>

#include "io/model/formats.hpp"
#include "io/model/model_builder.hpp"
#include "io/words.hpp"

namespace goldrast::io {
namespace {

constexpr std::size_t kHeaderSize = 84;  // The last four bytes count the facets.
constexpr std::size_t kFacetSize = 50;

void addCorner(MeshArrays& mesh, glm::vec3 position, glm::vec3 normal) {
  mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
  mesh.positions.push_back(position);
  mesh.normals.push_back(normal);
}

std::size_t claimedFacets(std::string_view bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t count = 0;
  if (bytes.size() >= kHeaderSize) std::memcpy(&count, &bytes[kHeaderSize - 4], sizeof count);
  return count;
}

MeshArrays readBinary(const InputFile& file) {
  const std::size_t count = claimedFacets(file.bytes);
  const std::size_t needed = kHeaderSize + count * kFacetSize;
  if (file.bytes.size() < needed) {
    failIn(file.path,
           fmt::format("cut short: a binary STL of {} triangles needs {} bytes, but it has {}",
                       count, needed, file.bytes.size()));
  }
  if (file.bytes.size() >= needed + kFacetSize) {
    failIn(file.path, fmt::format("its header counts {} triangles, but it has room for {}", count,
                                  (file.bytes.size() - kHeaderSize) / kFacetSize));
  }
  MeshArrays mesh;
  for (std::size_t i = 0; i < count; ++i) {
    std::array<glm::vec3, 4> facet{};
    std::memcpy(facet.data(), &file.bytes[kHeaderSize + i * kFacetSize], sizeof facet);
    for (std::size_t corner = 1; corner <= 3; ++corner) addCorner(mesh, facet[corner], facet[0]);
  }
  return mesh;
}

bool isKeyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {},
                            [](char c) { return std::tolower(c, std::locale::classic()); });
}

MeshArrays readText(const InputFile& file) {
  Words words(file, file.text());
  MeshArrays mesh;
  glm::vec3 normal(0);
  std::size_t facetStart = 0;
  bool ended = false;
  for (std::string_view word = words.anywhere(); !word.empty(); word = words.anywhere()) {
    if (isKeyword(word, "vertex")) {
      addCorner(mesh, words.vectorOnLine(), normal);
      ended = false;
    } else if (isKeyword(word, "normal")) {
      normal = words.vectorOnLine();
    } else if (isKeyword(word, "endfacet")) {
      if (mesh.indices.size() != facetStart + 3) words.fail("expected three vertices in a facet");
      facetStart = mesh.indices.size();
      normal = glm::vec3(0);
    } else if (isKeyword(word, "solid") || isKeyword(word, "endsolid")) {
      ended = isKeyword(word, "endsolid");
      words.skipLine();  // The name may hold any words.
    }
  }
  if (!ended) words.failExpecting("endsolid", "");
  return mesh;
}

}  // namespace

void readStl(InputFile& file, ModelBuilder& builder) {
  // A binary header may start with "solid" too, so go by zero bytes and by the size.
  const std::string_view start = std::string_view(file.bytes).substr(0, 2 * kHeaderSize);
  const bool binary = start.find('\0') != std::string_view::npos ||
                      file.bytes.size() == kHeaderSize + claimedFacets(file.bytes) * kFacetSize;
  builder.placeAlone({binary ? readBinary(file) : readText(file)}, MissingNormals::Flat);
}

}  // namespace goldrast::io
