#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "goldrast/error.hpp"
#include "gpu/runner.hpp"
#include "gpu/vulkan_pipelines.hpp"

namespace goldrast::gpu {
namespace {

constexpr const char* kNoDriver =
    "found no driver for Vulkan 1.1; install your GPU's, or Mesa's, which needs no GPU (on Debian: "
    "apt-get install mesa-vulkan-drivers)";

class VulkanRunner final : public Runner {
 public:
  VulkanRunner(vk::PhysicalDevice physical, std::uint32_t queueFamily, const DrawList& list)
      : list_(list),
        device_(physical, queueFamily),
        vertices_(device_.upload(std::as_bytes(std::span(list.vertices)),
                                 vk::BufferUsageFlagBits::eVertexBuffer)),
        paints_(device_.upload(std::as_bytes(std::span(list.paints)),
                               vk::BufferUsageFlagBits::eVertexBuffer)),
        indices_(device_.upload(std::as_bytes(std::span(list.indices)),
                                vk::BufferUsageFlagBits::eIndexBuffer)),
        uniforms_(device_.upload(list.uniforms, vk::BufferUsageFlagBits::eUniformBuffer)),
        pass_(makeRenderPass(device_, list.image)) {
    makeFramebuffer();
    for (const TextureMap& map : list.textures) textures_.push_back(uploadTexture(device_, map));
    for (const Program& program : list.programs)
      programs_.push_back(makeProgram(device_, program, *uniforms_.buffer, textures_));
    for (const Pipeline& pipeline : list.pipelines) {
      pipelines_.push_back(
          makePipeline(device_, list, pipeline, programs_[pipeline.program], *pass_));
    }
    recordFrame();
  }

  void drawFrame() override { device_.run(*frame_); }

  void readBack(std::span<Rgba8> pixels) override {
    const VulkanBuffer copy =
        device_.hostBuffer(pixels.size_bytes(), vk::BufferUsageFlagBits::eTransferDst);
    const VulkanImage& picture =
        list_.image.samples > 1 ? attachments_.back() : attachments_.front();
    const vk::Extent2D size = extentOf(list_.image);
    const vk::UniqueCommandBuffer commands = device_.beginCommands();
    commands->copyImageToBuffer(
        *picture.image, vk::ImageLayout::eTransferSrcOptimal, *copy.buffer,
        vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                            .imageExtent = {size.width, size.height, 1}});
    commands->pipelineBarrier(vk::PipelineStageFlagBits::eTransfer,
                              vk::PipelineStageFlagBits::eHost, {},
                              vk::MemoryBarrier{.srcAccessMask = vk::AccessFlagBits::eTransferWrite,
                                                .dstAccessMask = vk::AccessFlagBits::eHostRead},
                              {}, {});
    commands->end();
    device_.run(*commands);
    std::memcpy(pixels.data(), device_->mapMemory(*copy.memory, 0, VK_WHOLE_SIZE),
                pixels.size_bytes());
  }

 private:
  void makeFramebuffer() {
    const vk::Extent2D size = extentOf(list_.image);
    std::vector<vk::ImageView> views;
    const auto add = [&](vk::Format format, vk::SampleCountFlagBits samples,
                         vk::ImageAspectFlagBits aspect) {
      using Usage = vk::ImageUsageFlagBits;
      const vk::ImageCreateInfo info{.format = format,
                                     .extent = {size.width, size.height, 1},
                                     .mipLevels = 1,
                                     .samples = samples,
                                     .usage = aspect == vk::ImageAspectFlagBits::eDepth
                                                  ? Usage::eDepthStencilAttachment
                                                  : Usage::eColorAttachment | Usage::eTransferSrc};
      views.push_back(*attachments_.emplace_back(device_.image(info, aspect)).view);
    };
    add(colorFormatOf(list_.image.encoding), samplesOf(list_.image),
        vk::ImageAspectFlagBits::eColor);
    add(kDepthFormat, samplesOf(list_.image), vk::ImageAspectFlagBits::eDepth);
    if (list_.image.samples > 1)
      add(colorFormatOf(list_.image.encoding), vk::SampleCountFlagBits::e1,
          vk::ImageAspectFlagBits::eColor);
    framebuffer_ = device_->createFramebufferUnique({.renderPass = *pass_,
                                                     .attachmentCount = countOf(views),
                                                     .pAttachments = views.data(),
                                                     .width = size.width,
                                                     .height = size.height,
                                                     .layers = 1});
  }

  void recordFrame() {
    const Color background = glm::clamp(list_.image.background, 0.0F, 1.0F);
    std::array<vk::ClearValue, 2> clears{};
    clears[0].color.float32 = std::array{background.r, background.g, background.b, background.a};
    clears[1].depthStencil = vk::ClearDepthStencilValue{.depth = list_.clearDepth()};
    frame_ = device_.beginCommands();
    frame_->beginRenderPass({.renderPass = *pass_,
                             .framebuffer = *framebuffer_,
                             .renderArea = {.extent = extentOf(list_.image)},
                             .clearValueCount = countOf(clears),
                             .pClearValues = clears.data()},
                            vk::SubpassContents::eInline);
    frame_->bindVertexBuffers(kVertexBuffer, *vertices_.buffer, vk::DeviceSize{0});
    frame_->bindVertexBuffers(kPaintBuffer, *paints_.buffer, vk::DeviceSize{0});
    frame_->bindIndexBuffer(*indices_.buffer, 0, vk::IndexType::eUint32);
    std::optional<std::size_t> bound;
    for (const DrawCall& draw : list_.draws) {
      constexpr auto kGraphics = vk::PipelineBindPoint::eGraphics;
      if (bound != draw.pipeline) frame_->bindPipeline(kGraphics, *pipelines_[draw.pipeline]);
      bound = draw.pipeline;
      const VulkanProgram& program = programs_[list_.pipelines[draw.pipeline].program];
      frame_->bindDescriptorSets(kGraphics, *program.layout, 0,
                                 program.sets[draw.texture.value_or(0)], draw.blockOffsets);
      frame_->drawIndexed(draw.mesh.indexCount, 1, draw.mesh.firstIndex, draw.mesh.firstVertex, 0);
    }
    frame_->endRenderPass();
    frame_->end();
  }

  const DrawList& list_;
  VulkanDevice device_;
  VulkanBuffer vertices_, paints_, indices_, uniforms_;
  std::vector<VulkanTexture> textures_;
  vk::UniqueRenderPass pass_;
  std::vector<VulkanImage> attachments_;
  vk::UniqueFramebuffer framebuffer_;
  std::vector<VulkanProgram> programs_;
  std::vector<vk::UniquePipeline> pipelines_;
  vk::UniqueCommandBuffer frame_;
};

std::optional<std::uint32_t> graphicsQueueFamily(vk::PhysicalDevice device) {
  const std::vector<vk::QueueFamilyProperties> families = device.getQueueFamilyProperties();
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if (families[i].queueFlags & vk::QueueFlagBits::eGraphics) return i;
  }
  return std::nullopt;
}

Adapter adapterOf(vk::PhysicalDevice device) {
  const vk::PhysicalDeviceProperties properties = device.getProperties();
  std::string driver = fmt::format("Vulkan {}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                                   VK_API_VERSION_MINOR(properties.apiVersion));
  if (properties.apiVersion >= VK_API_VERSION_1_2) {
    vk::PhysicalDeviceDriverProperties about;
    vk::PhysicalDeviceProperties2 chain{.pNext = &about};
    device.getProperties2(&chain);
    driver += fmt::format(" {} {}", about.driverName.data(), about.driverInfo.data());
  }
  driver.erase(driver.find_last_not_of(' ') + 1);
  return {properties.deviceName.data(), driver,
          properties.deviceType == vk::PhysicalDeviceType::eCpu};
}

Limits limitsOf(vk::PhysicalDevice device) {
  const vk::PhysicalDeviceLimits limits = device.getProperties().limits;
  const vk::SampleCountFlags supported =
      limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts;
  std::vector<int> counts;
  for (const int count : {1, 2, 4, 8}) {
    if (supported & static_cast<vk::SampleCountFlagBits>(count)) counts.push_back(count);
  }
  return {counts,
          static_cast<int>(std::min(limits.maxFramebufferWidth, limits.maxFramebufferHeight)),
          static_cast<int>(limits.maxImageDimension2D),
          limits.maxDescriptorSetUniformBuffersDynamic, limits.maxUniformBufferRange};
}

class VulkanDriver final : public Driver {
 public:
  VulkanDriver() {
    const vk::ApplicationInfo application{.pApplicationName = "goldrast-gpu",
                                          .apiVersion = VK_API_VERSION_1_2};
    try {
      instance_ = vk::createInstanceUnique({.pApplicationInfo = &application});
      devices_ = instance_->enumeratePhysicalDevices();
    } catch (const vk::SystemError& error) {
      throw Error(fmt::format("{} ({})", kNoDriver, error.what()));
    }
    std::erase_if(devices_, [](vk::PhysicalDevice device) {
      return device.getProperties().apiVersion < VK_API_VERSION_1_1 || !graphicsQueueFamily(device);
    });
    if (devices_.empty()) throw Error(kNoDriver);
    for (const vk::PhysicalDevice device : devices_) adapters_.push_back(adapterOf(device));
  }

  [[nodiscard]] const std::vector<Adapter>& adapters() const override { return adapters_; }

  std::unique_ptr<Runner> load(std::size_t adapter, const DrawList& list) override {
    const vk::PhysicalDevice device = devices_[adapter];
    checkLimits(list, adapters_[adapter], limitsOf(device));
    return std::make_unique<VulkanRunner>(device, graphicsQueueFamily(device).value(), list);
  }

 private:
  vk::UniqueInstance instance_;
  std::vector<vk::PhysicalDevice> devices_;
  std::vector<Adapter> adapters_;
};

}  // namespace

std::unique_ptr<Driver> openVulkan() { return std::make_unique<VulkanDriver>(); }

}  // namespace goldrast::gpu
