// A Vulkan device with one queue, and the memory handling that every use of it needs.
#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <span>
#include <vulkan/vulkan.hpp>

#include "goldrast/image.hpp"

namespace goldrast::gpu {

inline vk::Format colorFormatOf(Encoding encoding) {
  return encoding == Encoding::Srgb ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm;
}

struct VulkanBuffer {
  vk::UniqueDeviceMemory memory;
  vk::UniqueBuffer buffer;
};

struct VulkanImage {
  vk::UniqueDeviceMemory memory;
  vk::UniqueImage image;
  vk::UniqueImageView view;
};

class VulkanDevice {
 public:
  VulkanDevice(vk::PhysicalDevice physical, std::uint32_t queueFamily);

  const vk::Device* operator->() const { return &*device_; }

  /// In memory that the CPU can map.
  [[nodiscard]] VulkanBuffer hostBuffer(vk::DeviceSize size, vk::BufferUsageFlags usage) const;

  /// In the device's own memory.
  [[nodiscard]] VulkanBuffer upload(std::span<const std::byte> bytes,
                                    vk::BufferUsageFlags usage) const;

  /// Two-dimensional, with one layer.
  [[nodiscard]] VulkanImage image(vk::ImageCreateInfo info, vk::ImageAspectFlagBits aspect) const;

  /// Ready to record into.
  [[nodiscard]] vk::UniqueCommandBuffer beginCommands() const;

  /// Returns when the device has finished them.
  void run(vk::CommandBuffer commands) const;

 private:
  [[nodiscard]] VulkanBuffer buffer(vk::DeviceSize size, vk::BufferUsageFlags usage,
                                    vk::MemoryPropertyFlags properties) const;
  [[nodiscard]] vk::UniqueDeviceMemory allocate(const vk::MemoryRequirements& needs,
                                                vk::MemoryPropertyFlags properties) const;

  vk::PhysicalDevice physical_;
  vk::UniqueDevice device_;
  vk::Queue queue_;
  vk::UniqueCommandPool pool_;
};

template <typename T>
std::uint32_t countOf(const T& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace goldrast::gpu
