#include "error.h"

namespace vrdx {

void check(VkResult result, const char* call) {
  const auto failure = [call](const char* code, const std::string& what) {
    return Error(code, std::string(call) + " " + what);
  };
  switch (result) {
    case VK_SUCCESS:
      return;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      throw failure("OUT_OF_MEMORY", "ran out of host memory");
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      throw failure("OUT_OF_MEMORY", "ran out of device memory");
    case VK_ERROR_TOO_MANY_OBJECTS:
      throw failure("OUT_OF_MEMORY", "reached the driver's limit on objects");
    case VK_ERROR_MEMORY_MAP_FAILED:
      throw failure("OUT_OF_MEMORY", "ran out of address space");
    case VK_ERROR_DEVICE_LOST:
      throw failure("DEVICE_LOST", "reported that the device is lost");
    case VK_ERROR_INCOMPATIBLE_DRIVER:
      throw failure("NO_DEVICE", "found no driver");
    case VK_ERROR_INITIALIZATION_FAILED:
      throw failure("NO_DEVICE", "could not start the driver");
    default:
      throw failure("DRIVER_FAULT", "failed with VkResult " + std::to_string(result));
  }
}

void require(bool condition, const char* message) {
  if (!condition) throw Error("INVALID_ARGUMENT", message);
}

}  // namespace vrdx
