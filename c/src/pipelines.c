#include <string.h>

#include "internal.h"

VkResult vrdx_create_layout(const Creation* creation) {
  const VrdxSorter sorter = creation->sorter;
  const bool descriptors = !sorter->properties.usesDeviceAddresses;
  if (descriptors) {
    if (creation->device.properties.limits.maxPerStageDescriptorStorageBuffers < MOST_BINDINGS) {
      return VK_ERROR_FEATURE_NOT_PRESENT;
    }
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
    for (uint32_t i = 0; i < MOST_BINDINGS; i++) {
      bindings[i] =
          (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = MOST_BINDINGS,
        .pBindings = bindings,
    };
    // A failed call leaves its output undefined, so the sorter gets only handles that exist.
    VkDescriptorSetLayout setLayout;
    TRY(sorter->vk.CreateDescriptorSetLayout(sorter->device, &set, sorter->allocator, &setLayout));
    sorter->setLayout = setLayout;
  }
  const VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, 4 * PUSH_WORDS};
  const VkPipelineLayoutCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = descriptors,
      .pSetLayouts = &sorter->setLayout,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &range,
  };
  VkPipelineLayout layout;
  TRY(sorter->vk.CreatePipelineLayout(sorter->device, &info, sorter->allocator, &layout));
  sorter->layout = layout;
  return VK_SUCCESS;
}

static VkResult compileKernel(const Creation* creation, const Kernel* kernel, VkPipeline* pipeline) {
  const VrdxSorter sorter = creation->sorter;
  const Device* device = &creation->device;
  uint32_t constants[VRDX_MOST_CONSTANTS];
  uint32_t count = LENGTH(sorter->table, kernel->constants);
  memcpy(constants, ITEMS(sorter->table, kernel->constants), count * sizeof *constants);
  constants[count++] = sorter->properties.subgroupSize;
  constants[count++] = device->takesLaneAddresses;

  VrdxShader shader = {.constants = constants, .constantCount = count};
  if (kernel->usesSubgroups) {
    shader.stageFlags = device->subgroupFlags;
    shader.subgroupSize = device->pinnedSize;
  }
  vrdx_find_module(creation->kernels, kernel->module, !sorter->properties.usesDeviceAddresses, &shader);
  const Calls* vk = &sorter->vk;
  const VrdxCompilerCalls calls = {vk->CreateShaderModule, vk->DestroyShaderModule, vk->CreateComputePipelines};
  return vrdx_compile(sorter->device, &calls, creation->info->pipelineCache, sorter->layout, &shader,
                      sorter->allocator, pipeline);
}

VkResult vrdx_compile_plan(const Creation* creation, const Plan* plan) {
  const VrdxSorter sorter = creation->sorter;
  for (uint32_t i = 0; i < LENGTH(sorter->table, plan->kernels); i++) {
    const Ref kernel = ITEMS(sorter->table, plan->kernels)[i];
    if (vrdx_find_pipeline(sorter, kernel)) continue;
    Pipeline* const pipeline = vrdx_allocate(sorter->allocator, sizeof *pipeline);
    if (!pipeline) return VK_ERROR_OUT_OF_HOST_MEMORY;
    *pipeline = (Pipeline){kernel, VK_NULL_HANDLE, sorter->pipelines};
    sorter->pipelines = pipeline;
    TRY(compileKernel(creation, RECORD(Kernel, sorter->table, kernel), &pipeline->handle));
  }
  return VK_SUCCESS;
}

VkPipeline vrdx_find_pipeline(VrdxSorter sorter, Ref kernel) {
  for (const Pipeline* each = sorter->pipelines; each; each = each->next) {
    if (each->kernel == kernel) return each->handle;
  }
  return VK_NULL_HANDLE;
}

void vrdx_destroy_pipelines(VrdxSorter sorter) {
  while (sorter->pipelines) {
    Pipeline* const first = sorter->pipelines;
    sorter->pipelines = first->next;
    sorter->vk.DestroyPipeline(sorter->device, first->handle, sorter->allocator);
    vrdx_free(sorter->allocator, first);
  }
}
