#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness.h"

/** One sort, ready to be recorded again and again. */
struct Job {
  /** Sorted in place. With pairs and no `values`, each item of `keys` is a value and then its key. */
  Buffer keys, values;
  std::function<void()> record;
};

/** A library on a device of its own, which has only the features that it needs. */
struct Contender {
  explicit Contender(std::string title, uint32_t apiVersion = VK_API_VERSION_1_2)
      : name(std::move(title)), gpu(findGpu(apiVersion)) {}
  virtual ~Contender() { closeGpu(&gpu); }

  /** A job with no `record` where the library has no such sort. */
  virtual Job prepare(uint32_t count, bool pairs) = 0;

  /** It lives until the job has been timed. */
  Buffer allocate(VkDeviceSize size, VkBufferUsageFlags usage = 0, bool onHost = false) {
    usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    return buffers.emplace_back(createBuffer(&gpu, size, usage, onHost));
  }

  const std::string name;
  Gpu gpu;
  std::vector<Buffer> buffers;
};

/** Each gives null where the device cannot run it. */
using Entrant = std::function<std::unique_ptr<Contender>(uint32_t largestCount)>;

/** The source files of the other libraries' entrants add themselves. */
inline std::vector<Entrant> peers;

inline bool addPeer(Entrant entrant) {
  peers.push_back(std::move(entrant));
  return true;
}

std::vector<Entrant> vrdxEntrants();
