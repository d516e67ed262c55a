#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "goldrast/names.hpp"

namespace goldrast::report {
namespace {

// A file's name may hold bytes that are not UTF-8, or that XML forbids.
std::string escaped(const std::string& text) {
  using nlohmann::json;
  std::string valid = json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
  for (const std::string_view forbidden : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = valid.find(forbidden); at != valid.npos; at = valid.find(forbidden, at))
      valid.replace(at, forbidden.size(), "\uFFFD");
  }
  std::string result;
  for (const char c : valid) {
    if (std::string_view("<>&\"\n\t\r").find(c) != std::string_view::npos) {
      result += fmt::format("&#{};", int{c});
    } else {
      result += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    }
  }
  return result;
}

// Readers take what follows a dot for the class, so every scene would be called "json".
std::string classNameOf(const std::string& scene) {
  std::string name = std::filesystem::path(scene).lexically_normal().replace_extension();
  std::ranges::replace(name, '.', '_');
  return name;
}

// Some readers show only the attribute, and some only the text.
std::string resultOf(const TestCase& test) {
  const std::string text = escaped(test.message + '\n' + test.details);
  if (test.outcome == Outcome::Pass) return fmt::format("<system-out>{}</system-out>", text);
  return fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                     test.outcome ? "failure" : "error",
                     test.outcome ? nameOf(*test.outcome) : "error", escaped(test.message), text);
}

}  // namespace

std::string junitXml(const std::string& suite, std::span<const TestCase> cases) {
  const auto errors = std::ranges::count(cases, std::optional<Outcome>(), &TestCase::outcome);
  const auto passes = std::ranges::count(cases, Outcome::Pass, &TestCase::outcome);
  const std::string className = escaped(classNameOf(suite));
  double seconds = 0;
  std::string body;
  for (const TestCase& test : cases) {
    seconds += test.time.count();
    body += fmt::format("  <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                        className, escaped(test.name), test.time.count(), resultOf(test));
  }
  const std::string totals =
      fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                  std::ssize(cases) - passes - errors, errors, seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n"
      "<testsuite name=\"{1}\" {0} skipped=\"0\">\n{2}</testsuite>\n</testsuites>\n",
      totals, escaped(suite), body);
}

}  // namespace goldrast::report
