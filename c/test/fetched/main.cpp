// A program written for vulkan_radix_sort 0.5: volk, push descriptors alone, the overloads and 15 timestamps.
#define VOLK_IMPLEMENTATION
#include <volk.h>

#define VRDX_IMPLEMENTATION
#define VRDX_QUERY_COUNT 15
#include <algorithm>

#include "scene.h"
#include "vk_radix_sort.h"

int main() {
  Gpu gpu = findGpu(VK_API_VERSION_1_2);
  EXPECT(openWithPushDescriptors(&gpu));
  VrdxSorterCreateInfo info = {};
  info.physicalDevice = gpu.physicalDevice;
  info.device = gpu.device;
  info.maxElementCount = COUNT;
  VrdxSorter sorter;
  CHECK(vrdxCreateSorter(&info, &sorter));
  VrdxSorterStorageRequirements needs;
  vrdxGetSorterStorageRequirements(sorter, COUNT, VRDX_SORT_MODE_KEY_VALUE, &needs);
  const Scene scene = createScene(&gpu, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, needs.size, needs.usage);

  VrdxSortInfo sort = {};
  sort.elementCount = COUNT;
  sort.elementCountBuffer = scene.count.handle;
  sort.keysBuffer = scene.keys.handle;
  sort.valuesBuffer = scene.values.handle;
  sort.storageBuffer = scene.storage.handle;
  sort.queryPool = createTimestamps(&gpu, VRDX_QUERY_COUNT);
  vkCmdResetQueryPool(beginScene(&gpu, &scene), sort.queryPool, 0, VRDX_QUERY_COUNT);
  vrdxCmdSort(gpu.commands, sorter, &sort);
  expectSorted(&gpu, &scene, true);
  uint64_t ticks[VRDX_QUERY_COUNT];
  CHECK(vkGetQueryPoolResults(gpu.device, sort.queryPool, 0, VRDX_QUERY_COUNT, sizeof ticks, ticks, sizeof *ticks,
                              VK_QUERY_RESULT_64_BIT));
  EXPECT(std::is_sorted(ticks, ticks + VRDX_QUERY_COUNT) && ticks[0] < ticks[VRDX_QUERY_COUNT - 1]);

  vkDestroyQueryPool(gpu.device, sort.queryPool, nullptr);
  destroyScene(&gpu, &scene);
  vrdxDestroySorter(sorter);
  closeGpu(&gpu);
}
