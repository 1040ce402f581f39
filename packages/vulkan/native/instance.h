#pragma once

#include "error.h"

namespace vrdx {

/**
 * The one instance of the process, shared by all its threads. It is never destroyed, because that unloads
 * the drivers, and several do not survive being unloaded.
 */
VkInstance sharedInstance();

bool hasExtension(const std::vector<VkExtensionProperties>& extensions, const char* name);

}  // namespace vrdx
