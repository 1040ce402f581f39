#pragma once

#include <volk.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace vrdx {

/** A failure that reaches JavaScript as a VrdxError with this code. */
struct Error : std::runtime_error {
  Error(const char* code, const std::string& message) : std::runtime_error(message), code(code) {}
  const char* code;
};

/** Throws unless the result is a success. */
void check(VkResult result, const char* call);

/** Throws INVALID_ARGUMENT unless the condition holds. */
void require(bool condition, const char* message);

/** Runs Vulkan's two-call idiom, again if the list grew between the calls. */
template <class Item, class Call>
std::vector<Item> enumerate(const char* name, Call call) {
  for (;;) {
    uint32_t count = 0;
    check(call(&count, nullptr), name);
    std::vector<Item> items(count);
    const VkResult result = count ? call(&count, items.data()) : VK_SUCCESS;
    if (result == VK_INCOMPLETE) continue;
    check(result, name);
    items.resize(count);
    return items;
  }
}

}  // namespace vrdx
