#pragma once

#include "io/file.hpp"

namespace goldrast::io {

/// Rewrites a text file as UTF-8 if it starts with a UTF-16 byte-order mark.
void convertFromUtf16(InputFile& file);

}  // namespace goldrast::io
