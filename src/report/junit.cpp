#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "goldrast/names.hpp"

namespace goldrast::report {
namespace {

// A file's name may hold bytes that are not UTF-8, or that XML forbids.
std::string escaped(const std::string& text) {
  using nlohmann::json;
  const std::string valid =
      json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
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

}  // namespace

std::string junitXml(const std::string& suite, std::span<const TestCase> cases) {
  const auto errors = std::ranges::count(cases, std::optional<Outcome>(), &TestCase::outcome);
  const auto passes = std::ranges::count(cases, Outcome::Pass, &TestCase::outcome);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
      escaped(suite), cases.size(), std::ssize(cases) - passes - errors, errors);
  for (const auto& [name, outcome, message, details] : cases) {
    xml += fmt::format(R"(  <testcase classname="{}" name="{}">)", escaped(suite), escaped(name));
    if (!outcome) xml += fmt::format(R"(<error message="{}"/>)", escaped(message));
    if (outcome && outcome != Outcome::Pass)
      xml += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", nameOf(*outcome),
                         escaped(message), escaped(details));
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace goldrast::report
