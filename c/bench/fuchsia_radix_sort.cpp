// juliusikkala/fuchsia_radix_sort. Its pairs are 64-bit items, ordered by their high words.
#include "contender.h"
#include "radix_sort/platforms/vk/radix_sort_vk.h"

namespace {

struct Fuchsia : Contender {
  using Contender::Contender;
  ~Fuchsia() override {
    for (radix_sort_vk_t* sorter : sorters) radix_sort_vk_destroy(sorter, gpu.device, nullptr);
  }

  bool open() {
    VkPhysicalDeviceVulkan12Features features12{};
    VkPhysicalDeviceVulkan11Features features11{};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11, {}};
    features11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    features11.pNext = &features12;
    features12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    const radix_sort_vk_target_t* targets[] = {radix_sort_vk_target_auto_detect(&gpu.properties, 1),
                                               radix_sort_vk_target_auto_detect(&gpu.properties, 2)};
    const char* extensions[16] = {};
    for (const auto* target : targets) {
      radix_sort_vk_target_requirements_t needs = {16, extensions, &features.features, &features11, &features12};
      if (!radix_sort_vk_target_get_requirements(target, &needs)) return false;
    }
    uint32_t count = 0;
    while (count < 16 && extensions[count]) count++;
    if (!openGpu(&gpu, &features, count, extensions)) return false;
    for (const auto* target : targets) {
      EXPECT(sorters.emplace_back(radix_sort_vk_create(gpu.device, nullptr, VK_NULL_HANDLE, target)));
    }
    return true;
  }

  Job prepare(uint32_t count, bool pairs) override {
    radix_sort_vk_memory_requirements_t needs;
    radix_sort_vk_get_memory_requirements(sorters[pairs], count, &needs);
    const VkBufferUsageFlags usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const auto whole = [](const Buffer& buffer) { return VkDescriptorBufferInfo{buffer.handle, 0, buffer.size}; };
    const Buffer items = allocate(needs.keyvals_size, usage);
    const radix_sort_vk_sort_info_t info = {nullptr, 32, count, whole(items), whole(allocate(items.size, usage)),
                                            whole(allocate(needs.internal_size, usage))};
    return {items, {}, [=] {
              VkDescriptorBufferInfo sorted;
              radix_sort_vk_sort(sorters[pairs], &info, gpu.device, gpu.commands, &sorted);
              EXPECT(sorted.buffer == items.handle);
            }};
  }

  std::vector<radix_sort_vk_t*> sorters;
};

const bool added = addPeer([](uint32_t) -> std::unique_ptr<Contender> {
  auto fuchsia = std::make_unique<Fuchsia>("fuchsia_radix_sort");
  return fuchsia->open() ? std::move(fuchsia) : nullptr;
});

}  // namespace
