// Times cub::DeviceRadixSort by the method that vrdx is timed with.
//
//   cub <u32|i32|f32|u64|i64|f64> <count> <keys|pairs>
//
// It reads the keys from stdin, verifies the sort before and after timing it, and prints the times as JSON.
#include <cub/device/device_radix_sort.cuh>
#include <cub/version.cuh>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

constexpr int kBatches = 2;
// A batch must fit CUDA's launch queue, which holds about a thousand commands.
constexpr int kWarmups = 3;
constexpr int kIterations = 15;
constexpr int kBlock = 256;

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(1);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) fail(std::string("CUDA: ") + cudaGetErrorString(status));
}

// The process is short, and its end frees everything.
template <typename T>
T* allocate(size_t count) {
  T* memory = nullptr;
  check(cudaMalloc(&memory, std::max<size_t>(count, 1) * sizeof(T)));
  return memory;
}

__global__ void fillPositions(uint32_t* values, uint32_t count) {
  const uint32_t i = blockIdx.x * kBlock + threadIdx.x;
  if (i < count) values[i] = i;
}

// If `order` rises strictly by key and then by position, it is the one stable permutation.
template <typename Key>
__global__ void findFaults(const Key* input, const Key* keys, const uint32_t* order, uint32_t count,
                           uint32_t* faults) {
  const uint32_t i = blockIdx.x * kBlock + threadIdx.x;
  if (i >= count) return;
  const bool fromInput = order[i] < count && input[order[i]] == keys[i];
  const bool rising = i == 0 || keys[i - 1] < keys[i] || (keys[i - 1] == keys[i] && order[i - 1] < order[i]);
  if (!fromInput || !rising) atomicAdd(faults, 1u);
}

// Keeps the GPU busy while the host queues a batch behind it.
__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

// An idle GPU lowers its clock. Keeps it busy until it is near its peak, or for about two seconds.
void raiseClock() {
  constexpr long long kCycles = 20'000'000;
  int peakKilohertz = 0;
  check(cudaDeviceGetAttribute(&peakKilohertz, cudaDevAttrClockRate, 0));
  cudaEvent_t begin, end;
  check(cudaEventCreate(&begin));
  check(cudaEventCreate(&end));
  for (float spent = 0, ms = 0; spent < 2000; spent += ms) {
    check(cudaEventRecord(begin));
    spin<<<64, 32>>>(kCycles);
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&ms, begin, end));
    if (kCycles / ms > 0.95 * peakKilohertz) return;
  }
}

template <typename Key>
class Sort {
 public:
  Sort(const std::vector<Key>& host, bool pairs)
      : count_(host.size()),
        pairs_(pairs),
        input_(allocate<Key>(count_)),
        positions_(allocate<uint32_t>(count_)),
        order_(allocate<uint32_t>(count_)),
        faults_(allocate<uint32_t>(1)),
        keys_(allocate<Key>(count_), allocate<Key>(count_)),
        values_(allocate<uint32_t>(count_), allocate<uint32_t>(count_)) {
    check(cudaMemcpy(input_, host.data(), count_ * sizeof(Key), cudaMemcpyHostToDevice));
    fillPositions<<<blocks(), kBlock>>>(positions_, count_);
    for (const bool withValues : {false, true}) {
      size_t bytes = 0;
      launch(nullptr, bytes, withValues);
      scratchBytes_ = std::max(scratchBytes_, bytes);
    }
    scratch_ = allocate<char>(scratchBytes_);
    // A sort of keys alone is verified against the order that a sort of pairs finds.
    restore(true);
    launch(scratch_, scratchBytes_, true);
    copy(order_, values_.Current());
  }

  void restore() { restore(pairs_); }
  void run() { launch(scratch_, scratchBytes_, pairs_); }

  void verify() {
    uint32_t faults = 0;
    check(cudaMemset(faults_, 0, sizeof faults));
    findFaults<<<blocks(), kBlock>>>(input_, keys_.Current(), pairs_ ? values_.Current() : order_, count_, faults_);
    check(cudaGetLastError());
    check(cudaMemcpy(&faults, faults_, sizeof faults, cudaMemcpyDeviceToHost));
    if (faults) fail("CUB's output is wrong in " + std::to_string(faults) + " places");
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
    check(withValues ? cub::DeviceRadixSort::SortPairs(scratch, bytes, keys_, values_, count_)
                     : cub::DeviceRadixSort::SortKeys(scratch, bytes, keys_, count_));
  }

  const uint32_t count_;
  const bool pairs_;
  Key* const input_;
  uint32_t* const positions_;
  uint32_t* const order_;
  uint32_t* const faults_;
  cub::DoubleBuffer<Key> keys_;
  cub::DoubleBuffer<uint32_t> values_;
  void* scratch_ = nullptr;
  size_t scratchBytes_ = 0;
};

// Appends a batch of times, unless the GPU caught up with the host, which would time the launches.
template <typename Key>
bool timeBatch(Sort<Key>& sort, long long leadCycles, std::vector<float>& samples) {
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
    sort.restore();
    if (i >= 0) check(cudaEventRecord(begins[i]));
    sort.run();
    if (i >= 0) check(cudaEventRecord(ends[i]));
  }
  const bool ahead = cudaEventQuery(started) == cudaErrorNotReady;
  // CUB must not take that answer for the failure of its next launch.
  static_cast<void>(cudaGetLastError());
  check(cudaDeviceSynchronize());
  for (int i = 0; ahead && i < kIterations; i++) {
    check(cudaEventElapsedTime(&samples.emplace_back(), begins[i], ends[i]));
  }
  return ahead;
}

template <typename Key>
void benchmark(size_t count, bool pairs) {
  std::vector<Key> host(count);
  if (std::fread(host.data(), sizeof(Key), count, stdin) != count) fail("Too few keys on stdin");
  Sort<Key> sort(host, pairs);
  sort.restore();
  sort.run();
  sort.verify();

  raiseClock();
  std::vector<float> samples;
  long long leadCycles = 60'000'000;
  int failures = 0;
  while (samples.size() < size_t{kBatches * kIterations}) {
    if (timeBatch(sort, leadCycles, samples)) continue;
    leadCycles *= 2;
    if (++failures > 4) fail("The launches could not be queued ahead of the GPU");
  }
  sort.verify();

  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  std::printf("{\"device\":\"%s, CUB %d.%d.%d\",\"samples\":[", device.name, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
              CUB_SUBMINOR_VERSION);
  for (size_t i = 0; i < samples.size(); i++) std::printf("%s%.6f", i ? "," : "", samples[i]);
  std::printf("]}\n");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) fail("Usage: cub <u32|i32|f32|u64|i64|f64> <count> <keys|pairs>");
  const std::string type = argv[1];
  const size_t count = std::strtoull(argv[2], nullptr, 10);
  const bool pairs = std::string(argv[3]) == "pairs";
  if (count == 0 || count > INT32_MAX) fail("The count must be from 1 to 2^31 - 1");

  if (type == "u32") benchmark<uint32_t>(count, pairs);
  else if (type == "i32") benchmark<int32_t>(count, pairs);
  else if (type == "f32") benchmark<float>(count, pairs);
  else if (type == "u64") benchmark<uint64_t>(count, pairs);
  else if (type == "i64") benchmark<int64_t>(count, pairs);
  else if (type == "f64") benchmark<double>(count, pairs);
  else fail("Unknown key type " + type);
}
