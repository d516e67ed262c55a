// A file gets its name only once it is whole, so a failure or a signal leaves the older one.
#include "io/write_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "goldrast/files.hpp"
#include "io/file.hpp"

namespace goldrast::io {

namespace fs = std::filesystem;

namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

class OutputFile {
 public:
  OutputFile(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666)) {}
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() {
    if (isOpen()) close(descriptor_);
  }

  [[nodiscard]] bool isOpen() const { return descriptor_ >= 0; }

  /// So that replacing a private file does not publish it.
  void takeModeOf(const fs::path& older) const {
    if (struct stat status{}; stat(older.c_str(), &status) == 0)
      fchmod(descriptor_, status.st_mode & 0777U);
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      require(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }

  [[nodiscard]] bool linkAs(const fs::path& name) const {
    return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor_).c_str(), AT_FDCWD,
                  name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  /// A network file system may report a full disk only now.
  void finish() { require(close(std::exchange(descriptor_, -1)) == 0); }

 private:
  int descriptor_;
};

void writeNamed(const fs::path& file, int flags, const fs::path& target, std::string_view bytes) {
  OutputFile output(file, flags);
  require(output.isOpen());
  if (file != target) output.takeModeOf(target);
  output.write(bytes);
  output.finish();
}

// A file with no name vanishes even if the process is killed. NFS has none, and then this is false.
bool writeNameless(const fs::path& name, const fs::path& older, const fs::path& temporary,
                   std::string_view bytes) {
  const OutputFile output(name.parent_path(), O_TMPFILE);
  if (!output.isOpen()) return false;
  output.takeModeOf(older);
  output.write(bytes);
  if (output.linkAs(name)) return true;
  if (!output.linkAs(temporary)) return false;  // A link cannot replace a file.
  fs::rename(temporary, name);
  return true;
}

// The file takes the place of `older`, now or later, and so its permissions.
void writeWhole(const fs::path& name, const fs::path& older, std::string_view bytes) {
  // Renaming would not ask whether the older file is read-only.
  require(faccessat(AT_FDCWD, older.c_str(), W_OK, AT_EACCESS) == 0 || errno == ENOENT);
  const fs::path temporary =
      name.parent_path() / fmt::format(".goldrast-{:08x}.tmp", std::random_device()());
  try {
    if (writeNameless(name, older, temporary, bytes)) return;
    writeNamed(temporary, O_CREAT | O_EXCL, older, bytes);
    fs::rename(temporary, name);
  } catch (const std::system_error&) {
    unlink(temporary.c_str());
    throw;
  }
}

// Makes the file's folder, calls `write` with where the file really is, and names it in any error.
template <typename Write>
void atTarget(const fs::path& file, const Write& write) {
  std::error_code error;
  // Resolving links means that the file behind a link is replaced, and the link stays.
  const fs::path target = fs::weakly_canonical(fs::absolute(file), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) failIn(file, "cannot make its folder: " + error.message());
  try {
    write(target);
  } catch (const std::system_error& failure) {
    failIn(file, "cannot write it: " + failure.code().message());
  }
}

}  // namespace

void refuseToReplace(const fs::path& file, std::span<const fs::path> inputs) {
  std::error_code missing;
  const fs::path target = fs::weakly_canonical(fs::absolute(file), missing);
  for (const fs::path& input : inputs) {
    if (fs::equivalent(target, input, missing)) failIn(file, "will not write over an input");
  }
}

void writeAllOrNone(const Files& files) {
  std::vector<fs::path> staged;
  try {
    for (const auto& file : files) {
      atTarget(file.first, [&](const fs::path& target) {
        writeWhole(staged.emplace_back(target.native() + ".goldrast-new"), target, file.second);
      });
    }
  } catch (const Error&) {
    for (const fs::path& name : staged) unlink(name.c_str());
    throw;
  }
  for (std::size_t i = 0; i < files.size(); ++i)
    atTarget(files[i].first, [&](const fs::path& target) { fs::rename(staged[i], target); });
}

}  // namespace goldrast::io

namespace goldrast {

using namespace io;

void writeFile(const fs::path& file, std::string_view bytes, std::span<const fs::path> inputs) {
  refuseToReplace(file, inputs);
  atTarget(file, [&](const fs::path& target) {
    if (std::error_code missing; fs::is_other(fs::status(target, missing))) {
      writeNamed(target, 0, target, bytes);  // A pipe or a device must not be renamed away.
    } else {
      writeWhole(target, target, bytes);
    }
  });
}

}  // namespace goldrast
