// Before subgroups are trusted, kernels that clamp their indices sort a known input on the caller's queue.
#include <string.h>

#include "internal.h"

enum { KEY_MASK = 0xffff, ALIGNMENT = 256 };

/** One buffer in host memory: the storage, the keys, then the values. */
typedef struct Trial {
  VkBuffer buffer;
  VkDeviceMemory memory;
  VkCommandPool pool;
  void* mapped;
} Trial;

/** Runs of spread digits alternate with runs of few digits, where many lanes share a counter. */
static uint32_t keyAt(uint32_t index) {
  return ((index + 1) * 0x9e3779b1u >> 11) & (index % 600 < 300 ? KEY_MASK : 0x8103);
}

/** Pairs that rise strictly, each with its own key, are the stable order of all. */
static bool isSorted(const uint32_t* keys, const uint32_t* values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (values[i] >= count || keys[i] != keyAt(values[i])) return false;
    if (i && (keys[i - 1] > keys[i] || (keys[i - 1] == keys[i] && values[i - 1] >= values[i]))) return false;
  }
  return true;
}

static VkResult createBuffer(const Creation* creation, VkDeviceSize size, Trial* trial) {
  const VrdxSorter sorter = creation->sorter;
  const VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = vrdx_storage_usage(sorter)};
  VkBuffer buffer;
  TRY(sorter->vk.CreateBuffer(sorter->device, &info, sorter->allocator, &buffer));
  trial->buffer = buffer;

  VkMemoryRequirements needs;
  sorter->vk.GetBufferMemoryRequirements(sorter->device, buffer, &needs);
  // Vulkan promises such a type for every buffer.
  const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryType* types = creation->device.memory.memoryTypes;
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) || (types[type].propertyFlags & wanted) != wanted) type++;
  const VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, NULL,
                                           VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT, 0};
  const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           sorter->properties.usesDeviceAddresses ? &flags : NULL, needs.size, type};
  VkDeviceMemory memory;
  TRY(sorter->vk.AllocateMemory(sorter->device, &allocation, sorter->allocator, &memory));
  trial->memory = memory;
  TRY(sorter->vk.BindBufferMemory(sorter->device, buffer, memory, 0));
  return sorter->vk.MapMemory(sorter->device, memory, 0, VK_WHOLE_SIZE, 0, &trial->mapped);
}

static VkResult submit(const Creation* creation, const Call* call, Trial* trial) {
  const VrdxSorter sorter = creation->sorter;
  const VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                            creation->info->queueFamilyIndex};
  VkCommandPool pool;
  TRY(sorter->vk.CreateCommandPool(sorter->device, &poolInfo, sorter->allocator, &pool));
  trial->pool = pool;
  const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VkCommandBuffer commands;
  TRY(sorter->vk.AllocateCommandBuffers(sorter->device, &one, &commands));
  TRY(sorter->vk.BeginCommandBuffer(commands, &begin));
  vrdx_replay(commands, sorter, call);
  vrdx_barrier(sorter->vk.CmdPipelineBarrier, commands, VRDX_COMPUTE, VRDX_HOST_READ);
  TRY(sorter->vk.EndCommandBuffer(commands));
  const VkSubmitInfo work = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  TRY(sorter->vk.QueueSubmit(creation->info->queue, 1, &work, VK_NULL_HANDLE));
  return sorter->vk.QueueWaitIdle(creation->info->queue);
}

static VkResult run(const Creation* creation, const Plan* plan, Trial* trial, bool* passed) {
  const uint32_t count = plan->maxCount;
  const VkDeviceSize keysAt = vrdx_storage_size(creation->sorter, plan, count);
  const VkDeviceSize valuesAt = keysAt + (4 * count + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  TRY(vrdx_compile_plan(creation, plan));
  TRY(createBuffer(creation, valuesAt + 4 * count, trial));
  uint32_t *const keys = (uint32_t*)trial->mapped + keysAt / 4, *const values = (uint32_t*)trial->mapped + valuesAt / 4;
  memset(trial->mapped, 0, (size_t)keysAt);
  for (uint32_t i = 0; i < count; i++) {
    keys[i] = keyAt(i);
    values[i] = i;
  }
  const int64_t variables[VARIABLE_END] = {[VARIABLE_MASK_LOW] = KEY_MASK};
  const Call call = {
      .plan = plan,
      .variables = variables,
      .count = count,
      .buffers = {{trial->buffer, 0}, {trial->buffer, keysAt}, {trial->buffer, valuesAt}},
  };
  TRY(submit(creation, &call, trial));
  *passed = isSorted(keys, values, count);
  return VK_SUCCESS;
}

VkResult vrdx_check_driver(const Creation* creation, const DeviceClass* deviceClass, bool* passed) {
  const VrdxSorter sorter = creation->sorter;
  Trial trial = {.mapped = NULL};
  const VkResult result = run(creation, RECORD(Plan, sorter->table, deviceClass->trial), &trial, passed);
  sorter->vk.DestroyCommandPool(sorter->device, trial.pool, sorter->allocator);
  sorter->vk.DestroyBuffer(sorter->device, trial.buffer, sorter->allocator);
  sorter->vk.FreeMemory(sorter->device, trial.memory, sorter->allocator);
  vrdx_destroy_pipelines(sorter);
  return result;
}
