#include "commands.h"

#include <cmath>
#include <cstring>

namespace vrdx {
namespace {

enum class Opcode : uint32_t { Dispatch, DispatchIndirect, Copy, Clear, OpeningTimestamp, ClosingTimestamp };

struct Decoder {
  std::span<const double> rest;
  const Table<Buffer>& buffers;
  const Table<Pipeline>& pipelines;
  const VkPhysicalDeviceLimits& limits;

  double next() {
    require(!rest.empty(), "the command list is cut short");
    const double value = rest.front();
    rest = rest.subspan(1);
    return value;
  }

  uint32_t word(uint32_t max = UINT32_MAX) { return static_cast<uint32_t>(wholeNumber(next(), max)); }

  BufferRange range(VkDeviceSize alignment) {
    const BufferPtr& buffer = buffers.at(wholeNumber(next()));
    const VkDeviceSize offset = wholeNumber(next(), buffer->size());
    const VkDeviceSize size = wholeNumber(next(), buffer->size() - offset);
    require(offset % alignment == 0, "an offset is misaligned");
    return {buffer, offset, size};
  }

  BufferRange addressedRange() {
    BufferRange result = range(4);
    require(result.buffer->address() != 0, "kernels cannot reach a host buffer");
    return result;
  }

  Dispatch dispatch(bool indirect) {
    Dispatch result{pipelines.at(wholeNumber(next()))};
    const uint32_t capacity = kPushConstantBytes / 4;
    const uint32_t words = word(capacity);
    for (uint32_t i = 0; i < words; i++) result.constants[i] = word();
    const uint32_t bindings = word((capacity - words) / 2);
    for (uint32_t i = 0; i < bindings; i++) {
      const BufferRange binding = addressedRange();
      const VkDeviceAddress address = binding.buffer->address() + binding.offset;
      std::memcpy(&result.constants[words + 2 * i], &address, sizeof address);
      result.bound.push_back(binding.buffer);
    }
    if (indirect) {
      result.indirect = addressedRange();
      require(result.indirect.size >= sizeof(VkDispatchIndirectCommand), "indirect arguments are cut short");
    } else {
      for (size_t axis = 0; axis < 3; axis++) result.grid[axis] = word(limits.maxComputeWorkGroupCount[axis]);
    }
    return result;
  }

  Copy copy() {
    const BufferRange from = range(1);
    const BufferRange to = range(1);
    const bool apart =
        from.buffer != to.buffer || from.offset + from.size <= to.offset || to.offset + to.size <= from.offset;
    require(from.size == to.size && apart, "the ranges of a copy overlap or differ in size");
    return {from, to};
  }

  Clear clear() {
    const BufferRange target = range(4);
    require(target.size % 4 == 0, "a clear covers part of a word");
    return {target};
  }

  Command command() {
    switch (static_cast<Opcode>(word())) {
      case Opcode::Dispatch:
        return dispatch(false);
      case Opcode::DispatchIndirect:
        return dispatch(true);
      case Opcode::Copy:
        return copy();
      case Opcode::Clear:
        return clear();
      case Opcode::OpeningTimestamp:
        return Timestamp{true};
      case Opcode::ClosingTimestamp:
        return Timestamp{false};
    }
    throw Error("INVALID_ARGUMENT", "a command is unknown");
  }
};

}  // namespace

uint64_t wholeNumber(double value, uint64_t max) {
  require(value >= 0 && value <= static_cast<double>(max) && value == std::floor(value), "a number is out of range");
  return static_cast<uint64_t>(value);
}

std::vector<Command> decode(std::span<const double> numbers, const Table<Buffer>& buffers,
                            const Table<Pipeline>& pipelines, const VkPhysicalDeviceLimits& limits) {
  Decoder decoder{numbers, buffers, pipelines, limits};
  std::vector<Command> commands;
  while (!decoder.rest.empty()) commands.push_back(decoder.command());
  return commands;
}

}  // namespace vrdx
