#include "gpu/vulkan_pipelines.hpp"

#include "compile/spirv.hpp"

namespace goldrast::gpu {
namespace {

constexpr vk::DescriptorType kBlockType = vk::DescriptorType::eUniformBufferDynamic;
constexpr vk::DescriptorType kTextureType = vk::DescriptorType::eCombinedImageSampler;

vk::CompareOp compareOp(DepthTest test) {
  switch (test) {
    case DepthTest::Less: return vk::CompareOp::eLess;
    case DepthTest::LessEqual: return vk::CompareOp::eLessOrEqual;
    case DepthTest::Greater: return vk::CompareOp::eGreater;
    case DepthTest::GreaterEqual: return vk::CompareOp::eGreaterOrEqual;
    case DepthTest::Off: break;
  }
  return vk::CompareOp::eAlways;
}

vk::PipelineRasterizationStateCreateInfo rasterState(const Pipeline& pipeline) {
  return {.cullMode = pipeline.cull == Cull::None    ? vk::CullModeFlagBits::eNone
                      : pipeline.cull == Cull::Front ? vk::CullModeFlagBits::eFront
                                                     : vk::CullModeFlagBits::eBack,
          .frontFace = pipeline.frontFace == Winding::Clockwise ? vk::FrontFace::eClockwise
                                                                : vk::FrontFace::eCounterClockwise,
          .lineWidth = 1};
}

// The negative height puts +y up, which gives Direct3D's conventions.
vk::Viewport uprightViewport(const DrawList& list) {
  const glm::vec2 size(list.image.size.width, list.image.size.height);
  return {0, size.y, size.x, -size.y, 0, 1};
}

void fillSet(const VulkanDevice& device, vk::DescriptorSet set, const Program& program,
             vk::Buffer uniforms, const VulkanTexture* texture) {
  for (std::uint32_t i = 0; i < program.blocks.size(); ++i) {
    const vk::DescriptorBufferInfo range{uniforms, 0, program.blocks[i].size};
    device->updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                        .dstBinding = i,
                                                        .descriptorCount = 1,
                                                        .descriptorType = kBlockType,
                                                        .pBufferInfo = &range},
                                 {});
  }
  if (texture == nullptr) return;
  const vk::DescriptorImageInfo image{*texture->sampler, *texture->image.view,
                                      vk::ImageLayout::eShaderReadOnlyOptimal};
  device->updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                      .dstBinding = *program.textureBinding,
                                                      .descriptorCount = 1,
                                                      .descriptorType = kTextureType,
                                                      .pImageInfo = &image},
                               {});
}

}  // namespace

vk::UniqueRenderPass makeRenderPass(const VulkanDevice& device, const ImageSettings& image) {
  using Layout = vk::ImageLayout;
  using Load = vk::AttachmentLoadOp;
  using Store = vk::AttachmentStoreOp;
  const bool resolves = image.samples > 1;
  const std::array<vk::AttachmentDescription, 3> attachments{
      {{.format = colorFormatOf(image.encoding),
        .samples = samplesOf(image),
        .loadOp = Load::eClear,
        .storeOp = resolves ? Store::eDontCare : Store::eStore,
        .finalLayout = resolves ? Layout::eColorAttachmentOptimal : Layout::eTransferSrcOptimal},
       {.format = kDepthFormat,
        .samples = samplesOf(image),
        .loadOp = Load::eClear,
        .storeOp = Store::eDontCare,
        .stencilLoadOp = Load::eDontCare,
        .finalLayout = Layout::eDepthStencilAttachmentOptimal},
       {.format = colorFormatOf(image.encoding),
        .loadOp = Load::eDontCare,
        .finalLayout = Layout::eTransferSrcOptimal}}};
  const vk::AttachmentReference color{0, Layout::eColorAttachmentOptimal};
  const vk::AttachmentReference depth{1, Layout::eDepthStencilAttachmentOptimal};
  const vk::AttachmentReference resolved{2, Layout::eColorAttachmentOptimal};
  const vk::SubpassDescription subpass{.colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pResolveAttachments = resolves ? &resolved : nullptr,
                                       .pDepthStencilAttachment = &depth};
  const vk::SubpassDependency beforeCopy{
      .srcSubpass = 0,
      .dstSubpass = VK_SUBPASS_EXTERNAL,
      .srcStageMask = vk::PipelineStageFlagBits::eColorAttachmentOutput,
      .dstStageMask = vk::PipelineStageFlagBits::eTransfer,
      .srcAccessMask = vk::AccessFlagBits::eColorAttachmentWrite,
      .dstAccessMask = vk::AccessFlagBits::eTransferRead};
  return device->createRenderPassUnique({.attachmentCount = resolves ? 3U : 2U,
                                         .pAttachments = attachments.data(),
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &beforeCopy});
}

VulkanProgram makeProgram(const VulkanDevice& device, const Program& program, vk::Buffer uniforms,
                          std::span<const VulkanTexture> textures) {
  VulkanProgram result;
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    const auto index = static_cast<std::size_t>(stage);
    const shader::CompiledStage compiled = shader::compile(
        {stage, ShaderLanguage::Glsl, "the translated shader", program.glsl[index]});
    result.modules[index] = device->createShaderModuleUnique(
        {.codeSize = compiled.spirv.size() * 4, .pCode = compiled.spirv.data()});
  }
  std::vector<vk::DescriptorSetLayoutBinding> bindings;
  bindings.reserve(program.blocks.size());
  for (const shader::UniformBlock& block : program.blocks) {
    bindings.push_back({countOf(bindings), kBlockType, 1,
                        block.stage == Stage::Vertex ? vk::ShaderStageFlagBits::eVertex
                                                     : vk::ShaderStageFlagBits::eFragment});
  }
  if (program.textureBinding)
    bindings.push_back(
        {*program.textureBinding, kTextureType, 1, vk::ShaderStageFlagBits::eFragment});
  result.setLayout = device->createDescriptorSetLayoutUnique(
      {.bindingCount = countOf(bindings), .pBindings = bindings.data()});
  result.layout =
      device->createPipelineLayoutUnique({.setLayoutCount = 1, .pSetLayouts = &*result.setLayout});
  const std::vector layouts(program.textureBinding ? textures.size() : 1, *result.setLayout);
  const std::array<vk::DescriptorPoolSize, 2> room{
      {{kBlockType, countOf(layouts) * (countOf(bindings) + 1)}, {kTextureType, countOf(layouts)}}};
  result.pool = device->createDescriptorPoolUnique(
      {.maxSets = countOf(layouts), .poolSizeCount = countOf(room), .pPoolSizes = room.data()});
  result.sets = device->allocateDescriptorSets({.descriptorPool = *result.pool,
                                                .descriptorSetCount = countOf(layouts),
                                                .pSetLayouts = layouts.data()});
  for (std::size_t i = 0; i < result.sets.size(); ++i)
    fillSet(device, result.sets[i], program, uniforms,
            program.textureBinding ? &textures[i] : nullptr);
  return result;
}

vk::UniquePipeline makePipeline(const VulkanDevice& device, const DrawList& list,
                                const Pipeline& pipeline, const VulkanProgram& program,
                                vk::RenderPass pass) {
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
      {{.stage = vk::ShaderStageFlagBits::eVertex, .module = *program.modules[0], .pName = "main"},
       {.stage = vk::ShaderStageFlagBits::eFragment,
        .module = *program.modules[1],
        .pName = "main"}}};
  const std::array<vk::VertexInputBindingDescription, 2> buffers{
      {{kVertexBuffer, sizeof(Vertex)}, {kPaintBuffer, sizeof(Paint)}}};
  std::vector<vk::VertexInputAttributeDescription> attributes;
  for (const auto& [location, attribute, variable] : list.programs[pipeline.program].inputs) {
    const auto [buffer, offset, floats] = placeOf(attribute);
    attributes.push_back({location, buffer,
                          floats == 2 ? vk::Format::eR32G32Sfloat : vk::Format::eR32G32B32Sfloat,
                          offset});
  }
  const vk::PipelineVertexInputStateCreateInfo input{
      .vertexBindingDescriptionCount = countOf(buffers),
      .pVertexBindingDescriptions = buffers.data(),
      .vertexAttributeDescriptionCount = countOf(attributes),
      .pVertexAttributeDescriptions = attributes.data()};
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology =
                                                              vk::PrimitiveTopology::eTriangleList};
  const vk::Viewport viewport = uprightViewport(list);
  const vk::Rect2D scissor{.extent = extentOf(list.image)};
  const vk::PipelineViewportStateCreateInfo view{
      .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &scissor};
  const vk::PipelineRasterizationStateCreateInfo raster = rasterState(pipeline);
  const vk::PipelineMultisampleStateCreateInfo multisample{.rasterizationSamples =
                                                               samplesOf(list.image)};
  const vk::PipelineDepthStencilStateCreateInfo depth{
      .depthTestEnable = list.depthTest == DepthTest::Off ? VK_FALSE : VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = compareOp(list.depthTest)};
  const vk::PipelineColorBlendAttachmentState opaque{.colorWriteMask = ~vk::ColorComponentFlags()};
  const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = 1, .pAttachments = &opaque};
  return device
      ->createGraphicsPipelineUnique({}, {.stageCount = countOf(stages),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = *program.layout,
                                          .renderPass = pass})
      .value;
}

}  // namespace goldrast::gpu
