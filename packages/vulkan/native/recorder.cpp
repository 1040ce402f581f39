#include "recorder.h"

#include <algorithm>

namespace vrdx {
namespace {

/** Where a command runs, and how it touches memory. */
struct Scope {
  VkPipelineStageFlags stages;
  VkAccessFlags reads;
  VkAccessFlags writes;

  constexpr Scope operator|(const Scope& other) const {
    return {stages | other.stages, reads | other.reads, writes | other.writes};
  }
};

constexpr Scope kCompute{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT, VK_ACCESS_SHADER_WRITE_BIT};
constexpr Scope kIndirect = kCompute | Scope{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
constexpr Scope kTransfer{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Scope kHostRead{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
constexpr Scope kAnything = kIndirect | kTransfer;

/** Some drivers keep the size of a transfer in 32 bits. */
constexpr VkDeviceSize kMaxTransfer = VkDeviceSize{1} << 30;

class Recorder {
 public:
  explicit Recorder(Batch& batch) : batch_(batch), vk_(batch.device().vk), commands_(batch.commands()) {}

  void operator()(const Dispatch& dispatch) {
    const BufferRange& indirect = dispatch.indirect;
    enter(indirect.buffer ? kIndirect : kCompute);
    // To wait for a kernel is also to wait for the read of its arguments.
    previous_ = kCompute;
    batch_.retain(dispatch.pipeline);
    for (const BufferPtr& buffer : dispatch.bound) batch_.retain(buffer);
    if (dispatch.pipeline->handle() != boundPipeline_) {
      boundPipeline_ = dispatch.pipeline->handle();
      vk_.vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, boundPipeline_);
    }
    vk_.vkCmdPushConstants(commands_, dispatch.pipeline->layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes,
                           dispatch.constants.data());
    if (indirect.buffer) {
      batch_.retain(indirect.buffer);
      vk_.vkCmdDispatchIndirect(commands_, indirect.buffer->handle(), indirect.offset);
    } else {
      vk_.vkCmdDispatch(commands_, dispatch.grid[0], dispatch.grid[1], dispatch.grid[2]);
    }
  }

  void operator()(const Copy& copy) {
    const auto& [from, to] = copy;
    enter(kTransfer);
    batch_.retain(from.buffer);
    batch_.retain(to.buffer);
    for (VkDeviceSize done = 0; done < from.size; done += kMaxTransfer) {
      const VkBufferCopy region{from.offset + done, to.offset + done, std::min(from.size - done, kMaxTransfer)};
      vk_.vkCmdCopyBuffer(commands_, from.buffer->handle(), to.buffer->handle(), 1, &region);
    }
    if (!to.buffer->mapped().empty()) barrier(kTransfer, kHostRead);
  }

  void operator()(const Clear& clear) {
    const auto& [buffer, offset, size] = clear.range;
    enter(kTransfer);
    batch_.retain(buffer);
    for (VkDeviceSize done = 0; done < size; done += kMaxTransfer) {
      vk_.vkCmdFillBuffer(commands_, buffer->handle(), offset + done, std::min(size - done, kMaxTransfer), 0);
    }
  }

  void operator()(const Timestamp& timestamp) {
    if (timestamp.opens) {
      enter(kAnything);
      previous_ = {};
    }
    vk_.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch_.queries(), nextQuery_++);
  }

 private:
  // Each barrier starts at the stages where the one before ended. They form a chain, which also orders a
  // command after all older ones, and so needs to name only its two neighbours.
  void enter(const Scope& next) {
    if (previous_.stages) barrier(previous_, next);
    previous_ = next;
  }

  void barrier(const Scope& before, const Scope& after) {
    const VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = before.writes,
                                 .dstAccessMask = after.reads | after.writes};
    vk_.vkCmdPipelineBarrier(commands_, before.stages, after.stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
  }

  Batch& batch_;
  const VolkDeviceTable& vk_;
  VkCommandBuffer commands_;
  /** The command that no barrier follows yet. An earlier batch may have ended with any kind. */
  Scope previous_ = kAnything;
  VkPipeline boundPipeline_ = VK_NULL_HANDLE;
  uint32_t nextQuery_ = 0;
};

}  // namespace

void record(Batch& batch, const std::vector<Command>& commands) {
  uint32_t timestamps = 0;
  for (const Command& command : commands) timestamps += std::holds_alternative<Timestamp>(command);
  batch.begin(timestamps);
  Recorder recorder(batch);
  for (const Command& command : commands) std::visit(recorder, command);
}

}  // namespace vrdx
