#include "adapter.h"

#include <algorithm>

#include "instance.h"

namespace vrdx {
namespace {

VkDeviceSize largestLocalHeap(const VkPhysicalDeviceMemoryProperties& memory) {
  VkDeviceSize largest = 0;
  for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
    const VkMemoryHeap& heap = memory.memoryHeaps[i];
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) largest = std::max(largest, heap.size);
  }
  return largest;
}

}  // namespace

Adapter::Adapter(VkPhysicalDevice handle) : handle(handle) {
  vkGetPhysicalDeviceProperties(handle, &properties);
  if (properties.apiVersion < VK_API_VERSION_1_2) {
    lacks = "Vulkan 1.2";
    return;
  }
  readCapabilities();
  if (!features12.bufferDeviceAddress) lacks = "buffer device addresses";
  if (!chooseQueueFamily()) lacks = "a compute queue";
}

void Adapter::readCapabilities() {
  const auto extensions = enumerate<VkExtensionProperties>(
      "vkEnumerateDeviceExtensionProperties", [this](uint32_t* count, VkExtensionProperties* items) {
        return vkEnumerateDeviceExtensionProperties(handle, nullptr, count, items);
      });
  hasSizeControl = hasExtension(extensions, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
  isPortabilitySubset = hasExtension(extensions, "VK_KHR_portability_subset");

  VkPhysicalDeviceProperties2 allProperties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  VkPhysicalDeviceFeatures2 allFeatures{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceMaintenance4Properties maintenance4{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES, .maxBufferSize = VK_WHOLE_SIZE};
  const auto chain = [](auto& head, auto& link) {
    link.pNext = head.pNext;
    head.pNext = &link;
  };
  chain(allProperties, properties11);
  chain(allProperties, properties12);
  chain(allFeatures, features12);
  if (hasSizeControl) {
    chain(allProperties, sizeControl);
    chain(allFeatures, sizeControlFeatures);
  }
  if (hasExtension(extensions, VK_KHR_MAINTENANCE_4_EXTENSION_NAME)) chain(allProperties, maintenance4);
  vkGetPhysicalDeviceProperties2(handle, &allProperties);
  vkGetPhysicalDeviceFeatures2(handle, &allFeatures);
  vkGetPhysicalDeviceMemoryProperties(handle, &memory);

  features = allFeatures.features;
  maxBufferSize = std::min(maintenance4.maxBufferSize, largestLocalHeap(memory));
  // Allocations past this limit are legal but may fail. NVIDIA's driver can report 4 GiB and grant far more.
  if (properties12.driverID != VK_DRIVER_ID_NVIDIA_PROPRIETARY) {
    maxBufferSize = std::min(maxBufferSize, properties11.maxMemoryAllocationSize);
  }
}

// A family with no graphics is preferred: on NVIDIA it leaves more shared memory to the kernels.
bool Adapter::chooseQueueFamily() {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
  int best = 0;
  for (uint32_t i = 0; i < count; i++) {
    const VkQueueFamilyProperties& family = families[i];
    if (!(family.queueFlags & VK_QUEUE_COMPUTE_BIT)) continue;
    const int score = 1 + (family.timestampValidBits ? 2 : 0) + (family.queueFlags & VK_QUEUE_GRAPHICS_BIT ? 0 : 1);
    if (score <= best) continue;
    best = score;
    queueFamily = i;
    timestampBits = family.timestampValidBits;
  }
  return best > 0;
}

std::vector<Adapter> listAdapters(VkInstance instance) {
  const auto handles =
      enumerate<VkPhysicalDevice>("vkEnumeratePhysicalDevices", [instance](uint32_t* count, VkPhysicalDevice* items) {
        return vkEnumeratePhysicalDevices(instance, count, items);
      });
  return std::vector<Adapter>(handles.begin(), handles.end());
}

}  // namespace vrdx
