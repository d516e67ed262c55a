// What a failed write leaves behind.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

// Returns the child's status. It exits with 2 if `work` throws Error.
int inChild(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    try {
      work();
    } catch (const Error&) {
      _exit(2);
    }
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status;
}

void checkHoldsOnlyOlder(const fs::path& file) {
  CHECK(readFile(file) == "older");
  CHECK(filesIn(file.parent_path()).size() == 1);
}

}  // namespace

TEST_CASE("with no room for it, a picture is refused and the older one stays") {
  const TempFolder folder;
  folder.write("a.json", R"({"objects": [{"shape": "torus"}]})");
  const fs::path older = folder.write("out/a.png", "older");
  const CommandResult outcome = folder.run("ulimit -f 1; goldrast render a.json");
  CHECK(outcome.exitCode == 2);
  checkMentions(outcome.err, {"a.png", "cannot write"});
  checkHoldsOnlyOlder(older);
}

TEST_CASE("an export that fails leaves all of the older one") {
  const TempFolder folder;
  folder.write("a.json", R"({"objects": [{"shape": "quad"}]})");
  folder.write("b.json", R"({"objects": [{"shape": "cube"}, {"shape": "torus"}]})");
  REQUIRE(folder.run("goldrast export a.json -o out && cp -r out copy").exitCode == 0);
  CHECK(folder.run("ulimit -f 16; goldrast export b.json -o out").exitCode == 2);
  CHECK(folder.run("diff -r out copy").exitCode == 0);
}

TEST_CASE("a process that is killed halfway through a file leaves the older one, and no other") {
  const TempFolder folder;
  const fs::path older = folder.write("a.png", "older");
  const int status = inChild([&] {
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    const rlimit halfway{500, 500};
    setrlimit(RLIMIT_FSIZE, &halfway);
    writeFile(older, std::string(1000, 'x'), {});
  });
  CHECK(WTERMSIG(status) == SIGKILL);
  checkHoldsOnlyOlder(older);
}

TEST_CASE("a read-only folder or file is refused") {
  for (const char* const locked : {"out", "out/a.png"}) {
    const TempFolder folder;
    const fs::path older = folder.write("out/a.png", "older");
    for (const char* const name : {"", "out", "out/a.png"})
      fs::permissions(folder / name, fs::perms::all);
    const auto writeAsUser = [&](std::string_view bytes) {
      return WEXITSTATUS(inChild([&] {
        constexpr uid_t kNobody = 65534;  // Nothing is read-only to root.
        if (geteuid() == 0 && seteuid(kNobody) != 0) _exit(1);
        writeFile(older, bytes, {});
      }));
    };
    REQUIRE(writeAsUser("older") == 0);
    REQUIRE(chmod((folder / locked).c_str(), 0555) == 0);
    CHECK(writeAsUser("newer") == 2);
    checkHoldsOnlyOlder(older);
    fs::permissions(folder / locked, fs::perms::all);
  }
}

TEST_CASE("a private file stays private when it is replaced") {
  const TempFolder folder;
  const fs::path file = folder.write("a.png", "older");
  REQUIRE(chmod(file.c_str(), 0600) == 0);
  writeFile(file, "newer", {});
  CHECK(readFile(file) == "newer");
  CHECK(folder.run("stat -c %a a.png").out == "600\n");
}

TEST_CASE("an export keeps the older files' permissions and links") {
  const TempFolder folder;
  folder.write("a.json", R"({"objects": [{"shape": "quad"}]})");
  const CommandResult outcome = folder.run(
      "goldrast export a.json -o out >/dev/null && mv out/mesh-0.obj kept && chmod 600 kept && "
      "ln -s ../kept out/mesh-0.obj && goldrast export a.json -o out >/dev/null && "
      "stat -c %a kept && readlink out/mesh-0.obj");
  CHECK(outcome.out == "600\n../kept\n");
}

TEST_CASE("a result that cannot be printed is an error") {
  const TempFolder folder;
  folder.write("a.json", "{}");
  const CommandResult outcome = folder.run("goldrast explain a.json 0 0 --json >/dev/full");
  CHECK(outcome.exitCode == 2);
  checkMentions(outcome.err, {"stdout"});
}

}  // namespace goldrast::test
