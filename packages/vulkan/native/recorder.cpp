#include "recorder.h"

#include <algorithm>

#include "compute.h"

namespace vrdx {
namespace {

/** Some drivers keep the size of a transfer in 32 bits. */
constexpr VkDeviceSize kMaxTransfer = VkDeviceSize{1} << 30;

class Recorder {
 public:
  explicit Recorder(Batch& batch) : batch_(batch), vk_(batch.device().vk), commands_(batch.commands()) {}

  void operator()(const Dispatch& dispatch) {
    const BufferRange& indirect = dispatch.indirect;
    enter(indirect.buffer ? VRDX_INDIRECT : VRDX_COMPUTE);
    // To wait for a kernel is also to wait for the read of its arguments.
    previous_ = VRDX_COMPUTE;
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
    enter(VRDX_TRANSFER);
    batch_.retain(from.buffer);
    batch_.retain(to.buffer);
    for (VkDeviceSize done = 0; done < from.size; done += kMaxTransfer) {
      const VkBufferCopy region{from.offset + done, to.offset + done, std::min(from.size - done, kMaxTransfer)};
      vk_.vkCmdCopyBuffer(commands_, from.buffer->handle(), to.buffer->handle(), 1, &region);
    }
    if (!to.buffer->mapped().empty()) barrier(VRDX_TRANSFER, VRDX_HOST_READ);
  }

  void operator()(const Clear& clear) {
    const auto& [buffer, offset, size] = clear.range;
    enter(VRDX_TRANSFER);
    batch_.retain(buffer);
    for (VkDeviceSize done = 0; done < size; done += kMaxTransfer) {
      vk_.vkCmdFillBuffer(commands_, buffer->handle(), offset + done, std::min(size - done, kMaxTransfer), 0);
    }
  }

  void operator()(const Timestamp& timestamp) {
    if (timestamp.opens) {
      enter(VRDX_ANYTHING);
      previous_ = {};
    }
    vk_.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch_.queries(), nextQuery_++);
  }

 private:
  // Each barrier starts at the stages where the one before ended. They form a chain, which also orders a
  // command after all older ones, and so needs to name only its two neighbours.
  void enter(const VrdxScope& next) {
    if (previous_.stages) barrier(previous_, next);
    previous_ = next;
  }

  void barrier(const VrdxScope& before, const VrdxScope& after) {
    vrdx_barrier(vk_.vkCmdPipelineBarrier, commands_, before, after);
  }

  Batch& batch_;
  const VolkDeviceTable& vk_;
  VkCommandBuffer commands_;
  /** The command that no barrier follows yet. An earlier batch may have ended with any kind. */
  VrdxScope previous_ = VRDX_ANYTHING;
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
