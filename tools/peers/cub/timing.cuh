// Times work on the GPU by the method that vrdx is timed with.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

constexpr int kBatches = 2;
// A batch must fit CUDA's launch queue, which holds about a thousand commands.
constexpr int kWarmups = 3;
constexpr int kIterations = 15;

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(1);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) fail(std::string("CUDA: ") + cudaGetErrorString(status));
}

// Device memory that lasts as long as its owner.
class Memory {
 public:
  Memory() = default;
  Memory(const Memory&) = delete;
  ~Memory() {
    for (void* block : blocks_) cudaFree(block);
  }

  template <typename T>
  T* allocate(size_t count) {
    check(cudaMalloc(&blocks_.emplace_back(), std::max<size_t>(count, 1) * sizeof(T)));
    return static_cast<T*>(blocks_.back());
  }

 private:
  std::vector<void*> blocks_;
};

// Keeps the GPU busy while the host queues a batch behind it.
__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

// An idle GPU lowers its clock. Keeps it busy until it is near its peak, or for about two seconds.
void raiseClock() {
  constexpr long long kCycles = 20'000'000;
  static int peakKilohertz = 0;
  if (!peakKilohertz) check(cudaDeviceGetAttribute(&peakKilohertz, cudaDevAttrClockRate, 0));
  cudaEvent_t begin, end;
  check(cudaEventCreate(&begin));
  check(cudaEventCreate(&end));
  float fastest = 0;
  for (float spent = 0, ms = 0; spent < 2000; spent += ms) {
    check(cudaEventRecord(begin));
    spin<<<64, 32>>>(kCycles);
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&ms, begin, end));
    fastest = std::max(fastest, kCycles / ms);
    if (fastest > 0.95 * peakKilohertz) return;
  }
  // A GPU that cannot reach its peak must not cost the longest wait each time.
  peakKilohertz = fastest;
}

// Work that reads from the GPU between its launches. They cannot be queued ahead, and that wait is part of its time.
struct WaitsForGpu {};

// Appends a batch of times, unless the GPU caught up with the host, which would time the launches.
template <typename Work>
bool timeBatch(Work& work, long long leadCycles, std::vector<float>& samples) {
  cudaEvent_t started, begins[kIterations], ends[kIterations];
  check(cudaEventCreate(&started));
  for (int i = 0; i < kIterations; i++) {
    check(cudaEventCreate(&begins[i]));
    check(cudaEventCreate(&ends[i]));
  }
  spin<<<1, 1>>>(leadCycles);
  check(cudaGetLastError());
  check(cudaEventRecord(started));
  for (int i = -kWarmups; i < kIterations; i++) {
    work.restore();
    if (i >= 0) check(cudaEventRecord(begins[i]));
    work.run();
    if (i >= 0) check(cudaEventRecord(ends[i]));
  }
  const bool ahead = std::is_base_of_v<WaitsForGpu, Work> || cudaEventQuery(started) == cudaErrorNotReady;
  // CUB must not take that answer for the failure of its next launch.
  static_cast<void>(cudaGetLastError());
  check(cudaDeviceSynchronize());
  for (int i = 0; ahead && i < kIterations; i++) {
    check(cudaEventElapsedTime(&samples.emplace_back(), begins[i], ends[i]));
  }
  return ahead;
}

// Milliseconds for each run of `work`, which is verified before and after.
template <typename Work>
std::vector<float> measure(Work&& work) {
  work.restore();
  work.run();
  work.verify();

  raiseClock();
  std::vector<float> samples;
  long long leadCycles = 60'000'000;
  int failures = 0;
  while (samples.size() < size_t{kBatches * kIterations}) {
    if (timeBatch(work, leadCycles, samples)) continue;
    leadCycles *= 2;
    if (++failures > 4) fail("The launches could not be queued ahead of the GPU");
  }
  work.verify();
  return samples;
}
