#include "gpu/vulkan_device.hpp"

#include <algorithm>
#include <cstring>

#include "goldrast/error.hpp"

namespace goldrast::gpu {

VulkanDevice::VulkanDevice(vk::PhysicalDevice physical, std::uint32_t queueFamily)
    : physical_(physical) {
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queueFamily, .queueCount = 1, .pQueuePriorities = &priority};
  // A user's shader may need any feature. Bounds checks alone would cost time.
  vk::PhysicalDeviceFeatures features = physical.getFeatures();
  features.robustBufferAccess = VK_FALSE;
  device_ = physical.createDeviceUnique(
      {.queueCreateInfoCount = 1, .pQueueCreateInfos = &queue, .pEnabledFeatures = &features});
  queue_ = device_->getQueue(queueFamily, 0);
  pool_ = device_->createCommandPoolUnique({.queueFamilyIndex = queueFamily});
}

vk::UniqueDeviceMemory VulkanDevice::allocate(const vk::MemoryRequirements& needs,
                                              vk::MemoryPropertyFlags properties) const {
  const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1U) != 0 &&
        (memory.memoryTypes[type].propertyFlags & properties) == properties) {
      return device_->allocateMemoryUnique({.allocationSize = needs.size, .memoryTypeIndex = type});
    }
  }
  throw Error("the Vulkan device lacks a kind of memory that every device must have");
}

VulkanBuffer VulkanDevice::buffer(vk::DeviceSize size, vk::BufferUsageFlags usage,
                                  vk::MemoryPropertyFlags properties) const {
  VulkanBuffer result;
  result.buffer =
      device_->createBufferUnique({.size = std::max<vk::DeviceSize>(size, 4), .usage = usage});
  result.memory = allocate(device_->getBufferMemoryRequirements(*result.buffer), properties);
  device_->bindBufferMemory(*result.buffer, *result.memory, 0);
  return result;
}

VulkanBuffer VulkanDevice::hostBuffer(vk::DeviceSize size, vk::BufferUsageFlags usage) const {
  return buffer(
      size, usage,
      vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent);
}

VulkanBuffer VulkanDevice::upload(std::span<const std::byte> bytes,
                                  vk::BufferUsageFlags usage) const {
  VulkanBuffer result = buffer(bytes.size(), usage | vk::BufferUsageFlagBits::eTransferDst,
                               vk::MemoryPropertyFlagBits::eDeviceLocal);
  if (bytes.empty()) return result;
  const VulkanBuffer staging = hostBuffer(bytes.size(), vk::BufferUsageFlagBits::eTransferSrc);
  std::memcpy(device_->mapMemory(*staging.memory, 0, VK_WHOLE_SIZE), bytes.data(), bytes.size());
  const vk::UniqueCommandBuffer commands = beginCommands();
  commands->copyBuffer(*staging.buffer, *result.buffer, vk::BufferCopy{.size = bytes.size()});
  commands->pipelineBarrier(vk::PipelineStageFlagBits::eTransfer,
                            vk::PipelineStageFlagBits::eAllGraphics, {},
                            vk::MemoryBarrier{.srcAccessMask = vk::AccessFlagBits::eTransferWrite,
                                              .dstAccessMask = vk::AccessFlagBits::eMemoryRead},
                            {}, {});
  commands->end();
  run(*commands);
  return result;
}

VulkanImage VulkanDevice::image(vk::ImageCreateInfo info, vk::ImageAspectFlagBits aspect) const {
  info.imageType = vk::ImageType::e2D;
  info.arrayLayers = 1;
  VulkanImage result;
  result.image = device_->createImageUnique(info);
  result.memory = allocate(device_->getImageMemoryRequirements(*result.image),
                           vk::MemoryPropertyFlagBits::eDeviceLocal);
  device_->bindImageMemory(*result.image, *result.memory, 0);
  result.view =
      device_->createImageViewUnique({.image = *result.image,
                                      .viewType = vk::ImageViewType::e2D,
                                      .format = info.format,
                                      .subresourceRange = {aspect, 0, info.mipLevels, 0, 1}});
  return result;
}

vk::UniqueCommandBuffer VulkanDevice::beginCommands() const {
  auto buffers =
      device_->allocateCommandBuffersUnique({.commandPool = *pool_, .commandBufferCount = 1});
  buffers.front()->begin(vk::CommandBufferBeginInfo{});
  return std::move(buffers.front());
}

void VulkanDevice::run(vk::CommandBuffer commands) const {
  queue_.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &commands});
  queue_.waitIdle();
}

}  // namespace goldrast::gpu
