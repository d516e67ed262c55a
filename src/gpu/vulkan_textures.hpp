#pragma once

#include "gpu/draw_list.hpp"
#include "gpu/vulkan_device.hpp"

namespace goldrast::gpu {

struct VulkanTexture {
  VulkanImage image;
  vk::UniqueSampler sampler;
};

/// Ready for a fragment shader to sample.
VulkanTexture uploadTexture(const VulkanDevice& device, const TextureMap& map);

}  // namespace goldrast::gpu
