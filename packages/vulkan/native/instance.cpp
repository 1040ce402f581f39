#include "instance.h"

#include <cstring>
#include <mutex>

#include "loader.h"

namespace vrdx {
namespace {

VkInstance createInstance() {
  if (!findLoader()) throw Error("NO_DEVICE", "the Vulkan loader is not installed");
  if (volkGetInstanceVersion() < VK_API_VERSION_1_2) {
    throw Error("NO_DEVICE", "the Vulkan loader is older than 1.2");
  }
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "vrdx", .apiVersion = VK_API_VERSION_1_2};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  std::vector<const char*> extensions;

  // MoltenVK is listed only to programs that ask for it.
  const auto available = enumerate<VkExtensionProperties>(
      "vkEnumerateInstanceExtensionProperties",
      [](uint32_t* count, VkExtensionProperties* items) {
        return vkEnumerateInstanceExtensionProperties(nullptr, count, items);
      });
  if (hasExtension(available, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }

  info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();

  VkInstance instance;
  check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  volkLoadInstanceOnly(instance);
  return instance;
}

}  // namespace

VkInstance sharedInstance() {
  static std::mutex mutex;
  static VkInstance instance = VK_NULL_HANDLE;
  const std::lock_guard lock(mutex);
  if (!instance) instance = createInstance();
  return instance;
}

bool hasExtension(const std::vector<VkExtensionProperties>& extensions, const char* name) {
  for (const auto& extension : extensions) {
    if (std::strcmp(extension.extensionName, name) == 0) return true;
  }
  return false;
}

}  // namespace vrdx
