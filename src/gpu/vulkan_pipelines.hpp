// The render pass, descriptor sets and pipelines of a DrawList.
#pragma once

#include "gpu/draw_list.hpp"
#include "gpu/vulkan_textures.hpp"

namespace goldrast::gpu {

inline constexpr vk::Format kDepthFormat = vk::Format::eD32Sfloat;

inline vk::SampleCountFlagBits samplesOf(const ImageSettings& image) {
  return static_cast<vk::SampleCountFlagBits>(image.samples);
}

inline vk::Extent2D extentOf(const ImageSettings& image) {
  return {static_cast<std::uint32_t>(image.size.width),
          static_cast<std::uint32_t>(image.size.height)};
}

/// Its attachments are colour, depth and, with MSAA, the resolved colour. It leaves the finished
/// picture ready to be copied.
vk::UniqueRenderPass makeRenderPass(const VulkanDevice& device, const ImageSettings& image);

struct VulkanProgram {
  std::array<vk::UniqueShaderModule, 2> modules;
  vk::UniqueDescriptorSetLayout setLayout;
  vk::UniquePipelineLayout layout;
  vk::UniqueDescriptorPool pool;
  /// One for each texture if the program samples one, or else just one. Every block is a dynamic
  /// range of one buffer.
  std::vector<vk::DescriptorSet> sets;
};

VulkanProgram makeProgram(const VulkanDevice& device, const Program& program, vk::Buffer uniforms,
                          std::span<const VulkanTexture> textures);

vk::UniquePipeline makePipeline(const VulkanDevice& device, const DrawList& list,
                                const Pipeline& pipeline, const VulkanProgram& program,
                                vk::RenderPass pass);

}  // namespace goldrast::gpu
