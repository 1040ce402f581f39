#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_LISTED = 32 };

void expectAt(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  exit(1);
}

static int rankOf(VkPhysicalDeviceType type) {
  return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 2 : type != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

/** The last family with compute and timestamps, which is the one with no graphics where there is such a one. */
static uint32_t computeFamily(VkPhysicalDevice physicalDevice) {
  VkQueueFamilyProperties families[MOST_LISTED];
  uint32_t count = MOST_LISTED;
  vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice, &count, families);
  while (count &&
         !((families[count - 1].queueFlags & VK_QUEUE_COMPUTE_BIT) && families[count - 1].timestampValidBits)) {
    count--;
  }
  expectAt(count > 0, "the device has no compute queue with timestamps", __FILE__, __LINE__);
  return count - 1;
}

Gpu findGpu(uint32_t apiVersion) {
  Gpu gpu = {.instance = VK_NULL_HANDLE};
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = apiVersion};
  VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
#ifdef HARNESS_VOLK
  CHECK(volkInitialize());
#endif
  expectAt(vkCreateInstance(&info, NULL, &gpu.instance) == VK_SUCCESS, "there is no Vulkan driver", __FILE__, __LINE__);
#ifdef HARNESS_VOLK
  volkLoadInstance(gpu.instance);
#endif
  VkPhysicalDevice all[MOST_LISTED];
  uint32_t count = MOST_LISTED;
  const VkResult listed = vkEnumeratePhysicalDevices(gpu.instance, &count, all);
  expectAt(listed >= 0 && count > 0, "there is no Vulkan device", __FILE__, __LINE__);
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[i], &properties);
    if (i && rankOf(properties.deviceType) <= rankOf(gpu.properties.deviceType)) continue;
    gpu.physicalDevice = all[i];
    gpu.properties = properties;
  }
  gpu.queueFamily = computeFamily(gpu.physicalDevice);
  return gpu;
}

bool openGpu(Gpu* gpu, const void* features, uint32_t extensionCount, const char* const* extensions) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, gpu->queueFamily, 1, &priority};
  const VkDeviceCreateInfo info = {
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features, 0, 1, &queue, 0, NULL, extensionCount, extensions, NULL};
  if (vkCreateDevice(gpu->physicalDevice, &info, NULL, &gpu->device) != VK_SUCCESS) return false;
  vkGetDeviceQueue(gpu->device, gpu->queueFamily, 0, &gpu->queue);
  const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                        VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, gpu->queueFamily};
  CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->pool));
  const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, gpu->pool,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  CHECK(vkAllocateCommandBuffers(gpu->device, &one, &gpu->commands));
  return true;
}

bool openWithAddresses(Gpu* gpu) {
  const VkPhysicalDeviceVulkan12Features features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                     .bufferDeviceAddress = VK_TRUE};
  return openGpu(gpu, &features, 0, NULL);
}

bool openWithPushDescriptors(Gpu* gpu) {
  const char* const extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
  return openGpu(gpu, NULL, 1, &extension);
}

void closeGpu(Gpu* gpu) {
  if (gpu->pool) {
    vkDestroyCommandPool(gpu->device, gpu->pool, NULL);
    vkDestroyDevice(gpu->device, NULL);
  }
  vkDestroyInstance(gpu->instance, NULL);
}

Buffer createBuffer(const Gpu* gpu, VkDeviceSize size, VkBufferUsageFlags usage, bool onHost) {
  Buffer buffer = {.size = size};
  const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
  CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
  VkMemoryRequirements needs;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
  vkGetPhysicalDeviceMemoryProperties(gpu->physicalDevice, &memory);

  const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags choices[] = {visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, visible};
  VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO};
  if (usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) flags.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
  for (uint32_t i = 0; !buffer.memory && i < 2 * memory.memoryTypeCount; i++) {
    const uint32_t type = i % memory.memoryTypeCount;
    const VkMemoryPropertyFlags wanted = onHost ? choices[i != type] : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type};
    CHECK(vkAllocateMemory(gpu->device, &allocation, NULL, &buffer.memory));
  }
  CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
  void* mapped = NULL;
  if (onHost) CHECK(vkMapMemory(gpu->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  buffer.words = mapped;
  return buffer;
}

void destroyBuffer(const Gpu* gpu, const Buffer* buffer) {
  vkDestroyBuffer(gpu->device, buffer->handle, NULL);
  vkFreeMemory(gpu->device, buffer->memory, NULL);
}

VkQueryPool createTimestamps(const Gpu* gpu, uint32_t count) {
  const VkQueryPoolCreateInfo info = {
      VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, NULL, 0, VK_QUERY_TYPE_TIMESTAMP, count, 0};
  VkQueryPool pool;
  CHECK(vkCreateQueryPool(gpu->device, &info, NULL, &pool));
  return pool;
}

VkCommandBuffer beginCommands(const Gpu* gpu) {
  const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(gpu->commands, &info));
  return gpu->commands;
}

void barrier(const Gpu* gpu, VkPipelineStageFlags from, VkAccessFlags writes, VkPipelineStageFlags to,
             VkAccessFlags accesses) {
  const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, writes, accesses};
  vkCmdPipelineBarrier(gpu->commands, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}

void copyBuffer(const Gpu* gpu, const Buffer* from, const Buffer* to) {
  const VkBufferCopy region = {0, 0, from->size < to->size ? from->size : to->size};
  vkCmdCopyBuffer(gpu->commands, from->handle, to->handle, 1, &region);
}

void submitCommands(const Gpu* gpu) {
  barrier(gpu, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
          VK_ACCESS_HOST_READ_BIT);
  CHECK(vkEndCommandBuffer(gpu->commands));
  const VkSubmitInfo work = {
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &gpu->commands};
  CHECK(vkQueueSubmit(gpu->queue, 1, &work, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(gpu->queue));
}
