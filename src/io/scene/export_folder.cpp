// An export keeps a record of what it wrote, so that the next one knows what is its to replace.
#include "io/scene/export_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <isa-l/crc64.h>
#include <sys/file.h>

#include <fstream>
#include <map>
#include <optional>

#include "io/descriptor.hpp"
#include "io/file.hpp"

namespace goldrast::io {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kRecordName = ".goldrast-export";
constexpr std::string_view kHeading = "# What goldrast export wrote here: name, size and CRC-64.";
constexpr std::string_view kAdvice = "move or delete it, or pick another folder";

/// By the file's name.
using Fingerprints = std::map<std::string, std::string>;

std::string fingerprintOf(std::string_view bytes) {
  const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
  return fmt::format("{} {:016x}", bytes.size(), crc64_ecma_refl(0, first, bytes.size()));
}

// A dangling link is something too: writing would go where it points.
bool isTaken(const fs::path& file) { return fs::exists(fs::symlink_status(file)); }

bool matches(const fs::path& file, const Fingerprints& fingerprints) {
  const auto known = fingerprints.find(file.filename());
  std::error_code notRegular;
  const std::uintmax_t size = fs::file_size(file, notRegular);
  return known != fingerprints.end() && !notRegular &&
         known->second.starts_with(fmt::format("{} ", size)) &&
         known->second == fingerprintOf(InputFile(file).bytes);
}

Fingerprints readRecord(const fs::path& file) {
  Fingerprints record;
  if (!isTaken(file)) return record;
  std::ifstream stream;
  if (fs::is_regular_file(file)) stream.open(file);
  std::string line;
  if (!std::getline(stream, line) || line != kHeading)
    failIn(file, fmt::format("it is not the record of an export; {}", kAdvice));
  for (std::string name; std::getline(stream, name, ' ') && std::getline(stream, line);) {
    if (name.find('/') == std::string::npos) record[name] = line;
  }
  return record;
}

std::string textOf(const Fingerprints& record) {
  std::string text = fmt::format("{}\n", kHeading);
  for (const auto& [name, fingerprint] : record) text += fmt::format("{} {}\n", name, fingerprint);
  return text;
}

void replaceWhileLocked(const fs::path& folder, Files files, std::span<const fs::path> inputs) {
  const Fingerprints older = readRecord(folder / kRecordName);
  Fingerprints newer;
  for (const auto& [file, bytes] : files) newer[file.filename()] = fingerprintOf(bytes);
  Fingerprints touched = newer;
  touched.insert(older.begin(), older.end());
  for (const auto& [name, fingerprint] : touched) {
    const fs::path file = folder / name;
    if (!isTaken(file)) continue;
    refuseToReplace(file, inputs);
    // A file that already has the new bytes loses nothing, whoever wrote it.
    if (matches(file, older) || matches(file, newer)) continue;
    failIn(file, fmt::format("will not replace a file that {}; {}",
                             older.contains(name) ? "was edited since it was exported"
                                                  : "no export here has a record of writing",
                             kAdvice));
  }
  files.emplace_back(folder / kRecordName, textOf(newer));
  writeAllOrNone(files);  // An older scene.json must not be left with some of the new meshes.
  for (const auto& [name, fingerprint] : older) {
    if (!newer.contains(name)) fs::remove(folder / name);
  }
}

}  // namespace

void replaceExport(const fs::path& folder, Files files, std::span<const fs::path> inputs) {
  try {
    // Given a path that ends in a dot, libstdc++ 12 crashes if another export makes the folder
    // first.
    if (!folder.empty()) fs::create_directories(folder);
    const Descriptor lock(open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (TEMP_FAILURE_RETRY(flock(lock.number(), LOCK_EX)) != 0)
      throw std::system_error(errno, std::generic_category());
    replaceWhileLocked(folder, std::move(files), inputs);
  } catch (const std::system_error& error) {
    failIn(folder, "cannot export to it: " + error.code().message());
  }
}

}  // namespace goldrast::io
