// cub::DeviceTopK: the k largest f32 keys and their positions, in no order.
#pragma once

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_topk.cuh>

#include "timing.cuh"

class TopK {
 public:
  TopK(const void* host, uint32_t count, uint32_t k)
      : host_(static_cast<const float*>(host)),
        count_(count),
        k_(k),
        input_(memory_.allocate<float>(count)),
        keys_(memory_.allocate<float>(k)),
        positions_(memory_.allocate<uint32_t>(k)) {
    if (k == 0 || k > count) fail("k must be from 1 to the count");
    check(cudaMemcpy(input_, host, count * sizeof(float), cudaMemcpyHostToDevice));
    // With no scratch, CUB only says how much it needs.
    run();
    scratch_ = memory_.allocate<char>(scratchBytes_);
  }

  void restore() {}

  void run() {
    namespace execution = cuda::execution;
    const cuda::std::execution::env loosely{
        execution::require(execution::determinism::not_guaranteed, execution::output_ordering::unsorted)};
    check(cub::DeviceTopK::MaxPairs(scratch_, scratchBytes_, static_cast<const float*>(input_), keys_,
                                    thrust::counting_iterator<uint32_t>(0), positions_, count_, k_, loosely));
  }

  // It may take any of the keys that equal the last.
  void verify() {
    std::vector<float> keys(k_);
    std::vector<uint32_t> positions(k_);
    check(cudaMemcpy(keys.data(), keys_, k_ * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(positions.data(), positions_, k_ * sizeof(uint32_t), cudaMemcpyDeviceToHost));
    std::vector<bool> taken(count_);
    for (uint32_t i = 0; i < k_; i++) {
      const uint32_t at = positions[i];
      if (at >= count_ || taken[at] || host_[at] != keys[i]) fail("CUB's output is wrong at " + std::to_string(i));
      taken[at] = true;
    }
    const float last = *std::min_element(keys.begin(), keys.end());
    for (uint32_t i = 0; i < count_; i++) {
      if (host_[i] > last && !taken[i]) fail("CUB left out key " + std::to_string(i));
    }
  }

 private:
  Memory memory_;
  const float* const host_;
  const uint32_t count_;
  const uint32_t k_;
  float* const input_;
  float* const keys_;
  uint32_t* const positions_;
  void* scratch_ = nullptr;
  size_t scratchBytes_ = 0;
};
