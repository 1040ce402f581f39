#ifndef VRDX_INTERNAL_H
#define VRDX_INTERNAL_H

#include <stdbool.h>

#include "../../packages/vulkan/native/compute.h"
#include "table.h"
#include "vk_radix_sort.h"

#define TRY(call)                          \
  do {                                     \
    const VkResult tried = (call);         \
    if (tried != VK_SUCCESS) return tried; \
  } while (0)

#define BAD_ARGUMENT VK_ERROR_VALIDATION_FAILED_EXT

// loader.c

#define INSTANCE_CALLS(F)                                                         \
  F(GetDeviceProcAddr) F(GetPhysicalDeviceProperties2) F(GetPhysicalDeviceFeatures2) \
  F(GetPhysicalDeviceMemoryProperties) F(EnumerateDeviceExtensionProperties)

#define DEVICE_CALLS(F)                                                                                             \
  F(CreateShaderModule) F(DestroyShaderModule) F(CreateComputePipelines) F(DestroyPipeline) F(CreatePipelineLayout) \
  F(DestroyPipelineLayout) F(CreateDescriptorSetLayout) F(DestroyDescriptorSetLayout) F(CmdBindPipeline)            \
  F(CmdPushConstants) F(CmdDispatch) F(CmdDispatchIndirect) F(CmdCopyBuffer) F(CmdPipelineBarrier)                  \
  F(CmdWriteTimestamp) F(CreateBuffer) F(DestroyBuffer) F(GetBufferMemoryRequirements) F(AllocateMemory)            \
  F(FreeMemory) F(BindBufferMemory) F(MapMemory) F(CreateCommandPool) F(DestroyCommandPool)                         \
  F(AllocateCommandBuffers) F(BeginCommandBuffer) F(EndCommandBuffer) F(QueueSubmit) F(QueueWaitIdle)

typedef struct Calls {
#define DECLARE(name) PFN_vk##name name;
  INSTANCE_CALLS(DECLARE)
  DEVICE_CALLS(DECLARE)
#undef DECLARE
  /** Exactly one of these is set. */
  PFN_vkGetBufferDeviceAddress GetBufferDeviceAddress;
  PFN_vkCmdPushDescriptorSetKHR CmdPushDescriptorSet;
} Calls;

VkResult vrdx_load_instance_calls(const VrdxSorterCreateInfo* info, Calls* vk);
VkResult vrdx_load_device_calls(const VrdxSorterCreateInfo* info, Calls* vk);

// memory.c

/** Zeroed, or null. */
void* vrdx_allocate(const VkAllocationCallbacks* allocator, size_t bytes);
void vrdx_free(const VkAllocationCallbacks* allocator, void* memory);

// unpack.c. Both return words to free, or null.

uint32_t* vrdx_unpack_plans(const VkAllocationCallbacks* allocator);
uint32_t* vrdx_unpack_kernels(const VkAllocationCallbacks* allocator);
/** Sets the shader's code to a module of the unpacked kernels. */
void vrdx_find_module(const uint32_t* kernels, uint32_t module, bool descriptors, VrdxShader* shader);

// device.c

typedef struct Device {
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  /** The width that kernels may rely on, or 0, and how their pipelines ask for it. */
  uint32_t subgroupSize, pinnedSize;
  VkPipelineShaderStageCreateFlags subgroupFlags;
  bool takesLaneAddresses;
} Device;

VkResult vrdx_describe_device(const VrdxSorterCreateInfo* info, const Calls* vk, Device* device);
/** Null if the device is below Vulkan's own minimums. */
const DeviceClass* vrdx_choose_class(const uint32_t* table, const Device* device, VrdxTuning tuning);

// pipelines.c

/** The most that every device offers. */
enum { PUSH_WORDS = 32 };

typedef struct Pipeline {
  Ref kernel;
  VkPipeline handle;
  struct Pipeline* next;
} Pipeline;

/** Nothing in it changes after its creation but the seed. */
struct VrdxSorter_T {
  VkDevice device;
  Calls vk;
  VkAllocationCallbacks callbacks;
  const VkAllocationCallbacks* allocator;
  uint32_t* table;
  VkDescriptorSetLayout setLayout;
  VkPipelineLayout layout;
  Pipeline* pipelines;
  /** By VrdxSortMode. Null for calls that it does not serve. */
  const Variant* variants[2];
  /** The variables that all its calls share. */
  int64_t variables[VARIABLE_END];
  VrdxSorterProperties properties;
  uint32_t queryCount;
  volatile long seed;
};

/** What only creation needs. */
typedef struct Creation {
  VrdxSorter sorter;
  const VrdxSorterCreateInfo* info;
  Device device;
  uint32_t* kernels;
} Creation;

VkResult vrdx_create_layout(const Creation* creation);
/** Compiles those of the plan's kernels that the sorter lacks. */
VkResult vrdx_compile_plan(const Creation* creation, const Plan* plan);
VkPipeline vrdx_find_pipeline(VrdxSorter sorter, Ref kernel);
void vrdx_destroy_pipelines(VrdxSorter sorter);

// replay.c

enum { MOST_BUFFERS = 3 };

typedef struct Place {
  VkBuffer buffer;
  VkDeviceSize offset;
} Place;

typedef struct Call {
  /** With none, only the timestamps are written. */
  const Plan* plan;
  const int64_t* variables;
  uint32_t count;
  /** Where the GPU holds the count, if it does. */
  Place countPlace;
  /** The storage, then the plan's arrays. */
  Place buffers[MOST_BUFFERS];
  VkQueryPool queryPool;
  uint32_t query;
} Call;

VkDeviceSize vrdx_storage_size(VrdxSorter sorter, const Plan* plan, uint32_t count);
VkBufferUsageFlags vrdx_storage_usage(VrdxSorter sorter);
void vrdx_replay(VkCommandBuffer commands, VrdxSorter sorter, const Call* call);

// check.c

/** Runs the class's trial on the caller's queue. */
VkResult vrdx_check_driver(const Creation* creation, const DeviceClass* deviceClass, bool* passed);

#endif
