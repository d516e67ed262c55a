#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace goldrast {

/// The regular file that the file `namedIn` means by `name`, which may have been written on another
/// machine. Never a device or a pipe.
std::optional<std::filesystem::path> findLinkedFile(std::string_view name,
                                                    const std::filesystem::path& namedIn);

}  // namespace goldrast
