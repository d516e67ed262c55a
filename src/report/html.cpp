#include "report/html.hpp"

#include <algorithm>
#include <cmath>

namespace goldrast::report {
namespace {

using nlohmann::json;

constexpr auto kPage = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "report_page.inc"
});

constexpr std::size_t kPassesWithPictures = 3;

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    unsigned group = 0;
    for (std::size_t j = i; j < i + 3; ++j)
      group = group << 8U | (j < bytes.size() ? static_cast<unsigned char>(bytes[j]) : 0U);
    for (std::size_t j = 0; j < 4; ++j)
      text += i + j <= bytes.size() ? kDigits[group >> (18 - 6 * j) & 63U] : '=';
  }
  return text;
}

// A canvas multiplies colours by alpha, so alpha travels as a grey picture of its own.
json layerOf(Image image, bool withAlpha) {
  image.hasAlpha = false;
  json layer = json::array({base64(encodePng(image))});
  if (!withAlpha) return layer;
  for (Rgba8& pixel : image.pixels) pixel = {pixel.a, pixel.a, pixel.a, 255};
  layer.push_back(base64(encodePng(image)));
  return layer;
}

json statusLayer(const Image& frame, std::span<const PixelStatus> pixels) {
  Image image{frame.width, frame.height, false, {}};
  for (const PixelStatus status : pixels)
    image.pixels.push_back({static_cast<std::uint8_t>(status), 0, 0, 255});
  return layerOf(image, false);
}

// Each pixel's first range is in two pictures. The few further ranges are listed.
json referenceOf(Validator& validator, const Verdict& verdict, Precision precision) {
  Scene scene = validator.scene();
  if (precision != Precision::Codes) scene.image.encoding = Encoding::Linear;
  const Image reference = render(scene, {.device = verdict.device});
  const float scale = precision == Precision::Codes ? 1 : 255;
  const auto codes = [&](const glm::vec4& value) {
    const glm::vec<4, std::uint8_t> c(value * scale + 0.5F);
    return Rgba8{c.r, c.g, c.b, c.a};
  };
  Image low{reference.width, reference.height, false, {}};
  Image high = low;
  std::vector<int> further;  // pixel, four low codes, four high codes
  for (int i = 0; i < reference.width * reference.height; ++i) {
    const LegalValues legal = validator.legalValues(i % reference.width, i / reference.width,
                                                    verdict.device, precision, verdict.choices);
    low.pixels.push_back(legal.ranges.empty() ? Rgba8{} : codes(legal.ranges[0].low));
    high.pixels.push_back(legal.ranges.empty() ? Rgba8{255, 255, 255, 255}
                                               : codes(legal.ranges[0].high));
    for (std::size_t r = 1; r < legal.ranges.size(); ++r) {
      const Rgba8 from = codes(legal.ranges[r].low);
      const Rgba8 to = codes(legal.ranges[r].high);
      further.insert(further.end(), {i, from.r, from.g, from.b, from.a, to.r, to.g, to.b, to.a});
    }
  }
  const bool alpha = scene.image.alpha;
  return {{"image", layerOf(reference, alpha)},
          {"low", layerOf(low, alpha)},
          {"high", layerOf(high, alpha)},
          {"further", further}};
}

}  // namespace

HtmlPage::HtmlPage(const std::string& title)
    : data_{{"title", title}, {"references", json::array()}, {"frames", json::array()}} {}

void HtmlPage::addVerdict(const std::string& name, const std::string& summary,
                          const std::vector<Paragraph>& diagnosis, Outcome outcome) {
  data_["frames"].push_back({{"name", name}, {"outcome", nameOf(outcome)}, {"summary", summary}});
  for (const auto& [heading, lines] : diagnosis) {
    json& paragraph = data_["frames"].back()["diagnosis"].emplace_back(
        json{{"heading", heading}, {"lines", json::array()}});
    for (const auto& [label, text] : lines)
      paragraph["lines"].push_back(json::array({label, text}));
  }
}

void HtmlPage::addPictures(const Capture& frame, const Verdict& verdict, Validator& validator) {
  if (verdict.outcome == Outcome::Pass && ++passes_ > kPassesWithPictures) return;
  const std::tuple kind(verdict.device, verdict.choices, frame.precision);
  if (!references_.contains(kind)) {
    data_["references"].push_back(referenceOf(validator, verdict, frame.precision));
    references_[kind] = data_["references"].size() - 1;
  }
  data_["frames"].back().update({{"reference", references_[kind]},
                                 {"floats", frame.precision != Precision::Codes},
                                 {"image", layerOf(frame.image, validator.scene().image.alpha)},
                                 {"status", statusLayer(frame.image, verdict.pixels)}});
}

void HtmlPage::addComparison(const std::string& name, const std::string& summary, Outcome outcome,
                             Pair frames, std::span<const PixelStatus> pixels) {
  const bool alpha = frames.expected.image.hasAlpha || frames.frame.image.hasAlpha;
  data_["frames"].push_back({{"name", name},
                             {"outcome", nameOf(outcome)},
                             {"summary", summary},
                             {"reference", data_["references"].size()},
                             {"floats", frames.frame.precision != Precision::Codes},
                             {"image", layerOf(frames.frame.image, alpha)},
                             {"status", statusLayer(frames.frame.image, pixels)}});
  data_["references"].push_back({{"image", layerOf(frames.expected.image, alpha)}});
}

void HtmlPage::addError(const std::string& name, const std::string& message) {
  data_["frames"].push_back({{"name", name}, {"outcome", "error"}, {"summary", message}});
}

std::string HtmlPage::html() const {
  // In JSON a < can only be inside a string. Escaped, no name can end the script element.
  std::string data;
  for (const char c : data_.dump(-1, ' ', false, json::error_handler_t::replace)) {
    if (c == '<') data += "\\u003c";
    if (c != '<') data += c;
  }
  constexpr std::string_view kMark = "REPORT_DATA";
  std::string page(kPage[0].second);
  return page.replace(page.find(kMark), kMark.size(), data);
}

}  // namespace goldrast::report
