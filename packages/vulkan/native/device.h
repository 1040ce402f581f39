#pragma once

#include <memory>
#include <utility>

#include "adapter.h"

namespace vrdx {

/** A logical device. Everything made from it shares its ownership, so it is destroyed last. */
class Device {
 public:
  explicit Device(const Adapter& adapter);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  const Adapter adapter;
  VkDevice handle = VK_NULL_HANDLE;
  VolkDeviceTable vk{};
};

using DevicePtr = std::shared_ptr<const Device>;

/** Owns a handle, which the function at `destroy` in the device's table releases. */
template <class Handle, auto destroy>
class Owned {
 public:
  Owned() = default;

  /** Calls a vkCreate or vkAllocate function of the usual shape. */
  template <class Create, class... Arguments>
  Owned(const DevicePtr& device, const char* call, Create create, Arguments... arguments) : device_(device) {
    check(create(device->handle, arguments..., nullptr, &handle_), call);
  }

  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    return *this;
  }

  ~Owned() {
    if (device_) (device_->vk.*destroy)(device_->handle, handle_, nullptr);
  }

  Handle get() const { return handle_; }

 private:
  DevicePtr device_;
  Handle handle_ = VK_NULL_HANDLE;
};

/** The leading arguments of Owned's constructor. */
#define VRDX_CALL(device, function) device, #function, device->vk.function

}  // namespace vrdx
