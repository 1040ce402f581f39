// A driver that runs nothing. It notes what is recorded, counts live objects, and fails the call that a test picks.
#pragma once

#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "vk_radix_sort.h"

namespace fake {

struct Dispatch {
  std::vector<uint32_t> constants, parameters;
  std::vector<VkDescriptorBufferInfo> bindings;
  /** Three numbers, or the offset of the arguments. */
  std::vector<uint64_t> grid;
};

/** What a command buffer's handle points to. */
struct Commands {
  Dispatch next;
  std::vector<Dispatch> dispatches;
  std::vector<uint32_t> timestamps;
};

inline uint32_t workgroupSize = 1024, workgroupMemory = 49152, subgroupSize = 32;
inline std::string name = "fake";
inline bool pushesDescriptors = true;
inline long live = 0, calls = 0, failingCall = -1;

/** For a handle of any kind. */
template <class Handle>
Handle handleOf(uintptr_t number) {
  return Handle(number);
}

inline VkResult outcome() { return calls++ == failingCall ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS; }

/** Every object is a list of words: a pipeline's constants, or a buffer's or a memory's contents. */
using Object = std::vector<uint32_t>;

template <class Handle>
Object& objectOf(Handle handle) {
  return *reinterpret_cast<Object*>(handle);
}

inline Object contentsOf(const void*) { return {}; }
inline Object contentsOf(const VkBufferCreateInfo* info) { return Object(info->size / 4); }
inline Object contentsOf(const VkMemoryAllocateInfo* info) { return Object(info->allocationSize / 4); }
inline Object contentsOf(const VkComputePipelineCreateInfo* info) {
  const VkSpecializationInfo& given = *info->stage.pSpecializationInfo;
  const auto* words = static_cast<const uint32_t*>(given.pData);
  return Object(words, words + given.mapEntryCount);
}

template <class Info, class Handle>
VkResult VKAPI_CALL create(VkDevice, const Info* info, const VkAllocationCallbacks*, Handle* handle) {
  const VkResult result = outcome();
  if (result != VK_SUCCESS) return result;
  live++;
  *handle = handleOf<Handle>(reinterpret_cast<uintptr_t>(new Object(contentsOf(info))));
  return result;
}

template <class Handle>
void VKAPI_CALL destroy(VkDevice, Handle handle, const VkAllocationCallbacks*) {
  if (!handle) return;
  live--;
  delete &objectOf(handle);
}

template <class... Arguments>
VkResult VKAPI_CALL mayFail(Arguments...) {
  return outcome();
}

template <class... Arguments>
void VKAPI_CALL ignore(Arguments...) {}

inline Commands& commandsOf(VkCommandBuffer handle) { return *reinterpret_cast<Commands*>(handle); }

inline void addDispatch(VkCommandBuffer handle, std::vector<uint64_t> grid) {
  commandsOf(handle).next.grid = grid;
  commandsOf(handle).dispatches.push_back(commandsOf(handle).next);
}

inline void VKAPI_CALL describe(VkPhysicalDevice, VkPhysicalDeviceProperties2* all) {
  VkPhysicalDeviceLimits& limits = all->properties.limits;
  all->properties.apiVersion = VK_API_VERSION_1_2;
  all->properties.deviceName[name.copy(all->properties.deviceName, VK_MAX_PHYSICAL_DEVICE_NAME_SIZE - 1)] = 0;
  limits.maxComputeWorkGroupInvocations = limits.maxComputeWorkGroupSize[0] = workgroupSize;
  limits.maxComputeSharedMemorySize = workgroupMemory;
  limits.maxStorageBufferRange = limits.maxPerStageDescriptorStorageBuffers = UINT32_MAX;
  for (auto* link = static_cast<VkBaseOutStructure*>(all->pNext); link; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
      auto* subgroups = reinterpret_cast<VkPhysicalDeviceSubgroupProperties*>(link);
      subgroups->supportedStages = subgroups->supportedOperations = subgroupSize ? 0xff : 0;
    } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT) {
      auto* control = reinterpret_cast<VkPhysicalDeviceSubgroupSizeControlPropertiesEXT*>(link);
      control->minSubgroupSize = control->maxSubgroupSize = subgroupSize;
    }
  }
}

PFN_vkVoidFunction VKAPI_CALL find(VkInstance, const char* wanted);

#define CALL(name, ...) \
  { "vk" #name, reinterpret_cast<PFN_vkVoidFunction>(static_cast<PFN_vk##name>(__VA_ARGS__)) }
inline const std::map<std::string, PFN_vkVoidFunction> kCalls = {
    CALL(GetDeviceProcAddr, [](VkDevice, const char* wanted) { return find(VK_NULL_HANDLE, wanted); }),
    CALL(GetPhysicalDeviceProperties2, describe),
    CALL(GetPhysicalDeviceFeatures2, ignore),
    CALL(GetPhysicalDeviceMemoryProperties,
         [](VkPhysicalDevice, VkPhysicalDeviceMemoryProperties* memory) {
           *memory = {1, {{0xff, 0}}, 1, {{VkDeviceSize{1} << 40, 0}}};
         }),
    CALL(EnumerateDeviceExtensionProperties,
         [](VkPhysicalDevice, const char*, uint32_t* count, VkExtensionProperties* all) {
           *count = 1;
           if (all) *all = {VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, 1};
           return outcome();
         }),
    CALL(CreateComputePipelines,
         [](VkDevice device, VkPipelineCache, uint32_t, const VkComputePipelineCreateInfo* info,
            const VkAllocationCallbacks*, VkPipeline* pipeline) { return create(device, info, nullptr, pipeline); }),
    CALL(GetBufferMemoryRequirements,
         [](VkDevice, VkBuffer buffer, VkMemoryRequirements* needs) {
           *needs = {4 * objectOf(buffer).size(), 4, 1};
         }),
    CALL(MapMemory,
         [](VkDevice, VkDeviceMemory memory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags, void** mapped) {
           *mapped = objectOf(memory).data();
           return outcome();
         }),
    CALL(AllocateCommandBuffers,
         [](VkDevice, const VkCommandBufferAllocateInfo*, VkCommandBuffer* handle) {
           static Commands commands;
           *handle = reinterpret_cast<VkCommandBuffer>(&commands);
           return outcome();
         }),
    CALL(CmdBindPipeline, [](VkCommandBuffer handle, VkPipelineBindPoint,
                             VkPipeline pipeline) { commandsOf(handle).next.constants = objectOf(pipeline); }),
    CALL(CmdPushConstants,
         [](VkCommandBuffer handle, VkPipelineLayout, VkShaderStageFlags, uint32_t, uint32_t bytes, const void* data) {
           const auto* words = static_cast<const uint32_t*>(data);
           commandsOf(handle).next.parameters.assign(words, words + bytes / 4);
         }),
    CALL(CmdPushDescriptorSetKHR,
         [](VkCommandBuffer handle, VkPipelineBindPoint, VkPipelineLayout, uint32_t, uint32_t count,
            const VkWriteDescriptorSet* writes) {
           commandsOf(handle).next.bindings.clear();
           for (uint32_t i = 0; i < count; i++) commandsOf(handle).next.bindings.push_back(*writes[i].pBufferInfo);
         }),
    CALL(CmdDispatch,
         [](VkCommandBuffer handle, uint32_t x, uint32_t y, uint32_t z) {
           addDispatch(handle, {x, y, z});
         }),
    CALL(CmdDispatchIndirect, [](VkCommandBuffer handle, VkBuffer, VkDeviceSize at) { addDispatch(handle, {at}); }),
    CALL(CmdWriteTimestamp, [](VkCommandBuffer handle, VkPipelineStageFlagBits, VkQueryPool,
                               uint32_t query) { commandsOf(handle).timestamps.push_back(query); }),
    CALL(CreateShaderModule, create),
    CALL(DestroyShaderModule, destroy),
    CALL(DestroyPipeline, destroy),
    CALL(CreatePipelineLayout, create),
    CALL(DestroyPipelineLayout, destroy),
    CALL(CmdCopyBuffer, ignore),
    CALL(CreateDescriptorSetLayout, create),
    CALL(DestroyDescriptorSetLayout, destroy),
    CALL(CmdPipelineBarrier, ignore),
    CALL(CreateBuffer, create),
    CALL(DestroyBuffer, destroy),
    CALL(BindBufferMemory, mayFail),
    CALL(AllocateMemory, create),
    CALL(FreeMemory, destroy),
    CALL(BeginCommandBuffer, mayFail),
    CALL(CreateCommandPool, create),
    CALL(DestroyCommandPool, destroy),
    CALL(EndCommandBuffer, mayFail),
    CALL(QueueSubmit, mayFail),
    CALL(QueueWaitIdle, mayFail),
};
#undef CALL

inline PFN_vkVoidFunction VKAPI_CALL find(VkInstance, const char* wanted) {
  const auto found = kCalls.find(wanted);
  return found == kCalls.end() || (!pushesDescriptors && std::strstr(wanted, "PushDescriptor")) ? nullptr
                                                                                                : found->second;
}

/** Its allocations count as calls and as live objects too. */
inline const VkAllocationCallbacks kAllocator = {
    nullptr,
    [](void*, size_t size, size_t, VkSystemAllocationScope) -> void* {
      if (outcome() != VK_SUCCESS) return nullptr;
      live++;
      return std::malloc(size);
    },
    nullptr,
    [](void*, void* memory) {
      live -= memory != nullptr;
      std::free(memory);
    },
    nullptr,
    nullptr,
};

inline VrdxSorterCreateInfo createInfo() {
  VrdxSorterCreateInfo info{};
  info.physicalDevice = handleOf<VkPhysicalDevice>(1);
  info.device = handleOf<VkDevice>(1);
  info.instance = handleOf<VkInstance>(1);
  info.pfnGetInstanceProcAddr = find;
  info.pAllocator = &kAllocator;
  info.features = VRDX_FEATURE_SUBGROUP_SIZE_CONTROL_BIT;
  return info;
}

/** The storage is buffer 1, the keys 2, the values 3 and the count 4. */
inline VrdxSortInfo sortInfo(uint32_t count, bool pairs, bool indirect) {
  VrdxSortInfo info{};
  info.elementCount = count;
  info.storageBuffer = handleOf<VkBuffer>(1);
  info.keysBuffer = handleOf<VkBuffer>(2);
  info.valuesBuffer = handleOf<VkBuffer>(pairs ? 3 : 0);
  info.elementCountBuffer = handleOf<VkBuffer>(indirect ? 4 : 0);
  return info;
}

inline Commands record(VrdxSorter sorter, const VrdxSortInfo& info, VkResult* result = nullptr) {
  Commands commands;
  const VkResult got = vrdxCmdSortWithInfo(reinterpret_cast<VkCommandBuffer>(&commands), sorter, &info);
  if (result) *result = got;
  return commands;
}

}  // namespace fake
