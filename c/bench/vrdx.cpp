#include "contender.h"
#include "vk_radix_sort.h"

namespace {

#include "library.h"

std::unique_ptr<Contender> asAsked(uint32_t largestCount) {
  auto library = std::make_unique<Library>("vrdx");
  VrdxSorterCreateInfo info{};
  info.physicalDevice = library->gpu.physicalDevice;
  VrdxDeviceFeatures features;
  CHECK(vrdxGetDeviceFeatures(&info, &features));
  if (!openGpu(&library->gpu, features.pNext, features.extensionCount, features.extensionNames)) return nullptr;
  info.features = features.flags;
  info.queue = library->gpu.queue;
  info.queueFamilyIndex = library->gpu.queueFamily;
  info.maxElementCount = largestCount;
  library->create(info);
  return library;
}

Entrant withOnly(const char* name, bool (*open)(Gpu*)) {
  return [=](uint32_t largestCount) -> std::unique_ptr<Contender> {
    auto library = std::make_unique<Library>(name);
    if (!open(&library->gpu)) return nullptr;
    VrdxSorterCreateInfo info{};
    info.maxElementCount = largestCount;
    library->create(info);
    return library;
  };
}

}  // namespace

std::vector<Entrant> vrdxEntrants() {
  return {asAsked, withOnly("vrdx, addresses only", openWithAddresses),
          withOnly("vrdx, push descriptors only", openWithPushDescriptors)};
}
