#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace goldrast::io {

/// Each with its bytes.
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

/// As writeFile does, but it replaces none until all are written.
void writeAllOrNone(const Files& files);

}  // namespace goldrast::io
