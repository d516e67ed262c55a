#pragma once

#include <memory>

#include "io/child_process.hpp"

namespace goldrast {

/// While one lives, the models that its thread loads share the process that runs Assimp. Starting
/// that takes several times as long as reading a small model.
class ReaderScope {
 public:
  ReaderScope();
  ReaderScope(const ReaderScope&) = delete;
  ReaderScope& operator=(const ReaderScope&) = delete;
  ~ReaderScope();

  /// The reader that is waiting, or a new one. Throws std::system_error if it cannot be started.
  std::unique_ptr<ChildProcess> take();

  /// For a reader that has answered in full.
  void keep(std::unique_ptr<ChildProcess> reader);

 private:
  ReaderScope* outermost_;
  std::unique_ptr<ChildProcess> waiting_;  // Only in the outermost.
};

/// The executable that is built from io/assimp.
std::string_view assimpReaderProgram();

}  // namespace goldrast
