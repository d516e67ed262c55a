// How much a frame's pixels say for or against a hypothesis.
#pragma once

#include "diagnose/survey.hpp"
#include "validate/judge.hpp"

namespace goldrast {

struct Evidence {
  std::size_t outside = 0;
  std::size_t failed = 0;  ///< Pixels that are outside as the scene is stated.
  /// Those of them that are now legal, and not because nearly anything is.
  std::size_t confirming = 0;
  /// Those of them that missed the stated colour by far more than their limits allow.
  std::size_t plain = 0;

  Evidence& operator+=(const Evidence& other) {
    outside += other.outside;
    failed += other.failed;
    confirming += other.confirming;
    plain += other.plain;
    return *this;
  }

  /// To make the failing pixels undefined, or vague, is not to explain them.
  [[nodiscard]] bool explains() const { return outside == 0 && 2 * confirming >= failed; }
  /// Limits a little wider or narrower would change nothing.
  [[nodiscard]] bool isPlain() const { return 10 * plain >= failed; }
};

/// Holds pixels against their legal values under one hypothesis. It points into its arguments.
class Examiner {
 public:
  enum class Result { Legal, Vague, Outside };

  /// `picture` is the frame with the hypothesis's changes undone.
  Examiner(const Survey& survey, const Capture& picture, const Storage& storage, PixelBox window)
      : survey_(&survey),
        picture_(&picture),
        window_(window),
        cleared_(storage.stored({storage.background(), storage.background()})) {}

  [[nodiscard]] glm::vec4 valueAt(glm::ivec2 pixel) const {
    return judgedValueAt(*picture_, survey_->indexOf(pixel));
  }
  [[nodiscard]] float codesPerUnit() const {
    return picture_->precision == Precision::Codes ? 1 : 255;
  }

  /// The pixel's values are at `place` in `legal`.
  Result examine(glm::ivec2 pixel, const LegalTile& legal, std::size_t place,
                 Evidence& evidence) const {
    const std::size_t i = survey_->indexOf(pixel);
    const glm::vec4 value = valueAt(pixel);
    const bool isDrawn = holds(window_, pixel);
    const PixelStatus status =
        isDrawn ? legal.judge(place, value, judgedChannels(survey_->scene.image)) : blank(value);
    evidence.failed += survey_->fails(i) ? 1U : 0U;
    evidence.outside += status == PixelStatus::Outside ? 1U : 0U;
    if (status == PixelStatus::Outside) return Result::Outside;
    if (status == PixelStatus::Unjudged) return Result::Vague;
    if (!survey_->fails(i)) return Result::Legal;
    const float breadth = isDrawn ? breadthOf(legal, place) : 1;
    if (breadth > kVagueCodes) return Result::Vague;
    ++evidence.confirming;
    const int miss = differenceOf(survey_->frame.image.pixels[i], survey_->reference.pixels[i]);
    evidence.plain += static_cast<float>(miss) > 2 * breadth ? 1U : 0U;
    return Result::Legal;
  }

 private:
  static constexpr float kVagueCodes = 96;

  // A scissor may hold the clear back too, and a new target is black.
  [[nodiscard]] PixelStatus blank(const glm::vec3& value) const {
    const bool isCleared = value == glm::clamp(value, glm::vec3(cleared_.low), {cleared_.high});
    return isCleared || value == glm::vec3(0) ? PixelStatus::Legal : PixelStatus::Outside;
  }

  [[nodiscard]] float codesIn(const ColorRange& range) const {
    const glm::vec4 width = range.high - range.low;
    return std::max({width.r, width.g, width.b}) * codesPerUnit() + 1;
  }

  // About how many codes of one channel are legal.
  [[nodiscard]] float breadthOf(const LegalTile& legal, std::size_t place) const {
    const float hull = codesIn(*legal.hullOf(place));
    if (hull <= codesIn(*legal.firstRangeOf(place))) return hull;
    float sum = 0;
    for (const ColorRange& range : legal.at(place).ranges) sum += codesIn(range);
    return std::min(sum, hull);
  }

  const Survey* survey_;
  const Capture* picture_;
  PixelBox window_;
  ColorRange cleared_;
};

}  // namespace goldrast
