#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "io/model/model_builder.hpp"

namespace goldrast::io {

/// The buffer that dequantize() adds.
inline constexpr const char* kFloatBufferName = "goldrast-floats.bin";

/// Assimp takes integer positions, normals and texture coordinates for floats. This points their
/// accessors at a new buffer of floats, and returns its bytes, which are empty if there are none.
/// `glbBuffer` stands for a buffer that has no URI.
std::string dequantize(nlohmann::json& document, std::string_view glbBuffer,
                       const std::filesystem::path& file, ModelBuilder& builder);

}  // namespace goldrast::io
