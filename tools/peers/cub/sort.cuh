// cub::DeviceRadixSort, of keys alone or with their positions as values.
#pragma once

#include <cub/device/device_radix_sort.cuh>
#include <type_traits>

#include "timing.cuh"

constexpr int kBlock = 256;

__global__ void fillPositions(uint32_t* values, uint32_t count) {
  const uint32_t i = blockIdx.x * kBlock + threadIdx.x;
  if (i < count) values[i] = i;
}

// The key without its low bits, which are left out only for f32 keys that are positive.
template <typename Key>
__device__ Key coarse(Key key, int lowBits) {
  if constexpr (std::is_same_v<Key, float>) return __uint_as_float(__float_as_uint(key) >> lowBits << lowBits);
  else return key;
}

// If `order` rises strictly by key and then by position, it is the one stable permutation.
template <typename Key>
__global__ void findFaults(const Key* input, const Key* keys, const uint32_t* order, uint32_t count, int lowBits,
                           uint32_t* faults) {
  const uint32_t i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= count) return;
  const bool fromInput = order[i] < count && input[order[i]] == keys[i];
  const Key before = coarse(keys[i ? i - 1 : 0], lowBits), key = coarse(keys[i], lowBits);
  const bool rising = i == 0 || before < key || (before == key && order[i - 1] < order[i]);
  if (!fromInput || !rising) atomicAdd(faults, 1u);
}

// `launch` starts a kernel that counts faults in the word that it is given.
template <typename Launch>
void expectNoFaults(Launch launch) {
  Memory memory;
  uint32_t faults = 0, *counter = memory.allocate<uint32_t>(1);
  check(cudaMemset(counter, 0, sizeof faults));
  launch(counter);
  check(cudaGetLastError());
  check(cudaMemcpy(&faults, counter, sizeof faults, cudaMemcpyDeviceToHost));
  if (faults) fail("CUB's output is wrong in " + std::to_string(faults) + " places");
}

template <typename Key>
class Sort {
 public:
  Sort(const void* host, uint32_t count, bool pairs, int lowBits = 0)
      : count_(count),
        pairs_(pairs),
        lowBits_(lowBits),
        input_(memory_.allocate<Key>(count_)),
        positions_(memory_.allocate<uint32_t>(count_)),
        order_(memory_.allocate<uint32_t>(count_)),
        keys_(memory_.allocate<Key>(count_), memory_.allocate<Key>(count_)),
        values_(memory_.allocate<uint32_t>(count_), memory_.allocate<uint32_t>(count_)) {
    check(cudaMemcpy(input_, host, count_ * sizeof(Key), cudaMemcpyHostToDevice));
    fillPositions<<<blocks(), kBlock>>>(positions_, count_);
    for (const bool withValues : {false, true}) {
      size_t bytes = 0;
      launch(nullptr, bytes, withValues);
      scratchBytes_ = std::max(scratchBytes_, bytes);
    }
    scratch_ = memory_.allocate<char>(scratchBytes_);
    // A sort of keys alone is verified against the order that a sort of pairs finds.
    restore(true);
    launch(scratch_, scratchBytes_, true);
    copy(order_, values_.Current());
  }

  void restore() { restore(pairs_); }
  void run() { launch(scratch_, scratchBytes_, pairs_); }

  void verify() {
    expectNoFaults([&](uint32_t* faults) {
      findFaults<<<blocks(), kBlock>>>(input_, keys_.Current(), pairs_ ? values_.Current() : order_, count_, lowBits_,
                                       faults);
    });
  }

 private:
  uint32_t blocks() const { return (count_ + kBlock - 1) / kBlock; }

  template <typename T>
  void copy(T* to, const T* from) {
    check(cudaMemcpyAsync(to, from, count_ * sizeof(T), cudaMemcpyDeviceToDevice));
  }

  void restore(bool withValues) {
    copy(keys_.Current(), input_);
    if (withValues) copy(values_.Current(), positions_);
  }

  // Double buffers and a 32-bit count are CUB's fastest form: it copies nothing and keeps offsets narrow.
  void launch(void* scratch, size_t& bytes, bool withValues) {
    check(withValues ? cub::DeviceRadixSort::SortPairs(scratch, bytes, keys_, values_, count_, lowBits_)
                     : cub::DeviceRadixSort::SortKeys(scratch, bytes, keys_, count_, lowBits_));
  }

  Memory memory_;
  const uint32_t count_;
  const bool pairs_;
  const int lowBits_;
  Key* const input_;
  uint32_t* const positions_;
  uint32_t* const order_;
  cub::DoubleBuffer<Key> keys_;
  cub::DoubleBuffer<uint32_t> values_;
  void* scratch_ = nullptr;
  size_t scratchBytes_ = 0;
};
