// Lists a stage's uniforms, and moves them to std140, the one layout that both APIs always take.
// HLSL and push constants pack more tightly, but uniforms are bound by name, so no one can tell.
#include <fmt/core.h>

#include <algorithm>

#include "io/file.hpp"
#include "shader/module.hpp"

namespace goldrast::shader {
namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;
using spirv_cross::TypeID;

constexpr std::uint32_t kRowSize = 16;
constexpr std::uint32_t kMaxBlockSize = 65536;

std::uint32_t roundUp(std::uint32_t size, std::uint32_t step) {
  return (size + step - 1) / step * step;
}

// NOLINTBEGIN(misc-no-recursion): types nest.
class Layout {
 public:
  Layout(const Module& module, UniformBlock& block, TypeLayouts& layouts)
      : module_(module), cross_(module.cross), block_(block), layouts_(layouts) {}

  void placeMembers(const SPIRType& type, const std::string& prefix,
                    const std::vector<bool>& used) {
    const std::uint32_t start = block_.size;
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
      const SPIRType& member = cross_.get_type(type.member_types[i]);
      const bool plain = member.array.empty() && member.member_types.empty() && member.columns == 1;
      block_.size =
          roundUp(block_.size, plain && member.vecsize < 3 ? 4 * member.vecsize : kRowSize);
      layouts_.members.push_back({type.self, i, block_.size - start,
                                  member.columns > 1 ? std::optional(kRowSize) : std::nullopt});
      place(type.member_types[i], prefix + cross_.get_member_name(type.self, i),
            cross_.has_member_decoration(type.self, i, spv::DecorationRowMajor), used[i]);
    }
    block_.size = roundUp(block_.size, kRowSize);
  }

 private:
  void place(TypeID id, const std::string& name, bool rowMajor, bool used) {
    const SPIRType& type = cross_.get_type(id);
    if (block_.size > kMaxBlockSize) {
      io::failIn(module_.source.path,
                 fmt::format(
                     "{} over the limit of {} bytes",
                     module_.source.isBuiltIn ? "the scene's lights are" : "a block of uniforms is",
                     kMaxBlockSize));
    }
    if (!type.array.empty()) {
      const std::uint32_t length = type.array_size_literal.back()
                                       ? type.array.back()
                                       : cross_.get_constant(type.array.back()).scalar();
      for (std::uint32_t i = 0; i < length; ++i) {
        const std::uint32_t start = block_.size;
        place(type.parent_type, fmt::format("{}[{}]", name, i), rowMajor, used);
        block_.size = roundUp(block_.size, kRowSize);
        if (i == 0) layouts_.arrays.push_back({id, block_.size - start});
      }
    } else if (!type.member_types.empty()) {
      placeMembers(type, name + ".", std::vector(type.member_types.size(), used));
    } else {
      placeValue(type, name, rowMajor, used);
    }
  }

  void placeValue(const SPIRType& type, const std::string& name, bool rowMajor, bool used) {
    if (type.width != 32) {
      io::failIn(module_.source.path,
                 fmt::format("the uniform {} must be made of 32-bit numbers", io::inQuotes(name)));
    }
    // A bool in a block is compiled to an unsigned integer.
    const ScalarType scalar =
        type.basetype == SPIRType::Float ? ScalarType::Float : ScalarType::Int;
    block_.uniforms.push_back({name, block_.size, scalar, static_cast<int>(type.columns),
                               static_cast<int>(type.vecsize), rowMajor && type.columns > 1, used});
    block_.size +=
        type.columns == 1 ? 4 * type.vecsize : kRowSize * (rowMajor ? type.vecsize : type.columns);
  }

  const Module& module_;
  const spirv_cross::Compiler& cross_;
  UniformBlock& block_;
  TypeLayouts& layouts_;
};
// NOLINTEND(misc-no-recursion)

std::vector<bool> membersInUse(const Module& module, const Resource& block) {
  const auto ranges = module.cross.get_active_buffer_ranges(block.id);
  // A block that is in use with no member picked out of it is read whole.
  std::vector<bool> used(module.cross.get_type(block.base_type_id).member_types.size(),
                         ranges.empty());
  for (const spirv_cross::BufferRange& range : ranges) used[range.index] = true;
  return used;
}

std::vector<Resource> blocksOf(const spirv_cross::ShaderResources& resources) {
  std::vector<Resource> blocks(resources.uniform_buffers.begin(), resources.uniform_buffers.end());
  blocks.insert(blocks.end(), resources.push_constant_buffers.begin(),
                resources.push_constant_buffers.end());
  return blocks;
}

}  // namespace

TypeLayouts layOutUniforms(const Module& module, std::vector<UniformBlock>& blocks) {
  const spirv_cross::Compiler& cross = module.cross;
  TypeLayouts layouts;
  for (const Resource& resource : blocksOf(module.used)) {
    if (!cross.get_type(resource.type_id).array.empty()) {
      io::failIn(module.source.path,
                 fmt::format("{} is an array of blocks; put the array inside one block",
                             io::inQuotes(resource.name)));
    }
    UniformBlock& block =
        blocks.emplace_back(UniformBlock{.prefixes = {"", cross.get_name(resource.id) + ".",
                                                      cross.get_name(resource.base_type_id) + "."},
                                         .stage = module.source.stage,
                                         .language = module.source.language,
                                         .variable = resource.id});
    Layout(module, block, layouts)
        .placeMembers(cross.get_type(resource.base_type_id), "", membersInUse(module, resource));
  }
  return layouts;
}

}  // namespace goldrast::shader
