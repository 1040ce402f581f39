// The library links to no Vulkan symbol, because under volk those names are variables.
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <dlfcn.h>
#include <string.h>
#endif

#include "internal.h"

#ifdef _WIN32
static PFN_vkVoidFunction fromLoader(const char* name) {
  const HMODULE loader = GetModuleHandleA("vulkan-1.dll");
  return loader ? (PFN_vkVoidFunction)GetProcAddress(loader, name) : NULL;
}
#else
static const char* const LOADERS[] = {
#ifdef __APPLE__
    "@rpath/libvulkan.1.dylib",
    "libvulkan.1.dylib",
    "libvulkan.dylib",
    "/usr/local/lib/libvulkan.dylib",
    "/opt/homebrew/lib/libvulkan.dylib",
    "@rpath/libMoltenVK.dylib",
    "libMoltenVK.dylib",
#else
    "libvulkan.so.1",
    "libvulkan.so",
#endif
};

/** Only a loader that the program holds can know its handles, so none is loaded anew. */
static PFN_vkVoidFunction fromLoader(const char* name) {
  PFN_vkVoidFunction function = NULL;
  for (size_t i = 0; !function && i < sizeof LOADERS / sizeof *LOADERS; i++) {
    void* const loader = dlopen(LOADERS[i], RTLD_LAZY | RTLD_NOLOAD);
    if (!loader) continue;
    void* const symbol = dlsym(loader, name);
    memcpy(&function, &symbol, sizeof function);
    dlclose(loader);
  }
  return function;
}
#endif

VkResult vrdx_load_instance_calls(const VrdxSorterCreateInfo* info, Calls* vk) {
  const PFN_vkGetInstanceProcAddr find = info->pfnGetInstanceProcAddr;
  if (!info->physicalDevice || (find && !info->instance)) return BAD_ARGUMENT;
#define LOAD(name)                                                                             \
  vk->name = (PFN_vk##name)(find ? find(info->instance, "vk" #name) : fromLoader("vk" #name)); \
  if (!vk->name) return VK_ERROR_INITIALIZATION_FAILED;
  INSTANCE_CALLS(LOAD)
#undef LOAD
  return VK_SUCCESS;
}

VkResult vrdx_load_device_calls(const VrdxSorterCreateInfo* info, Calls* vk) {
#define FIND(name) vk->GetDeviceProcAddr(info->device, name)
#define LOAD(name)                           \
  vk->name = (PFN_vk##name)FIND("vk" #name); \
  if (!vk->name) return VK_ERROR_INITIALIZATION_FAILED;
  DEVICE_CALLS(LOAD)
#undef LOAD

  // Vulkan does not say which features are enabled. Programs with push descriptors seldom give buffers an address.
  if (!(info->features & VRDX_FEATURE_DEVICE_ADDRESS_BIT)) {
    const PFN_vkVoidFunction push = FIND("vkCmdPushDescriptorSetKHR");
    vk->CmdPushDescriptorSet = (PFN_vkCmdPushDescriptorSetKHR)(push ? push : FIND("vkCmdPushDescriptorSet"));
    if (vk->CmdPushDescriptorSet) return VK_SUCCESS;
  }
  vk->GetBufferDeviceAddress = (PFN_vkGetBufferDeviceAddress)FIND("vkGetBufferDeviceAddress");
  return vk->GetBufferDeviceAddress ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT;
}
