// CUDA's copy between two buffers of the device, as the measure of its bandwidth.
#pragma once

#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>

#include "timing.cuh"

class Copy {
 public:
  explicit Copy(uint32_t count)
      : count_(count), from_(memory_.allocate<uint32_t>(count)), to_(memory_.allocate<uint32_t>(count)) {
    thrust::sequence(thrust::device, from_, from_ + count, 1u, 0x9e3779b1u);
    check(cudaMemset(to_, 0, count * sizeof(uint32_t)));
  }

  void restore() {}

  void run() { check(cudaMemcpyAsync(to_, from_, count_ * sizeof(uint32_t), cudaMemcpyDeviceToDevice)); }

  void verify() {
    if (!thrust::equal(thrust::device, from_, from_ + count_, to_)) fail("CUDA's copy is wrong");
  }

 private:
  Memory memory_;
  const uint32_t count_;
  uint32_t* const from_;
  uint32_t* const to_;
};
