#pragma once

#include <list>

#include "batch.h"
#include "commands.h"

namespace vrdx {

/** Submits batches, and keeps them until they are known to be done. For one thread. */
class Queue {
 public:
  explicit Queue(const DevicePtr& device);
  /** Blocks while work is in flight. */
  ~Queue();

  void submit(const std::vector<Command>& commands);
  /** The earliest batch that has not been retired. */
  std::shared_ptr<const Batch> oldest() const;
  /** Frees the oldest batch for reuse. Its wait must have succeeded. */
  void retireOldest();

 private:
  DevicePtr device_;
  VkQueue handle_;
  std::list<std::shared_ptr<Batch>> inFlight_;
  std::list<std::shared_ptr<Batch>> spare_;
};

}  // namespace vrdx
