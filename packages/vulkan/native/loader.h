#pragma once

namespace vrdx {

/** Points volk at the system's Vulkan loader, or else at Homebrew's. False if there is neither. */
bool findLoader();

}  // namespace vrdx
