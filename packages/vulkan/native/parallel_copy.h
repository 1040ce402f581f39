#pragma once

#include <cstddef>
#include <span>

#include "thread_pool.h"

namespace vrdx {

/**
 * Copies on several threads, because one core is slower than the bus to a GPU. It returns when all are done,
 * so that none outlasts the caller's hold on the memory.
 */
void parallelCopy(ThreadPool& pool, std::span<const std::byte> from, std::byte* to);

}  // namespace vrdx
