// cub::DeviceSegmentedSort::StableSortPairs of f32 keys, with their positions as values.
#pragma once

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

#include <cub/device/device_segmented_sort.cuh>

#include "sort.cuh"

// Each position stays in its segment, and there the pairs rise strictly by key and then by position.
__global__ void findSegmentFaults(const float* input, const float* keys, const uint32_t* order, uint32_t count,
                                  const int* offsets, uint32_t segments, uint32_t* faults) {
  const uint32_t i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= count) return;
  const int* next = thrust::upper_bound(thrust::seq, offsets, offsets + segments, static_cast<int>(i));
  const uint32_t start = next[-1], end = next[0];
  const bool fromSegment = order[i] >= start && order[i] < end && input[order[i]] == keys[i];
  const bool rising = i == start || keys[i - 1] < keys[i] || (keys[i - 1] == keys[i] && order[i - 1] < order[i]);
  if (!fromSegment || !rising) atomicAdd(faults, 1u);
}

// The offsets run from 0 to the count.
class SegmentedSort : public WaitsForGpu {
 public:
  SegmentedSort(const void* keys, uint32_t count, const void* offsets, uint32_t segments)
      : count_(count),
        segments_(segments),
        input_(memory_.allocate<float>(count)),
        offsets_(memory_.allocate<int>(segments + 1)),
        keys_(memory_.allocate<float>(count), memory_.allocate<float>(count)),
        values_(memory_.allocate<uint32_t>(count), memory_.allocate<uint32_t>(count)) {
    check(cudaMemcpy(input_, keys, count * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaMemcpy(offsets_, offsets, (segments + 1) * sizeof(int), cudaMemcpyHostToDevice));
    // With no scratch, CUB only says how much it needs.
    run();
    scratch_ = memory_.allocate<char>(scratchBytes_);
  }

  void restore() {
    check(cudaMemcpyAsync(keys_.Current(), input_, count_ * sizeof(float), cudaMemcpyDeviceToDevice));
    fillPositions<<<blocks(), kBlock>>>(values_.Current(), count_);
  }

  void run() {
    check(cub::DeviceSegmentedSort::StableSortPairs(scratch_, scratchBytes_, keys_, values_, count_, segments_,
                                                    offsets_, offsets_ + 1));
  }

  void verify() {
    expectNoFaults([&](uint32_t* faults) {
      findSegmentFaults<<<blocks(), kBlock>>>(input_, keys_.Current(), values_.Current(), count_, offsets_, segments_,
                                              faults);
    });
  }

 private:
  uint32_t blocks() const { return (count_ + kBlock - 1) / kBlock; }

  Memory memory_;
  const uint32_t count_;
  const uint32_t segments_;
  float* const input_;
  int* const offsets_;
  cub::DoubleBuffer<float> keys_;
  cub::DoubleBuffer<uint32_t> values_;
  void* scratch_ = nullptr;
  size_t scratchBytes_ = 0;
};
