// The two kernels of MircoWerner/VkRadixSort's multi radix sort. That project makes its own device, so only they run.
#include "../../packages/vulkan/native/compute.h"
#include "contender.h"
#include "multi_radixsort.h"
#include "multi_radixsort_histograms.h"

namespace {

/** As in its example. */
constexpr uint32_t kWorkgroupSize = 256, kKeysPerInvocation = 32, kDigits = 256;

struct Kernels : Contender {
  using Contender::Contender;
  ~Kernels() override {
    if (!gpu.pool) return;
    for (const Stage& stage : stages) {
      vkDestroyPipeline(gpu.device, stage.pipeline, nullptr);
      vkDestroyPipelineLayout(gpu.device, stage.layout, nullptr);
    }
    for (VkDescriptorSetLayout set : sets) vkDestroyDescriptorSetLayout(gpu.device, set, nullptr);
  }

  /** The first kernel reads set 0 and the second set 1, and a layout may have only one set that is pushed. */
  void compile() {
    VkDescriptorSetLayoutBinding bindings[3];
    for (uint32_t i = 0; i < 3; i++)
      bindings[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
    const VkDescriptorSetLayoutCreateInfo empty = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 0,
                                                   nullptr};
    const VkDescriptorSetLayoutCreateInfo pushed = {
        empty.sType, nullptr, VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR, 3, bindings};
    CHECK(vkCreateDescriptorSetLayout(gpu.device, &empty, nullptr, &sets[0]));
    CHECK(vkCreateDescriptorSetLayout(gpu.device, &pushed, nullptr, &sets[1]));
    const VrdxShader shaders[] = {{multi_radixsort_histograms, std::size(multi_radixsort_histograms), nullptr, 0, 0, 0},
                                  {multi_radixsort, std::size(multi_radixsort), nullptr, 0, 0, 0}};
    const VrdxCompilerCalls calls = {vkCreateShaderModule, vkDestroyShaderModule, vkCreateComputePipelines};
    const VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, 16};
    for (uint32_t i = 0; i < 2; i++) {
      const VkPipelineLayoutCreateInfo info = {
          VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1 + i, &sets[1 - i], 1, &range};
      CHECK(vkCreatePipelineLayout(gpu.device, &info, nullptr, &stages[i].layout));
      CHECK(vrdx_compile(gpu.device, &calls, VK_NULL_HANDLE, stages[i].layout, &shaders[i], nullptr,
                         &stages[i].pipeline));
    }
    push =
        reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(vkGetDeviceProcAddr(gpu.device, "vkCmdPushDescriptorSetKHR"));
  }

  void dispatch(uint32_t stage, const uint32_t (&parameters)[4], std::initializer_list<VkBuffer> bound) {
    const VkPipelineBindPoint compute = VK_PIPELINE_BIND_POINT_COMPUTE;
    uint32_t binding = 0;
    vkCmdBindPipeline(gpu.commands, compute, stages[stage].pipeline);
    for (VkBuffer buffer : bound) {
      const VkDescriptorBufferInfo range = {buffer, 0, VK_WHOLE_SIZE};
      const VkWriteDescriptorSet write = {
          VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, VK_NULL_HANDLE, binding++, 0, 1,
          VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,      nullptr, &range,         nullptr};
      push(gpu.commands, compute, stages[stage].layout, stage, 1, &write);
    }
    vkCmdPushConstants(gpu.commands, stages[stage].layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof parameters,
                       parameters);
    vkCmdDispatch(gpu.commands, parameters[2], 1, 1);
    vrdx_barrier(vkCmdPipelineBarrier, gpu.commands, VRDX_COMPUTE, VRDX_COMPUTE);
  }

  Job prepare(uint32_t count, bool pairs) override {
    if (pairs) return {};
    const uint32_t workgroups = (count - 1) / (kWorkgroupSize * kKeysPerInvocation) + 1;
    const Buffer keys = allocate(VkDeviceSize{4} * count);
    const VkBuffer spare = allocate(keys.size).handle, counts = allocate(VkDeviceSize{4} * kDigits * workgroups).handle;
    return {keys, {}, [=] {
              VkBuffer from = keys.handle, to = spare;
              for (uint32_t shift = 0; shift < 32; shift += 8, std::swap(from, to)) {
                const uint32_t parameters[] = {count, shift, workgroups, kKeysPerInvocation};
                dispatch(0, parameters, {from, counts});
                dispatch(1, parameters, {from, to, counts});
              }
            }};
  }

  struct Stage {
    VkPipelineLayout layout;
    VkPipeline pipeline;
  } stages[2]{};
  VkDescriptorSetLayout sets[2]{};
  PFN_vkCmdPushDescriptorSetKHR push = nullptr;
};

const bool added = addPeer([](uint32_t) -> std::unique_ptr<Contender> {
  auto kernels = std::make_unique<Kernels>("VkRadixSort");
  if (!openWithPushDescriptors(&kernels->gpu)) return nullptr;
  kernels->compile();
  return kernels;
});

}  // namespace
