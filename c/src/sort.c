// The calls that size and record a sort.
#include <stdio.h>

#include "internal.h"

/** Why the sorter cannot serve such a call, or null. */
static const char* refusal(VrdxSorter sorter, VrdxSortMode mode, uint32_t count) {
  if (!sorter) return "the sorter is null; check the result of vrdxCreateSorter";
  if (!sorter->variants[mode]) return "the sorter's `values` rule out this call";
  return count > sorter->properties.maxElementCount ? "the count is above the sorter's maxElementCount" : NULL;
}

static const Plan* planAt(VrdxSorter sorter, VrdxSortMode mode, uint32_t index) {
  return RECORD_IN(Plan, sorter->table, sorter->variants[mode]->plans, index);
}

/** A smaller count can take a plan with larger tables, so all those plans count. */
static VrdxSorterStorageRequirements requirementsOf(VrdxSorter sorter, VrdxSortMode mode, uint32_t count) {
  VrdxSorterStorageRequirements requirements = {0, 0};
  if (refusal(sorter, mode, count)) return requirements;
  requirements.usage = vrdx_storage_usage(sorter);
  for (uint32_t i = 0;; i++) {
    const Plan* plan = planAt(sorter, mode, i);
    const VkDeviceSize size = vrdx_storage_size(sorter, plan, count < plan->maxCount ? count : plan->maxCount);
    if (size > requirements.size) requirements.size = size;
    if (count <= plan->maxCount) return requirements;
  }
}

void vrdxGetSorterStorageRequirements(VrdxSorter sorter, uint32_t maxElementCount,
                                      VrdxSorterStorageRequirements* pRequirements) {
  *pRequirements = requirementsOf(sorter, VRDX_SORT_MODE_KEYS_ONLY, maxElementCount);
}

void vrdxGetSorterKeyValueStorageRequirements(VrdxSorter sorter, uint32_t maxElementCount,
                                              VrdxSorterStorageRequirements* pRequirements) {
  *pRequirements = requirementsOf(sorter, VRDX_SORT_MODE_KEY_VALUE, maxElementCount);
}

/** Returns why it refused, or null. The timestamps are written either way, since a caller may wait for them. */
static const char* record(VkCommandBuffer commands, VrdxSorter sorter, const VrdxSortInfo* info) {
  const VrdxSortMode mode = info->valuesBuffer ? VRDX_SORT_MODE_KEY_VALUE : VRDX_SORT_MODE_KEYS_ONLY;
  const char* problem = refusal(sorter, mode, info->elementCount);
  if (!sorter) return problem;
  if (!problem && info->elementCount && (!info->keysBuffer || !info->storageBuffer)) {
    problem = "the keys or the storage are null";
  }
  Call call = {
      .variables = sorter->variables,
      .count = info->elementCount,
      .countPlace = {info->elementCountBuffer, info->elementCountOffset},
      .buffers = {{info->storageBuffer, info->storageOffset},
                  {info->keysBuffer, info->keysOffset},
                  {info->valuesBuffer, info->valuesOffset}},
      .queryPool = info->queryPool,
      .query = info->query,
  };
  for (uint32_t i = 0; !problem && !call.plan; i++) {
    if (call.count <= planAt(sorter, mode, i)->maxCount) call.plan = planAt(sorter, mode, i);
  }
  vrdx_replay(commands, sorter, &call);
  return problem;
}

VkResult vrdxCmdSortWithInfo(VkCommandBuffer commandBuffer, VrdxSorter sorter, const VrdxSortInfo* pInfo) {
  return !pInfo || record(commandBuffer, sorter, pInfo) ? BAD_ARGUMENT : VK_SUCCESS;
}

void vrdxCmdSortKeyValueIndirect(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t maxElementCount,
                                 VkBuffer countBuffer, VkDeviceSize countOffset, VkBuffer keysBuffer,
                                 VkDeviceSize keysOffset, VkBuffer valuesBuffer, VkDeviceSize valuesOffset,
                                 VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool,
                                 uint32_t query) {
  const VrdxSortInfo info = {maxElementCount, countBuffer,   countOffset,   keysBuffer, keysOffset, valuesBuffer,
                             valuesOffset,    storageBuffer, storageOffset, queryPool,  query};
  const char* problem = record(commandBuffer, sorter, &info);
  if (problem) fprintf(stderr, "vrdx: nothing was sorted, because %s.\n", problem);
}

void vrdxCmdSortIndirect(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t maxElementCount,
                         VkBuffer countBuffer, VkDeviceSize countOffset, VkBuffer keysBuffer, VkDeviceSize keysOffset,
                         VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool, uint32_t query) {
  vrdxCmdSortKeyValueIndirect(commandBuffer, sorter, maxElementCount, countBuffer, countOffset, keysBuffer, keysOffset,
                              VK_NULL_HANDLE, 0, storageBuffer, storageOffset, queryPool, query);
}

void vrdxCmdSortKeyValue(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t elementCount, VkBuffer keysBuffer,
                         VkDeviceSize keysOffset, VkBuffer valuesBuffer, VkDeviceSize valuesOffset,
                         VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool, uint32_t query) {
  vrdxCmdSortKeyValueIndirect(commandBuffer, sorter, elementCount, VK_NULL_HANDLE, 0, keysBuffer, keysOffset,
                              valuesBuffer, valuesOffset, storageBuffer, storageOffset, queryPool, query);
}

void vrdxCmdSort(VkCommandBuffer commandBuffer, VrdxSorter sorter, uint32_t elementCount, VkBuffer keysBuffer,
                 VkDeviceSize keysOffset, VkBuffer storageBuffer, VkDeviceSize storageOffset, VkQueryPool queryPool,
                 uint32_t query) {
  vrdxCmdSortKeyValue(commandBuffer, sorter, elementCount, keysBuffer, keysOffset, VK_NULL_HANDLE, 0, storageBuffer,
                      storageOffset, queryPool, query);
}
