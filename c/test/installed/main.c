// A new program in C99, which enables what vrdx asks for, and hands it its own way to Vulkan.
#include <vk_radix_sort.h>

#include "scene.h"

int main(void) {
  EXPECT(VRDX_VERSION_MINOR == PACKAGE_MINOR);
  Gpu gpu = findGpu(VK_API_VERSION_1_2);
  VrdxSorterCreateInfo info = {
      .physicalDevice = gpu.physicalDevice,
      .values = VRDX_VALUES_CARRIED,
      .maxElementCount = COUNT,
      .instance = gpu.instance,
      .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
  };
  VrdxDeviceFeatures features;
  CHECK(vrdxGetDeviceFeatures(&info, &features));
  EXPECT(openGpu(&gpu, features.pNext, features.extensionCount, features.extensionNames));
  info.device = gpu.device;
  info.features = features.flags;
  VrdxSorter sorter;
  CHECK(vrdxCreateSorter(&info, &sorter));

  VrdxSorterStorageRequirements needs;
  vrdxGetSorterKeyValueStorageRequirements(sorter, COUNT, &needs);
  const Scene scene = createScene(&gpu, needs.usage, needs.size, needs.usage);
  const VrdxSortInfo sort = {
      .elementCount = COUNT,
      .keysBuffer = scene.keys.handle,
      .valuesBuffer = scene.values.handle,
      .storageBuffer = scene.storage.handle,
  };
  CHECK(vrdxCmdSortWithInfo(beginScene(&gpu, &scene), sorter, &sort));
  expectSorted(&gpu, &scene, true);

  destroyScene(&gpu, &scene);
  vrdxDestroySorter(sorter);
  closeGpu(&gpu);
  return 0;
}
