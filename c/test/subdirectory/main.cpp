// A program written for the first vulkan_radix_sort: device addresses alone, and its eight functions.
#include "scene.h"
#include "vk_radix_sort.h"

int main() {
  Gpu gpu = findGpu(VK_API_VERSION_1_2);
  EXPECT(openWithAddresses(&gpu));
  VrdxSorterCreateInfo info = {};
  info.physicalDevice = gpu.physicalDevice;
  info.device = gpu.device;
  VrdxSorter sorter = VK_NULL_HANDLE;
  vrdxCreateSorter(&info, &sorter);

  VrdxSorterStorageRequirements keysAlone, needs;
  vrdxGetSorterStorageRequirements(sorter, COUNT, &keysAlone);
  vrdxGetSorterKeyValueStorageRequirements(sorter, COUNT, &needs);
  EXPECT(keysAlone.size > 0 && keysAlone.size <= needs.size);
  const Scene scene = createScene(&gpu, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                                  needs.size, needs.usage);
  const VkBuffer keys = scene.keys.handle, values = scene.values.handle, count = scene.count.handle;
  const VkBuffer storage = scene.storage.handle;

  vrdxCmdSort(beginScene(&gpu, &scene), sorter, COUNT, keys, 0, storage, 0, VK_NULL_HANDLE, 0);
  expectSorted(&gpu, &scene, false);
  vrdxCmdSortIndirect(beginScene(&gpu, &scene), sorter, COUNT, count, 0, keys, 0, storage, 0, VK_NULL_HANDLE, 0);
  expectSorted(&gpu, &scene, false);
  vrdxCmdSortKeyValue(beginScene(&gpu, &scene), sorter, COUNT, keys, 0, values, 0, storage, 0, VK_NULL_HANDLE, 0);
  expectSorted(&gpu, &scene, true);
  vrdxCmdSortKeyValueIndirect(beginScene(&gpu, &scene), sorter, COUNT, count, 0, keys, 0, values, 0, storage, 0,
                              VK_NULL_HANDLE, 0);
  expectSorted(&gpu, &scene, true);

  destroyScene(&gpu, &scene);
  vrdxDestroySorter(sorter);
  closeGpu(&gpu);
}
