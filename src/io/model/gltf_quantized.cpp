#include "io/model/gltf_quantized.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "io/file.hpp"
#include "io/model/assimp.hpp"
#include "io/model/gltf_number.hpp"

namespace goldrast {
namespace {

using Document = nlohmann::json;

constexpr int kFloatCode = 5126;

struct IntegerType {
  std::size_t code;
  std::size_t size;
  float (*decode)(const char* bytes, bool normalized);
};

template <typename T>
float decode(const char* bytes, bool normalized) {
  T integer{};
  std::memcpy(&integer, bytes, sizeof integer);
  const auto value = static_cast<float>(integer);
  return normalized ? std::max(value / std::numeric_limits<T>::max(), -1.0F) : value;
}

constexpr std::array<IntegerType, 4> kIntegerTypes{{{5120, 1, decode<std::int8_t>},
                                                    {5121, 1, decode<std::uint8_t>},
                                                    {5122, 2, decode<std::int16_t>},
                                                    {5123, 2, decode<std::uint16_t>}}};

std::string fromBase64(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  unsigned count = 0;
  for (const char c : text) {
    const std::size_t digit = kDigits.find(c);
    if (digit == std::string_view::npos) break;
    bits = bits << 6U | digit;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::set<std::size_t> accessorsOfVertices(const Document& document) {
  std::set<std::size_t> accessors;
  for (const Document& mesh : document.value("meshes", Document())) {
    for (const Document& primitive : mesh.at("primitives")) {
      for (const auto& [name, index] : primitive.at("attributes").items()) {
        if (name == "POSITION" || name == "NORMAL" || name.starts_with("TEXCOORD_"))
          accessors.insert(wholeNumber(index));
      }
    }
  }
  return accessors;
}

class Dequantizer {
 public:
  Dequantizer(Document& document, std::string_view glbBuffer, const std::filesystem::path& file,
              ModelBuilder& builder)
      : document_(document), glbBuffer_(glbBuffer), file_(file), builder_(builder) {}

  std::string run() {
    for (const std::size_t index : accessorsOfVertices(document_)) {
      Document& accessor = document_.at("accessors").at(index);
      if (accessor.at("componentType") == kFloatCode) continue;
      const std::size_t start = floats_.size();
      appendFloats(accessor, index);
      accessor["bufferView"] = document_.at("bufferViews").size();
      accessor["componentType"] = kFloatCode;
      accessor["byteOffset"] = 0;
      document_["bufferViews"].push_back({{"buffer", document_.at("buffers").size()},
                                          {"byteOffset", start},
                                          {"byteLength", floats_.size() - start}});
    }
    if (!floats_.empty())
      document_["buffers"].push_back({{"uri", kFloatBufferName}, {"byteLength", floats_.size()}});
    return std::move(floats_);
  }

 private:
  void appendFloats(const Document& accessor, std::size_t index) {
    const auto* const type = std::ranges::find(
        kIntegerTypes, wholeNumber(accessor.at("componentType")), &IntegerType::code);
    if (type == kIntegerTypes.end() || accessor.contains("sparse") ||
        !accessor.contains("bufferView")) {
      failIn(file_, fmt::format("accessor {} is quantized in a way that is not supported; export "
                                "it with floats",
                                index));
    }
    const Document& view = document_.at("bufferViews").at(wholeNumber(accessor.at("bufferView")));
    const std::string_view bytes = bufferAt(wholeNumber(view.at("buffer")));
    const std::size_t size = type->size * (accessor.at("type") == "VEC2" ? 2 : 3);
    const std::size_t stride = std::max(wholeNumber(view, "byteStride", 0), size);
    const std::size_t count = wholeNumber(accessor.at("count"));
    const std::size_t viewStart = wholeNumber(view, "byteOffset", 0);
    const std::size_t viewEnd = viewStart + wholeNumber(view.at("byteLength"));
    const std::size_t first = viewStart + wholeNumber(accessor, "byteOffset", 0);
    if (count == 0 || first + (count - 1) * stride + size > std::min(viewEnd, bytes.size()))
      failIn(file_, fmt::format("accessor {} does not fit its buffer; is it cut short?", index));
    const bool normalized = accessor.value("normalized", false);
    for (std::size_t element = 0; element < count; ++element) {
      for (std::size_t offset = 0; offset < size; offset += type->size) {
        const float value = type->decode(&bytes[first + element * stride + offset], normalized);
        floats_.append(reinterpret_cast<const char*>(&value), sizeof value);
      }
    }
  }

  std::string_view bufferAt(std::size_t index) {
    const Document& buffer = document_.at("buffers").at(index);
    if (!buffer.contains("uri")) return glbBuffer_;
    const auto [known, isNew] = buffers_.try_emplace(index);
    if (isNew) known->second = bytesAt(buffer.at("uri").get_ref<const std::string&>());
    return known->second;
  }

  std::string bytesAt(std::string_view uri) {
    if (uri.starts_with("data:")) return fromBase64(uri.substr(uri.find(',') + 1));
    std::optional<std::string> bytes = readBuffer(uri, builder_.links());
    if (!bytes) failIn(file_, fmt::format("cannot find its buffer {}", inQuotes(uri)));
    return std::move(*bytes);
  }

  Document& document_;
  std::string_view glbBuffer_;
  const std::filesystem::path& file_;
  ModelBuilder& builder_;
  std::map<std::size_t, std::string> buffers_;
  std::string floats_;
};

}  // namespace

std::string dequantize(Document& document, std::string_view glbBuffer,
                       const std::filesystem::path& file, ModelBuilder& builder) {
  return Dequantizer(document, glbBuffer, file, builder).run();
}

}  // namespace goldrast
