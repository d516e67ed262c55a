#include "shader/uniform_binder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/matrix.hpp>
#include <map>
#include <set>

#include "goldrast/error.hpp"
#include "io/file.hpp"

namespace goldrast::shader {
namespace {

std::string describe(const Uniform& uniform) {
  const char* const numbers = uniform.scalar == ScalarType::Float ? "float" : "integer";
  if (uniform.columns > 1)
    return fmt::format("a matrix of {} {}s", uniform.columns * uniform.rows, numbers);
  return uniform.rows > 1 ? fmt::format("a vector of {} {}s", uniform.rows, numbers)
                          : fmt::format("one {}", numbers);
}

[[noreturn]] void failOnType(const UniformBinding& binding, const Uniform& uniform,
                             std::string_view given) {
  throw Error(fmt::format("{}: the shader's {} is {}, but it is bound to {}", binding.place,
                          io::inQuotes(uniform.name), describe(uniform), given));
}

SceneValue fromName(const Scene& scene, const UniformBinding& binding, const Uniform& uniform) {
  const auto& name = std::get<std::string>(binding.value);
  SceneValue value = findSceneValue(scene, name, binding.place);
  const bool floats = uniform.scalar == ScalarType::Float;
  if (value.shape == ValueShape::Matrix && (!floats || uniform.columns < 3 || uniform.rows < 3)) {
    failOnType(binding, uniform, "the matrix " + name);
  }
  if (value.shape == ValueShape::Vector && (!floats || uniform.columns > 1 || uniform.rows < 3)) {
    failOnType(binding, uniform, "the vector " + name);
  }
  if (value.shape == ValueShape::Scalar &&
      (uniform.rows > 1 || (!floats && name != "light_count"))) {
    failOnType(binding, uniform, "the number " + name);
  }
  return value;
}

// An array may be bound whole. Then this uniform is element `index` of `count`.
SceneValue fromNumbers(const UniformBinding& binding, const Uniform& uniform, bool transposed,
                       std::size_t index, std::size_t count) {
  std::span<const float> numbers = std::get<std::vector<float>>(binding.value);
  const auto size =
      static_cast<std::size_t>(uniform.columns) * static_cast<std::size_t>(uniform.rows);
  if (numbers.size() != size * count) {
    failOnType(binding, uniform, fmt::format("{} numbers, not {}", numbers.size(), size * count));
  }
  glm::mat4 value(0);
  const int rows = transposed ? uniform.columns : uniform.rows;
  for (int i = 0; const float number : numbers.subspan(index * size, size)) {
    if (uniform.scalar == ScalarType::Int &&
        (number != std::trunc(number) || std::abs(number) > 0x1p24F)) {
      failOnType(binding, uniform, fmt::to_string(number));
    }
    value[i / rows][i % rows] = number;
    ++i;
  }
  return {ValueShape::Matrix, [value](const Object&) { return value; }};
}

// Finds bindings by a uniform's name, and remembers which were found.
class Bindings {
 public:
  explicit Bindings(const ShaderSettings& settings) {
    for (const UniformBinding& binding : settings.uniforms) byName_[binding.uniform] = &binding;
  }

  const UniformBinding* find(const UniformBlock& block, const std::string& name) {
    for (const std::string& prefix : block.prefixes) {
      if (const auto found = byName_.find(prefix + name); found != byName_.end()) {
        found_.insert(found->second);
        return found->second;
      }
    }
    return nullptr;
  }

  [[nodiscard]] bool wasFound(const UniformBinding& binding) const {
    return found_.contains(&binding);
  }

 private:
  std::map<std::string, const UniformBinding*> byName_;
  std::set<const UniformBinding*> found_;
};

std::optional<SceneValue> valueFor(const Scene& scene, Bindings& bindings,
                                   const UniformBlock& block, const Uniform& uniform,
                                   bool transposed) {
  if (const UniformBinding* binding = bindings.find(block, uniform.name)) {
    return std::holds_alternative<std::string>(binding->value)
               ? fromName(scene, *binding, uniform)
               : fromNumbers(*binding, uniform, transposed, 0, 1);
  }
  if (!uniform.name.ends_with(']')) return std::nullopt;
  const std::string array = uniform.name.substr(0, uniform.name.rfind('['));
  const UniformBinding* const whole = bindings.find(block, array);
  if (whole == nullptr) return std::nullopt;
  if (std::holds_alternative<std::string>(whole->value)) {
    throw Error(fmt::format("{}: the shader's {} is an array; bind {} and so on", whole->place,
                            io::inQuotes(array), io::inQuotes(uniform.name)));
  }
  const auto count = std::ranges::count_if(
      block.uniforms, [&](const Uniform& other) { return other.name.starts_with(array + '['); });
  return fromNumbers(*whole, uniform, transposed, std::stoul(uniform.name.substr(array.size() + 1)),
                     static_cast<std::size_t>(count));
}

// SPIR-V takes HLSL's rows for columns, so mul(v, M) arrives as M * v.
bool takesTranspose(ShaderLanguage language, std::optional<Vectors> vectors) {
  const Vectors usual = language == ShaderLanguage::Hlsl ? Vectors::Row : Vectors::Column;
  return vectors.value_or(usual) != usual;
}

// Shaders often declare more lights than a scene has, and loop over the first few.
bool isLaterElement(const std::string& name) {
  const std::size_t bracket = name.find('[');
  return bracket != std::string::npos && name[bracket + 1] != '0';
}

}  // namespace

UniformBinder::UniformBinder(const Scene& scene, const Program& program,
                             const ShaderSettings& settings) {
  Bindings bindings(settings);
  std::set<std::string> unbound;
  std::set<std::string> zeroed;
  for (const UniformBlock& block : program.blocks) {
    std::vector<Bound>& bound = blocks_.emplace_back();
    for (const Uniform& uniform : block.uniforms) {
      const bool transposed =
          uniform.columns > 1 && takesTranspose(block.language, settings.vectors);
      const std::optional<SceneValue> value = valueFor(scene, bindings, block, uniform, transposed);
      if (!uniform.used) continue;
      if (value) bound.push_back({uniform, *value, transposed});
      if (!value) (isLaterElement(uniform.name) ? zeroed : unbound).insert(uniform.name);
    }
  }
  std::vector<std::string> strays;
  for (const UniformBinding& binding : settings.uniforms) {
    if (!bindings.wasFound(binding)) strays.push_back(io::inQuotes(binding.uniform));
  }
  const std::string aboutStrays =
      fmt::format("the shader uses no uniform named {}", fmt::join(strays, ", "));
  if (!unbound.empty()) {
    throw Error(fmt::format(
        "{}: the shader uses {}, which \"uniforms\" does not bind; give each numbers or "
        "the name of a value, such as \"world\"{}",
        settings.place, fmt::join(unbound, ", "), strays.empty() ? "" : " (" + aboutStrays + ")"));
  }
  if (!strays.empty()) warnings_.push_back(fmt::format("{}: {}", settings.place, aboutStrays));
  if (!zeroed.empty()) {
    warnings_.push_back(
        fmt::format("{}: {} array elements, such as {}, are not bound, and are zero",
                    settings.place, zeroed.size(), *zeroed.begin()));
  }
}

void UniformBinder::fill(std::size_t block, const Object& object,
                         std::span<std::byte> bytes) const {
  for (const auto& [uniform, value, transposed] : blocks_[block]) {
    const glm::mat4 numbers = transposed ? glm::transpose(value.of(object)) : value.of(object);
    for (int column = 0; column < uniform.columns; ++column) {
      for (int row = 0; row < uniform.rows; ++row) {
        const float number = numbers[column][row];
        const std::int32_t bits = uniform.scalar == ScalarType::Float
                                      ? std::bit_cast<std::int32_t>(number)
                                      : static_cast<std::int32_t>(number);
        const int place = uniform.rowMajor ? 4 * row + column : 4 * column + row;
        std::memcpy(&bytes[uniform.offset + sizeof bits * static_cast<std::size_t>(place)], &bits,
                    sizeof bits);
      }
    }
  }
}

}  // namespace goldrast::shader
