#include "parallel_copy.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace vrdx {

constexpr size_t kPieceBytes = size_t{1} << 19;
constexpr size_t kMaxCopyThreads = 8;

void parallelCopy(ThreadPool& pool, std::span<const std::byte> from, std::byte* to) {
  std::atomic<size_t> claimed = 0;
  const auto copyPieces = [&] {
    for (size_t start; (start = claimed.fetch_add(kPieceBytes)) < from.size();) {
      std::memcpy(to + start, from.data() + start, std::min(kPieceBytes, from.size() - start));
    }
  };
  const size_t threads = std::min({from.size() / kPieceBytes, ThreadPool::capacity(), kMaxCopyThreads});
  std::array<std::future<void>, kMaxCopyThreads> helpers;
  try {
    for (size_t i = 1; i < threads; i++) helpers[i] = pool.post(std::packaged_task<void()>(copyPieces));
  } catch (const std::exception&) {
    // This thread copies whatever no other takes.
  }
  copyPieces();
  for (const auto& helper : helpers) {
    if (helper.valid()) helper.wait();
  }
}

}  // namespace vrdx
