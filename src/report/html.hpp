// One self-contained page: page.html, with the frames as data for its script.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <tuple>

#include "goldrast/goldrast.hpp"
#include "report/words.hpp"

namespace goldrast::report {

class HtmlPage {
 public:
  explicit HtmlPage(const std::string& title);

  void addVerdict(const std::string& name, const std::string& summary,
                  const std::vector<Paragraph>& diagnosis, Outcome outcome);

  /// For the verdict that was added last. Of the frames that pass, only the first few keep theirs.
  void addPictures(const Capture& frame, const Verdict& verdict, Validator& validator);

  struct Pair {
    const Capture& expected;
    const Capture& frame;
  };
  void addComparison(const std::string& name, const std::string& summary, Outcome outcome,
                     Pair frames, std::span<const PixelStatus> pixels);

  void addError(const std::string& name, const std::string& message);

  [[nodiscard]] std::string html() const;

 private:
  nlohmann::json data_;
  // Frames share them.
  std::map<std::tuple<Device, EngineChoices, Precision>, std::size_t> references_;
  std::size_t passes_ = 0;
};

}  // namespace goldrast::report
