#include <fmt/format.h>

#include <algorithm>

#include "goldrast/error.hpp"
#include "gpu/runner.hpp"
#include "io/file.hpp"

namespace goldrast::gpu {

void checkLimits(const DrawList& list, const Adapter& adapter, const Limits& limits) {
  const auto fail = [&](const std::string& problem) {
    throw Error(fmt::format("{} {}, or pick another --adapter", adapter.name, problem));
  };
  if (std::ranges::count(limits.sampleCounts, list.image.samples) == 0) {
    fail(fmt::format("does not support {} samples; set image.samples to one of {}",
                     list.image.samples, fmt::join(limits.sampleCounts, ", ")));
  }
  if (std::max(list.image.size.width, list.image.size.height) > limits.imageSide) {
    fail(fmt::format("draws at most {} pixels a side; make the picture smaller", limits.imageSide));
  }
  for (const TextureMap& map : list.textures) {
    if (std::max(map.image.width(), map.image.height()) > limits.textureSide)
      fail(fmt::format("takes textures of at most {} texels a side; make them smaller",
                       limits.textureSide));
  }
  for (const Program& program : list.programs) {
    if (program.blocks.size() > limits.blocks) {
      fail(fmt::format("takes at most {} uniform blocks in the two stages together; merge some",
                       limits.blocks));
    }
    if (std::ranges::any_of(program.blocks, [&](const shader::UniformBlock& block) {
          return block.size > limits.blockSize;
        })) {
      fail(fmt::format("takes at most {} bytes in a uniform block; use fewer lights or uniforms",
                       limits.blockSize));
    }
  }
}

std::size_t chooseAdapter(const std::vector<Adapter>& adapters, const std::string& wanted) {
  if (wanted.empty()) {
    return static_cast<std::size_t>(std::ranges::min_element(adapters, {}, &Adapter::software) -
                                    adapters.begin());
  }
  const bool byNumber =
      wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
  for (std::size_t i = 0; i < adapters.size(); ++i) {
    const std::string words = io::lowerCase(adapters[i].name + " " + adapters[i].driver);
    if (byNumber ? wanted == std::to_string(i)
                 : words.find(io::lowerCase(wanted)) != std::string::npos)
      return i;
  }
  throw Error(fmt::format("no adapter matches {}; give --adapter a number or part of a name:\n{}",
                          io::inQuotes(wanted), describe(adapters)));
}

std::string describe(const std::vector<Adapter>& adapters) {
  std::vector<std::string> lines;
  lines.reserve(adapters.size());
  for (std::size_t i = 0; i < adapters.size(); ++i) {
    lines.push_back(fmt::format("{}: {}, {}", i, adapters[i].name, adapters[i].driver));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace goldrast::gpu
