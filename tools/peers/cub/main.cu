// Times CUB. Starting CUDA takes longer than a measurement, so one process serves many. Each request on stdin is
//
//   <keys|pairs|scan|select|copy|segments|top-k> <f16|u32|f32|u64|f64> <count>
//
// on a line, and then the items as bytes, except for a copy. After them, top-k takes k as a word, and segments take
// their number and then their offsets. The answer is a line of JSON.
// A failure ends the process.
#include <cuda_fp16.h>

#include <cub/version.cuh>

#include "copy.cuh"
#include "prefix.cuh"
#include "segmented.cuh"
#include "sort.cuh"
#include "topk.cuh"

static_assert(CUB_VERSION >= 300200, "These are the headers of an older CUB: put those of CCCL first, with -I");

std::vector<uint32_t> readWords(size_t count) {
  std::vector<uint32_t> words(count);
  if (std::fread(words.data(), sizeof(uint32_t), count, stdin) != count) fail("Too few words on stdin");
  return words;
}

std::vector<float> serve(const std::string& job, const std::string& type, const void* items, uint32_t count) {
  if (type == "u32" && (job == "scan" || job == "select")) return measure(Prefix(items, count, job == "select"));
  if (type == "u32" && job == "copy") return measure(Copy(count));
  if (type == "f32" && job == "top-k") return measure(TopK(items, count, readWords(1)[0]));
  if (type == "f32" && job == "segments") {
    const uint32_t segments = readWords(1)[0];
    return measure(SegmentedSort(items, count, readWords(segments + size_t{1}).data(), segments));
  }
  const bool pairs = job == "pairs";
  if (pairs || job == "keys") {
    if (type == "f16") return measure(Sort<__half>(items, count, pairs));
    if (type == "u32") return measure(Sort<uint32_t>(items, count, pairs));
    if (type == "f32") return measure(Sort<float>(items, count, pairs));
    if (type == "u64") return measure(Sort<uint64_t>(items, count, pairs));
    if (type == "f64") return measure(Sort<double>(items, count, pairs));
  }
  // Pairs by their top bits: the jobs top16 and top24.
  if (type == "f32" && (job == "top16" || job == "top24")) {
    return measure(Sort<float>(items, count, true, 32 - std::stoi(job.substr(3))));
  }
  fail("This program cannot time " + job + " of " + type);
}

int main() {
  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  check(cudaSetDevice(0));

  std::vector<char> items;
  char job[16], type[16];
  size_t count = 0;
  while (std::scanf("%15s %15s %zu", job, type, &count) == 3 && std::getchar() == '\n') {
    if (count == 0 || count > INT32_MAX) fail("The count must be from 1 to 2^31 - 1");
    const size_t bytes = std::string(job) == "copy" ? 0 : count * std::atoi(type + 1) / 8;
    if (items.size() < bytes) items.resize(bytes);
    if (std::fread(items.data(), 1, bytes, stdin) != bytes) fail("Too few items on stdin");

    const std::vector<float> samples = serve(job, type, items.data(), count);
    std::printf("{\"device\":\"%s, CUB %d.%d.%d\",\"samples\":[", device.name, CUB_MAJOR_VERSION, CUB_MINOR_VERSION,
                CUB_SUBMINOR_VERSION);
    for (size_t i = 0; i < samples.size(); i++) std::printf("%s%.6f", i ? "," : "", samples[i]);
    std::printf("]}\n");
    std::fflush(stdout);
  }
  if (!std::feof(stdin)) fail("A request must be a job, a type and a count on one line");
}
