#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "micro.hpp"

namespace goldrast::bench {
namespace {

constexpr double kLeft = 70;
constexpr double kRight = 560;
constexpr double kTop = 40;
constexpr double kBottom = 370;
constexpr std::array kColors{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000"};

// An error of zero has no place on a log scale, so it sits on the axis.
constexpr double kLeastCodes = 1e-6;

struct LogAxis {
  double from, to;  // in the picture
  int lowPower = 99;
  int highPower = -99;

  void include(double value) {
    lowPower = std::min(lowPower, static_cast<int>(std::floor(std::log10(value))));
    highPower = std::max(highPower, static_cast<int>(std::floor(std::log10(value))) + 1);
  }

  [[nodiscard]] double at(double value) const {
    return from + (to - from) * (std::log10(value) - lowPower) / (highPower - lowPower);
  }
};

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) result += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  return result;
}

std::string text(double x, double y, std::string_view anchor, std::string_view words) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     escaped(words));
}

std::string grid(const LogAxis& x, const LogAxis& y) {
  std::string svg;
  for (int power = x.lowPower; power <= x.highPower; ++power) {
    const double value = std::pow(10.0, power);
    svg += fmt::format("<path d='M{:.1f} {}V{}' stroke='#ddd'/>", x.at(value), kTop, kBottom) +
           text(x.at(value), kBottom + 18, "middle", fmt::format("{:g}", value));
  }
  for (int power = y.lowPower; power <= y.highPower; ++power) {
    const double value = std::pow(10.0, power);
    svg += fmt::format("<path d='M{} {:.1f}H{}' stroke='#ddd'/>", kLeft, y.at(value), kRight) +
           text(kLeft - 8, y.at(value) + 4, "end", fmt::format("{:g}", value));
  }
  return svg + text((kLeft + kRight) / 2, kBottom + 40, "middle", "ns a pixel") +
         "<g transform='rotate(-90)'>" +
         text(-(kTop + kBottom) / 2, 15, "middle", "worst error, in 8-bit codes") + "</g>";
}

}  // namespace

std::string drawChart(const std::string& title, const std::vector<Series>& series) {
  LogAxis x{kLeft, kRight};
  LogAxis y{kBottom, kTop};
  for (const Series& one : series) {
    for (const Series::Point& point : one.points) {
      x.include(point.nanoseconds);
      y.include(std::max(point.codes, kLeastCodes));
    }
  }
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='425' font-family='sans-serif' "
      "font-size='13'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n" +
      text((kLeft + kRight) / 2, 22, "middle", title + "; larger dots are greater n") + grid(x, y);
  for (std::size_t i = 0; i < series.size(); ++i) {
    const double row = kTop + 10 + 22 * static_cast<double>(i);
    svg += text(kRight + 36, row + 4, "start", series[i].name);
    svg += fmt::format("<g fill='{}' fill-opacity='0.75'><circle cx='{}' cy='{}' r='5'/>\n",
                       kColors[i % kColors.size()], kRight + 24, row);
    for (double radius = 2; const Series::Point& point : series[i].points) {
      radius += 1;
      svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='{}'><title>{}</title></circle>\n",
                         x.at(point.nanoseconds), y.at(std::max(point.codes, kLeastCodes)), radius,
                         escaped(point.label));
    }
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace goldrast::bench
