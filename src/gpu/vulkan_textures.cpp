#include "gpu/vulkan_textures.hpp"

#include <cstring>
#include <utility>

namespace goldrast::gpu {
namespace {

vk::SamplerAddressMode addressMode(Wrap wrap) {
  using Mode = vk::SamplerAddressMode;
  if (wrap == Wrap::Repeat) return Mode::eRepeat;
  return wrap == Wrap::Clamp ? Mode::eClampToEdge : Mode::eMirroredRepeat;
}

void uploadLevel(const VulkanDevice& device, vk::Image image, std::uint32_t index,
                 const Image& level) {
  using Layout = vk::ImageLayout;
  using Stage = vk::PipelineStageFlagBits;
  const std::size_t bytes = level.pixels.size() * sizeof(Rgba8);
  const VulkanBuffer staging = device.hostBuffer(bytes, vk::BufferUsageFlagBits::eTransferSrc);
  std::memcpy(device->mapMemory(*staging.memory, 0, VK_WHOLE_SIZE), level.pixels.data(), bytes);
  const vk::UniqueCommandBuffer commands = device.beginCommands();
  vk::ImageMemoryBarrier barrier{
      .dstAccessMask = vk::AccessFlagBits::eTransferWrite,
      .newLayout = Layout::eTransferDstOptimal,
      .image = image,
      .subresourceRange = {vk::ImageAspectFlagBits::eColor, index, 1, 0, 1}};
  commands->pipelineBarrier(Stage::eTopOfPipe, Stage::eTransfer, {}, {}, {}, barrier);
  commands->copyBufferToImage(
      *staging.buffer, image, Layout::eTransferDstOptimal,
      vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, index, 0, 1},
                          .imageExtent = {static_cast<std::uint32_t>(level.width),
                                          static_cast<std::uint32_t>(level.height), 1}});
  barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, vk::AccessFlagBits::eShaderRead);
  barrier.oldLayout = std::exchange(barrier.newLayout, Layout::eShaderReadOnlyOptimal);
  commands->pipelineBarrier(Stage::eTransfer, Stage::eFragmentShader, {}, {}, {}, barrier);
  commands->end();
  device.run(*commands);
}

}  // namespace

VulkanTexture uploadTexture(const VulkanDevice& device, const TextureMap& map) {
  const Texture& texture = map.image;
  const auto levels = static_cast<std::uint32_t>(levelsUsed(map));
  const vk::Filter filter =
      map.filter == Filter::Nearest ? vk::Filter::eNearest : vk::Filter::eLinear;
  VulkanTexture result{
      device.image(
          {.format = colorFormatOf(texture.encoding()),
           .extent = {static_cast<std::uint32_t>(texture.width()),
                      static_cast<std::uint32_t>(texture.height()), 1},
           .mipLevels = levels,
           .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst},
          vk::ImageAspectFlagBits::eColor),
      device->createSamplerUnique({.magFilter = filter,
                                   .minFilter = filter,
                                   .mipmapMode = levels > 1 ? vk::SamplerMipmapMode::eLinear
                                                            : vk::SamplerMipmapMode::eNearest,
                                   .addressModeU = addressMode(map.wrapU),
                                   .addressModeV = addressMode(map.wrapV),
                                   .maxLod = VK_LOD_CLAMP_NONE})};
  for (std::uint32_t i = 0; i < levels; ++i)
    uploadLevel(device, *result.image.image, i, texture.level(i));
  return result;
}

}  // namespace goldrast::gpu
