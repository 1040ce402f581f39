// The little of an engine that the tests and the benchmark need. Any failure ends the process.
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef HARNESS_VOLK
#include <volk.h>
#else
#include <vulkan/vulkan.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define EXPECT(condition) expectAt((condition), #condition, __FILE__, __LINE__)
#define CHECK(call) EXPECT((call) == VK_SUCCESS)
void expectAt(bool holds, const char* text, const char* file, int line);

typedef struct Gpu {
  VkInstance instance;
  VkPhysicalDevice physicalDevice;
  VkPhysicalDeviceProperties properties;
  uint32_t queueFamily;
  VkDevice device;
  VkQueue queue;
  VkCommandPool pool;
  VkCommandBuffer commands;
} Gpu;

typedef struct Buffer {
  VkBuffer handle;
  VkDeviceMemory memory;
  VkDeviceSize size;
  /** Null unless it is on the host. */
  uint32_t* words;
} Buffer;

/** The best physical device, on an instance of this Vulkan version. */
Gpu findGpu(uint32_t apiVersion);
/** False where the device lacks a feature or an extension. */
bool openGpu(Gpu* gpu, const void* features, uint32_t extensionCount, const char* const* extensions);
/** With the one feature that older programs enable. */
bool openWithAddresses(Gpu* gpu);
bool openWithPushDescriptors(Gpu* gpu);
void closeGpu(Gpu* gpu);

Buffer createBuffer(const Gpu* gpu, VkDeviceSize size, VkBufferUsageFlags usage, bool onHost);
void destroyBuffer(const Gpu* gpu, const Buffer* buffer);
VkQueryPool createTimestamps(const Gpu* gpu, uint32_t count);

VkCommandBuffer beginCommands(const Gpu* gpu);
void barrier(const Gpu* gpu, VkPipelineStageFlags from, VkAccessFlags writes, VkPipelineStageFlags to,
             VkAccessFlags accesses);
void copyBuffer(const Gpu* gpu, const Buffer* from, const Buffer* to);
/** Waits for the commands, whose writes the host then sees. */
void submitCommands(const Gpu* gpu);

#ifdef __cplusplus
}
#endif

#endif
