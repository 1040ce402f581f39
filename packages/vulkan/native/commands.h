#pragma once

#include <array>
#include <variant>

#include "buffer.h"
#include "pipeline.h"
#include "table.h"

namespace vrdx {

struct Dispatch {
  PipelinePtr pipeline;
  /** Words, then the address of each binding. */
  std::array<uint32_t, kPushConstantBytes / 4> constants{};
  std::vector<BufferPtr> bound;
  std::array<uint32_t, 3> grid{};
  /** Supplies the grid, if it has a buffer. */
  BufferRange indirect{};
};

struct Copy {
  BufferRange from;
  BufferRange to;
};

struct Clear {
  BufferRange range;
};

/** Taken when all earlier commands are done. */
struct Timestamp {
  /** Starts an interval, which must leave out the barrier after the earlier commands. */
  bool opens;
};

using Command = std::variant<Dispatch, Copy, Clear, Timestamp>;

/** Converts a number from JavaScript, which must be a whole number from 0 to `max`. */
uint64_t wholeNumber(double value, uint64_t max = uint64_t{1} << 53);

/** Decodes and checks the list that src/command-list.ts writes. */
std::vector<Command> decode(std::span<const double> numbers, const Table<Buffer>& buffers,
                            const Table<Pipeline>& pipelines, const VkPhysicalDeviceLimits& limits);

}  // namespace vrdx
