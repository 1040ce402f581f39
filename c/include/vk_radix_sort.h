// vrdx: a stable GPU sort that records into your command buffer. docs/c.md is the manual. C99 or C++11.
#ifndef VK_RADIX_SORT_H
#define VK_RADIX_SORT_H

#include <vulkan/vulkan_core.h>

#include "vrdx_version.h"

#define VRDX_VERSION ((VRDX_VERSION_MAJOR << 22) | (VRDX_VERSION_MINOR << 12) | VRDX_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/** Holds pipelines, and no buffer. Any number of threads may record with one at once. */
VK_DEFINE_HANDLE(VrdxSorter)

typedef enum VrdxKeyType {
  VRDX_KEY_TYPE_U32,
  VRDX_KEY_TYPE_I32,
  VRDX_KEY_TYPE_F32,
  VRDX_KEY_TYPE_U64,
  VRDX_KEY_TYPE_I64,
  VRDX_KEY_TYPE_F64
} VrdxKeyType;

typedef enum VrdxOrder { VRDX_ORDER_ASCENDING, VRDX_ORDER_DESCENDING } VrdxOrder;

/** Which calls a sorter serves. */
typedef enum VrdxValues {
  /** Those with and those without values. Each of the others compiles fewer kernels. */
  VRDX_VALUES_OPTIONAL,
  VRDX_VALUES_NONE,
  VRDX_VALUES_CARRIED,
  /** The values are not read, and receive the index that each key had. */
  VRDX_VALUES_INDICES
} VrdxValues;

typedef enum VrdxTuning {
  /** The published profile of the device, or else the default. */
  VRDX_TUNING_AUTOMATIC,
  VRDX_TUNING_DEFAULT,
  /** For the least that Vulkan allows: 128 invocations, 16 KiB of workgroup memory and no subgroups. */
  VRDX_TUNING_PORTABLE
} VrdxTuning;

typedef enum VrdxFeatureFlagBits {
  /** `bufferDeviceAddress` is enabled, and keys and values have VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT. */
  VRDX_FEATURE_DEVICE_ADDRESS_BIT = 1,
  /** `subgroupSizeControl` and `computeFullSubgroups` are enabled. */
  VRDX_FEATURE_SUBGROUP_SIZE_CONTROL_BIT = 2
} VrdxFeatureFlagBits;
typedef VkFlags VrdxFeatureFlags;

/** Zero it first. Only `physicalDevice` and `device` are needed. */
typedef struct VrdxSorterCreateInfo {
  VkPhysicalDevice physicalDevice;
  VkDevice device;
  VkPipelineCache pipelineCache;

  VrdxKeyType keyType;
  VrdxOrder order;
  /** For unsigned keys: only these bits order them, `endBit` excluded. An `endBit` of 0 is the key's width. */
  uint32_t beginBit;
  uint32_t endBit;
  VrdxValues values;
  /** Kernels for larger counts are not compiled. 0 is as many as the device can hold. */
  uint32_t maxElementCount;
  VrdxTuning tuning;
  /** What the device was created with. */
  VrdxFeatureFlags features;
  /** Timestamps that a call with a query pool writes: at least 2. 0 is VRDX_QUERY_COUNT if defined, or else 8. */
  uint32_t queryCount;
  /** Given a compute queue, creation checks the driver with a small sort on it, and waits for the result. */
  VkQueue queue;
  uint32_t queueFamilyIndex;
  const VkAllocationCallbacks* pAllocator;
  /** Give both, or neither: Vulkan is then found in the system's loader, which the program must have loaded. */
  VkInstance instance;
  PFN_vkGetInstanceProcAddr pfnGetInstanceProcAddr;
} VrdxSorterCreateInfo;

/** It points into itself, so do not copy it. */
typedef struct VrdxDeviceFeatures {
  /** For `VrdxSorterCreateInfo::features`. */
  VrdxFeatureFlags flags;
  /** These three are for `VkDeviceCreateInfo`. */
  uint32_t extensionCount;
  const char* extensionNames[1];
  void* pNext;
  VkPhysicalDeviceBufferDeviceAddressFeatures address;
  VkPhysicalDeviceSubgroupSizeControlFeaturesEXT sizeControl;
} VrdxDeviceFeatures;

typedef struct VrdxSorterProperties {
  /** Calls with more are refused. */
  uint32_t maxElementCount;
  /** The width of the subgroups that rank keys, or 0 where barriers do. */
  uint32_t subgroupSize;
  /** Whether kernels reach buffers by address, and not by push descriptors. */
  VkBool32 usesDeviceAddresses;
} VrdxSorterProperties;

typedef struct VrdxSorterStorageRequirements {
  /** It serves every smaller count too. 0 for a call that the sorter would refuse. */
  VkDeviceSize size;
  VkBufferUsageFlags usage;
} VrdxSorterStorageRequirements;

typedef enum VrdxSortMode { VRDX_SORT_MODE_KEYS_ONLY = 0, VRDX_SORT_MODE_KEY_VALUE = 1 } VrdxSortMode;

/** Zero it first. The count buffer, the values and the query pool may be null. */
typedef struct VrdxSortInfo {
  /** With `elementCountBuffer`, the bound to which the count there is clamped. */
  uint32_t elementCount;
  VkBuffer elementCountBuffer;
  VkDeviceSize elementCountOffset;
  VkBuffer keysBuffer;
  VkDeviceSize keysOffset;
  VkBuffer valuesBuffer;
  VkDeviceSize valuesOffset;
  VkBuffer storageBuffer;
  VkDeviceSize storageOffset;
  VkQueryPool queryPool;
  uint32_t query;
} VrdxSortInfo;

/** What to enable for the fastest sort, of what `pCreateInfo->physicalDevice` has. It needs no `device`. */
VkResult vrdxGetDeviceFeatures(const VrdxSorterCreateInfo* pCreateInfo, VrdxDeviceFeatures* pFeatures);

/** On failure the sorter is null, and nothing is left allocated. */
VkResult vrdxCreateSorter(const VrdxSorterCreateInfo* pCreateInfo, VrdxSorter* pSorter);

/** The sorter may be null. */
void vrdxDestroySorter(VrdxSorter sorter);

void vrdxGetSorterProperties(VrdxSorter sorter, VrdxSorterProperties* pProperties);

void vrdxGetSorterStorageRequirements(VrdxSorter sorter, uint32_t maxElementCount,
                                      VrdxSorterStorageRequirements* pRequirements);

void vrdxGetSorterKeyValueStorageRequirements(VrdxSorter sorter, uint32_t maxElementCount,
                                              VrdxSorterStorageRequirements* pRequirements);

/**
 * Records a stable sort in place. Before it, set a barrier to compute-shader reads, and for a count buffer to
 * transfer reads. After it, set one from compute-shader writes.
 *
 * A call that the sorter cannot serve sorts nothing, and returns VK_ERROR_VALIDATION_FAILED_EXT. The four forms below
 * have no result, and say so on stderr.
 */
VkResult vrdxCmdSortWithInfo(VkCommandBuffer commandBuffer, VrdxSorter sorter, const VrdxSortInfo* pInfo);

void vrdxCmdSort(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t elementCount, VkBuffer keysBuffer,
                 VkDeviceSize keysOffset, VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool,
                 uint32_t query);

void vrdxCmdSortKeyValue(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t elementCount, VkBuffer keysBuffer,
                         VkDeviceSize keysOffset, VkBuffer valuesBuffer, VkDeviceSize valuesOffset,
                         VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool, uint32_t query);

void vrdxCmdSortIndirect(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t maxElementCount,
                         VkBuffer countBuffer, VkDeviceSize countOffset, VkBuffer keysBuffer, VkDeviceSize keysOffset,
                         VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool, uint32_t query);

void vrdxCmdSortKeyValueIndirect(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t maxElementCount,
                                 VkBuffer countBuffer, VkDeviceSize countOffset, VkBuffer keysBuffer,
                                 VkDeviceSize keysOffset, VkBuffer valuesBuffer, VkDeviceSize valuesOffset,
                                 VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool,
                                 uint32_t query);

// The library is compiled apart, so the caller's macro has to travel in the create info.
#ifdef VRDX_QUERY_COUNT
static inline VkResult vrdxCreateSorterWithQueryCount(const VrdxSorterCreateInfo* pCreateInfo, VrdxSorter* pSorter) {
  VrdxSorterCreateInfo info = *pCreateInfo;
  if (!info.queryCount) info.queryCount = VRDX_QUERY_COUNT;
  return vrdxCreateSorter(&info, pSorter);
}
#define vrdxCreateSorter vrdxCreateSorterWithQueryCount
#endif

#ifdef __cplusplus
}

inline void vrdxGetSorterStorageRequirements(VrdxSorter sorter, uint32_t maxElementCount, VrdxSortMode mode,
                                             VrdxSorterStorageRequirements* pRequirements) {
  if (mode == VRDX_SORT_MODE_KEY_VALUE) {
    vrdxGetSorterKeyValueStorageRequirements(sorter, maxElementCount, pRequirements);
  } else {
    vrdxGetSorterStorageRequirements(sorter, maxElementCount, pRequirements);
  }
}

inline void vrdxCmdSort(VkCommandBuffer commandBuffer, VrdxSorter sorter, const VrdxSortInfo* pInfo) {
  vrdxCmdSortKeyValueIndirect(commandBuffer, sorter, pInfo->elementCount, pInfo->elementCountBuffer,
                              pInfo->elementCountOffset, pInfo->keysBuffer, pInfo->keysOffset, pInfo->valuesBuffer,
                              pInfo->valuesOffset, pInfo->storageBuffer, pInfo->storageOffset, pInfo->queryPool,
                              pInfo->query);
}
#endif

#endif
