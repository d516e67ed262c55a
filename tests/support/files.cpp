#include "support/files.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "goldrast/error.hpp"

namespace goldrast::test {

std::vector<fs::path> filesIn(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (extension.empty() || file.extension() == extension) files.push_back(file);
  }
  REQUIRE(!files.empty());
  std::ranges::sort(files);
  return files;
}

std::string readFile(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

TempFolder::TempFolder() {
  std::string name = fs::temp_directory_path() / "goldrast-test-XXXXXX";
  REQUIRE(mkdtemp(name.data()) != nullptr);
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const fs::path& name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

CommandResult TempFolder::run(const std::string& command) const {
  const TempFolder streams;
  const int status = std::system(fmt::format("cd {} && PATH={}:$PATH && ({}) >{} 2>{}",
                                             quote(path_), quote(GOLDRAST_PROGRAM_DIR), command,
                                             quote(streams / "out"), quote(streams / "err"))
                                     .c_str());
  return {WEXITSTATUS(status), readFile(streams / "out"), readFile(streams / "err")};
}

std::string quote(const fs::path& path) {
  std::string quoted = "'";
  for (const char c : path.string()) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  FAIL_CHECK("no error was thrown");
  return {};
}

void checkMentions(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, part, " is not in: ", text.substr(0, 2000));
  }
}

}  // namespace goldrast::test
