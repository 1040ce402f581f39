// Records a plan. It knows no operation, and neither allocates nor locks.
#include <string.h>

#include "internal.h"

#ifdef _MSC_VER
#include <intrin.h>
#define INCREMENT(counter) _InterlockedIncrement(counter)
#else
#define INCREMENT(counter) __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED)
#endif

/** Workgroups are numbered along x, then y, then z, in rows of this length. */
enum { GRID_SIDE = 65535 };

static int64_t divide(int64_t a, int64_t b) { return a / b - (a % b < 0); }

static int64_t divideUp(int64_t a, int64_t b) { return a / b + (a % b > 0); }

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static int64_t bitLength(int64_t a) { return a > 0 ? 1 + bitLength(a >> 1) : 0; }

static int64_t apply(uint32_t op, int64_t a, int64_t b, int64_t c) {
  switch (op) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return divide(a, b);
    case OP_DIVIDE_UP: return divideUp(a, b);
    case OP_MIN: return least(a, b);
    case OP_MAX: return a > b ? a : b;
    case OP_AT_LEAST: return a >= b;
    case OP_SELECT: return a ? b : c;
    case OP_BIT_LENGTH: return bitLength(a);
    default: return (int64_t)1 << a;
  }
}

/** Fills the slots that follow the variables. */
static const Program* evaluate(const uint32_t* table, const Plan* plan, int64_t* slots) {
  const Program* program = RECORD(Program, table, plan->program);
  const Instruction* code = (const Instruction*)ITEMS(table, program->instructions);
  for (uint32_t i = 0; i < LENGTH(table, program->instructions) / INSTRUCTION_WORDS; i++) {
    const Instruction* it = &code[i];
    slots[VARIABLE_END + i] = it->op == OP_NUMBER
                                  ? (int64_t)((uint64_t)it->b << 32 | ITEMS(table, plan->numbers)[it->a])
                                  : apply(it->op, slots[it->a], slots[it->b], slots[it->c]);
  }
  return program;
}

VkDeviceSize vrdx_storage_size(VrdxSorter sorter, const Plan* plan, uint32_t count) {
  int64_t slots[MOST_SLOTS] = {[VARIABLE_COUNT] = count};
  const Program* program = evaluate(sorter->table, plan, slots);
  return (VkDeviceSize)slots[program->storageSize];
}

VkBufferUsageFlags vrdx_storage_usage(VrdxSorter sorter) {
  return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
         (sorter->properties.usesDeviceAddresses ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
}

typedef struct Recording {
  VkCommandBuffer commands;
  VrdxSorter sorter;
  const Call* call;
  int64_t slots[MOST_SLOTS];
  VkDeviceAddress addresses[MOST_BUFFERS];
  uint32_t queriesWritten;
} Recording;

static uint32_t freshSeed(VrdxSorter sorter) {
  uint32_t word = (uint32_t)INCREMENT(&sorter->seed) * 0x9e3779b1u;
  word = (word ^ word >> 15) * 0x85ebca6bu;
  return word ^ word >> 13;
}

static void writeTimestampsUpTo(Recording* recording, uint32_t count) {
  const Call* call = recording->call;
  while (call->queryPool && recording->queriesWritten < count) {
    recording->sorter->vk.CmdWriteTimestamp(recording->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, call->queryPool,
                                            call->query + recording->queriesWritten++);
  }
}

static void findAddresses(Recording* recording) {
  const VrdxSorter sorter = recording->sorter;
  for (uint32_t i = 0; i < MOST_BUFFERS; i++) {
    const Place* place = &recording->call->buffers[i];
    const VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL, place->buffer};
    if (!place->buffer) continue;
    recording->addresses[i] = sorter->vk.GetBufferDeviceAddress(sorter->device, &info) + place->offset;
  }
}

/** A kernel names even the bindings that it does not touch, so an absent one gets a word of the storage. */
static void pushDescriptors(const Recording* recording, const Binding* bindings, uint32_t count) {
  VkDescriptorBufferInfo ranges[MOST_BINDINGS];
  VkWriteDescriptorSet writes[MOST_BINDINGS];
  for (uint32_t i = 0; i < count; i++) {
    const bool absent = bindings[i].buffer == ABSENT_BUFFER;
    const Place* place = &recording->call->buffers[absent ? STORAGE_BUFFER : bindings[i].buffer];
    ranges[i] = (VkDescriptorBufferInfo){place->buffer, place->offset, 4};
    if (!absent) {
      ranges[i].offset += (VkDeviceSize)recording->slots[bindings[i].offset];
      ranges[i].range = (VkDeviceSize)recording->slots[bindings[i].size];
    }
    writes[i] = (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstBinding = i,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &ranges[i],
    };
  }
  const VrdxSorter sorter = recording->sorter;
  sorter->vk.CmdPushDescriptorSet(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE, sorter->layout, 0, count,
                                  writes);
}

static void pushInputs(const Recording* recording, const Step* step) {
  const VrdxSorter sorter = recording->sorter;
  const uint32_t* table = sorter->table;
  const Binding* bindings = (const Binding*)ITEMS(table, step->bindings);
  const uint32_t bindingCount = LENGTH(table, step->bindings) / BINDING_WORDS;
  uint32_t words[PUSH_WORDS] = {0};
  uint32_t at = 0;
  for (; at < LENGTH(table, step->parameters); at++) {
    words[at] = (uint32_t)recording->slots[ITEMS(table, step->parameters)[at]];
  }
  if (sorter->properties.usesDeviceAddresses) {
    at += at % 2;
    for (const Binding* each = bindings; each < bindings + bindingCount; each++) {
      if (each->buffer == ABSENT_BUFFER) continue;
      const VkDeviceAddress address = recording->addresses[each->buffer] + (uint64_t)recording->slots[each->offset];
      words[at++] = (uint32_t)address;
      words[at++] = (uint32_t)(address >> 32);
    }
  } else {
    pushDescriptors(recording, bindings, bindingCount);
  }
  sorter->vk.CmdPushConstants(recording->commands, sorter->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof words, words);
}

static void dispatch(const Recording* recording, const Step* step) {
  const VrdxSorter sorter = recording->sorter;
  const Ref kernel = ITEMS(sorter->table, recording->call->plan->kernels)[step->kernel];
  sorter->vk.CmdBindPipeline(recording->commands, VK_PIPELINE_BIND_POINT_COMPUTE, vrdx_find_pipeline(sorter, kernel));
  pushInputs(recording, step);
  if (recording->slots[step->indirect]) {
    const Place* storage = &recording->call->buffers[STORAGE_BUFFER];
    sorter->vk.CmdDispatchIndirect(recording->commands, storage->buffer, storage->offset + step->gridOffset);
    return;
  }
  const int64_t workgroups = recording->slots[step->workgroups], rows = divideUp(workgroups, GRID_SIDE);
  sorter->vk.CmdDispatch(recording->commands, (uint32_t)least(workgroups, GRID_SIDE), (uint32_t)least(rows, GRID_SIDE),
                         (uint32_t)divideUp(rows, GRID_SIDE));
}

/** The count buffer may allow nothing but a transfer. */
static void copyCount(const Recording* recording) {
  const Place *from = &recording->call->countPlace, *to = &recording->call->buffers[STORAGE_BUFFER];
  const VkBufferCopy region = {from->offset, to->offset, 4};
  recording->sorter->vk.CmdCopyBuffer(recording->commands, from->buffer, to->buffer, 1, &region);
  vrdx_barrier(recording->sorter->vk.CmdPipelineBarrier, recording->commands, VRDX_TRANSFER, VRDX_ANYTHING);
}

static void recordSteps(Recording* recording, const Program* program) {
  const VrdxSorter sorter = recording->sorter;
  const uint32_t* table = sorter->table;
  uint32_t total = 0, done = 0;
  for (uint32_t i = 0; i < LENGTH(table, program->steps); i++) {
    total += recording->slots[RECORD_IN(Step, table, program->steps, i)->when] != 0;
  }
  if (!total) return;

  // It continues the caller's barrier, which names only reads, and waits for the last user of the storage.
  vrdx_barrier(sorter->vk.CmdPipelineBarrier, recording->commands, VRDX_ANYTHING, VRDX_ANYTHING);
  writeTimestampsUpTo(recording, 1);
  if (recording->call->countPlace.buffer) copyCount(recording);
  if (sorter->properties.usesDeviceAddresses) findAddresses(recording);
  for (uint32_t i = 0; i < LENGTH(table, program->steps); i++) {
    const Step* step = RECORD_IN(Step, table, program->steps, i);
    if (!recording->slots[step->when]) continue;
    if (done) {
      const VrdxScope next = recording->slots[step->indirect] ? VRDX_INDIRECT : VRDX_COMPUTE;
      vrdx_barrier(sorter->vk.CmdPipelineBarrier, recording->commands, VRDX_COMPUTE, next);
    }
    dispatch(recording, step);
    writeTimestampsUpTo(recording, 1 + (uint32_t)((uint64_t)(sorter->queryCount - 1) * ++done / total));
  }
}

void vrdx_replay(VkCommandBuffer commands, VrdxSorter sorter, const Call* call) {
  Recording recording = {.commands = commands, .sorter = sorter, .call = call};
  if (call->plan) {
    memcpy(recording.slots, call->variables, VARIABLE_END * sizeof *call->variables);
    recording.slots[VARIABLE_COUNT] = call->count;
    recording.slots[VARIABLE_COUNT_GIVEN] = call->countPlace.buffer != VK_NULL_HANDLE;
    recording.slots[VARIABLE_SEED] = freshSeed(sorter);
    recordSteps(&recording, evaluate(sorter->table, call->plan, recording.slots));
  }
  writeTimestampsUpTo(&recording, sorter->queryCount);
}
