#include "queue.h"

#include "recorder.h"

namespace vrdx {

constexpr size_t kMaxSpareBatches = 16;

Queue::Queue(const DevicePtr& device) : device_(device) {
  device->vk.vkGetDeviceQueue(device->handle, device->adapter.queueFamily, 0, &handle_);
}

Queue::~Queue() {
  // A lost device has no work left, and nothing else that fails here has a remedy.
  if (!inFlight_.empty()) static_cast<void>(device_->vk.vkQueueWaitIdle(handle_));
}

void Queue::submit(const std::vector<Command>& commands) {
  // Splicing cannot throw, so a batch is either in flight and listed, or not submitted and dropped.
  std::list<std::shared_ptr<Batch>> taken;
  if (spare_.empty()) {
    taken.push_back(std::make_shared<Batch>(device_));
  } else {
    taken.splice(taken.end(), spare_, spare_.begin());
  }
  record(*taken.front(), commands);
  taken.front()->submit(handle_);
  inFlight_.splice(inFlight_.end(), taken);
}

std::shared_ptr<const Batch> Queue::oldest() const {
  require(!inFlight_.empty(), "no work is in flight");
  return inFlight_.front();
}

void Queue::retireOldest() {
  inFlight_.front()->releaseResources();
  spare_.splice(spare_.begin(), inFlight_, inFlight_.begin());
  if (spare_.size() > kMaxSpareBatches) spare_.pop_back();
}

}  // namespace vrdx
