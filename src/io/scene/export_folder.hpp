#pragma once

#include <span>

#include "io/write_file.hpp"

namespace goldrast {

/// Puts `files`, which are all in `folder`, in the place of any earlier export there. It throws
/// Error and changes nothing if that would lose one of `inputs`, an edit, or anybody else's file.
void replaceExport(const std::filesystem::path& folder, Files files,
                   std::span<const std::filesystem::path> inputs);

}  // namespace goldrast
