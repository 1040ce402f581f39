#include "loader.h"

#include <volk.h>

#include <cstdlib>
#include <string>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace vrdx {

bool findLoader() {
  if (volkInitialize() == VK_SUCCESS) return true;
#ifndef _WIN32
  // Homebrew's folders are not on the search path of dlopen.
#ifdef __APPLE__
  const char* const prefixes[] = {std::getenv("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local"};
  // The molten-vk formula brings no loader, and MoltenVK can stand in for one.
  const char* const libraries[] = {"libvulkan.1.dylib", "libMoltenVK.dylib"};
#else
  const char* const prefixes[] = {std::getenv("HOMEBREW_PREFIX"), "/home/linuxbrew/.linuxbrew"};
  const char* const libraries[] = {"libvulkan.so.1"};
#endif
  for (const char* library : libraries) {
    for (const char* prefix : prefixes) {
      if (!prefix || !*prefix) continue;
      void* loader = dlopen((std::string(prefix) + "/lib/" + library).c_str(), RTLD_NOW | RTLD_LOCAL);
      void* lookup = loader ? dlsym(loader, "vkGetInstanceProcAddr") : nullptr;
      if (!lookup) continue;
      volkInitializeCustom(reinterpret_cast<PFN_vkGetInstanceProcAddr>(lookup));
      return true;
    }
  }
#endif
  return false;
}

}  // namespace vrdx
