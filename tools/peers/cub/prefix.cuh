// cub::DeviceScan and cub::DeviceSelect on words, each checked against a loop on the host.
#pragma once

#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "timing.cuh"

// The exclusive sums of the words, or the positions of those that are not 0.
class Prefix {
 public:
  Prefix(const void* host, uint32_t count, bool selects)
      : host_(static_cast<const uint32_t*>(host)),
        count_(count),
        selects_(selects),
        input_(memory_.allocate<uint32_t>(count)),
        output_(memory_.allocate<uint32_t>(count)),
        total_(memory_.allocate<uint32_t>(1)) {
    check(cudaMemcpy(input_, host, count * sizeof(uint32_t), cudaMemcpyHostToDevice));
    // With no scratch, CUB only says how much it needs.
    run();
    scratch_ = memory_.allocate<char>(scratchBytes_);
  }

  void restore() {}

  void run() {
    const thrust::counting_iterator<uint32_t> positions(0);
    check(selects_ ? cub::DeviceSelect::Flagged(scratch_, scratchBytes_, positions, input_, output_, total_, count_)
                   : cub::DeviceScan::ExclusiveSum(scratch_, scratchBytes_, input_, output_, count_));
  }

  void verify() {
    std::vector<uint32_t> output(count_);
    check(cudaMemcpy(output.data(), output_, count_ * sizeof(uint32_t), cudaMemcpyDeviceToHost));
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count_; i++) {
      const bool right = selects_ ? !host_[i] || output[sum] == i : output[i] == sum;
      if (!right) fail("CUB's output is wrong for item " + std::to_string(i));
      sum += selects_ ? host_[i] != 0 : host_[i];
    }
    if (!selects_) return;
    uint32_t total = 0;
    check(cudaMemcpy(&total, total_, sizeof total, cudaMemcpyDeviceToHost));
    if (total != sum) fail("CUB's total is wrong");
  }

 private:
  Memory memory_;
  const uint32_t* const host_;
  const uint32_t count_;
  const bool selects_;
  uint32_t* const input_;
  uint32_t* const output_;
  uint32_t* const total_;
  void* scratch_ = nullptr;
  size_t scratchBytes_ = 0;
};
