// Times each library on the same uniform u32 keys and pairs, and checks what it gave.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <numeric>
#include <random>

#include "contender.h"

namespace {

using Clock = std::chrono::steady_clock;

/** Each item is a key in the high word, and its first index in the low. */
struct Workload {
  explicit Workload(uint32_t count) : items(count) {
    std::mt19937 generator(count);
    for (uint32_t i = 0; i < count; i++) items[i] = uint64_t{generator()} << 32 | i;
    sorted = items;
    std::vector<uint64_t> moved(count);
    for (int shift = 32; shift < 64; shift += 8, sorted.swap(moved)) {
      uint32_t starts[257] = {};
      for (uint64_t item : sorted) starts[1 + (item >> shift & 255)]++;
      std::partial_sum(starts, starts + 257, starts);
      for (uint64_t item : sorted) moved[starts[item >> shift & 255]++] = item;
    }
  }
  std::vector<uint64_t> items, sorted;
};

/** One of a job's buffers, with the input that each run starts from. */
struct Column {
  enum Holds { Values, Keys, Both } holds;
  Buffer work, input, host;

  uint32_t wordOf(const std::vector<uint64_t>& items, size_t word) const {
    return static_cast<uint32_t>(holds == Both ? items[word / 2] >> word % 2 * 32 : items[word] >> holds * 32);
  }
};

struct Timing {
  double milliseconds, recordingMicroseconds;
  bool right;
};

double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

void fullBarrier(const Gpu& gpu) {
  barrier(&gpu, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
}

/** The runs go back to back in one submit, which is repeated until one starts after `warm`. */
Timing measure(Contender& contender, const Job& job, const Workload& workload, bool pairs, uint32_t runs,
               Clock::time_point warm) {
  const Gpu& gpu = contender.gpu;
  std::vector<Column> columns = {{pairs && !job.values.handle ? Column::Both : Column::Keys, job.keys, {}, {}}};
  if (job.values.handle) columns.push_back({Column::Values, job.values, {}, {}});
  const size_t words = workload.items.size() * (columns[0].holds == Column::Both ? 2 : 1);
  const VkQueryPool ticks = createTimestamps(&gpu, 2 * runs);
  beginCommands(&gpu);
  for (Column& column : columns) {
    column.input = contender.allocate(4 * words);
    column.host = contender.allocate(4 * words, 0, true);
    for (size_t i = 0; i < words; i++) column.host.words[i] = column.wordOf(workload.items, i);
    copyBuffer(&gpu, &column.host, &column.input);
  }
  submitCommands(&gpu);

  std::vector<double> recordings;
  bool warmed;
  do {
    warmed = Clock::now() >= warm;
    vkCmdResetQueryPool(beginCommands(&gpu), ticks, 0, 2 * runs);
    for (uint32_t run = 0; run < runs; run++) {
      fullBarrier(gpu);
      for (const Column& column : columns) copyBuffer(&gpu, &column.input, &column.work);
      fullBarrier(gpu);
      vkCmdWriteTimestamp(gpu.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, ticks, 2 * run);
      const Clock::time_point start = Clock::now();
      job.record();
      recordings.push_back(1e6 * secondsSince(start));
      vkCmdWriteTimestamp(gpu.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, ticks, 2 * run + 1);
    }
    fullBarrier(gpu);
    for (const Column& column : columns) {
      if (warmed) copyBuffer(&gpu, &column.work, &column.host);
    }
    submitCommands(&gpu);
  } while (!warmed);

  std::vector<uint64_t> stamps(2 * runs);
  CHECK(vkGetQueryPoolResults(gpu.device, ticks, 0, 2 * runs, 8 * stamps.size(), stamps.data(), 8,
                              VK_QUERY_RESULT_64_BIT));
  vkDestroyQueryPool(gpu.device, ticks, nullptr);
  std::vector<double> times;
  for (size_t i = 0; i < stamps.size(); i += 2) {
    times.push_back(1e-6 * gpu.properties.limits.timestampPeriod * static_cast<double>(stamps[i + 1] - stamps[i]));
  }

  bool right = true;
  for (const Column& column : columns) {
    for (size_t i = 0; i < words; i++) right &= column.host.words[i] == column.wordOf(workload.sorted, i);
  }
  return {median(times), median(recordings), right};
}

/** Prints the contender's row, and returns whether all its results were right. */
bool printRow(Contender& contender, double creation, const std::vector<Workload>& workloads, uint32_t runs) {
  bool right = true;
  double recording = 0;
  // An idle GPU lowers its clock, which has made sorts four times slower.
  const Clock::time_point warm = Clock::now() + std::chrono::milliseconds(800);
  std::printf("| %-27s |", contender.name.c_str());
  for (const Workload& workload : workloads) {
    for (bool pairs : {false, true}) {
      const Job job = contender.prepare(static_cast<uint32_t>(workload.items.size()), pairs);
      const Timing timing = job.record ? measure(contender, job, workload, pairs, runs, warm) : Timing{0, 0, true};
      if (job.record && timing.right) {
        std::printf(" %7.4f", timing.milliseconds);
      } else {
        std::printf(" %7s", timing.right ? "-" : "WRONG");
      }
      std::printf(pairs ? " |" : " /");
      right &= timing.right;
      recording = std::max(recording, timing.recordingMicroseconds);
      for (const Buffer& buffer : contender.buffers) destroyBuffer(&contender.gpu, &buffer);
      contender.buffers.clear();
    }
  }
  std::printf(" %6.1f us | %6.2f s |\n", recording, creation);
  std::fflush(stdout);
  return right;
}

/** The other libraries assume subgroups of 32, and crash on narrower ones. */
bool runsPeers(const Gpu& gpu) {
  VkPhysicalDeviceSubgroupProperties subgroups{};
  subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES;
  VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups, {}};
  vkGetPhysicalDeviceProperties2(gpu.physicalDevice, &all);
  return subgroups.subgroupSize >= 32;
}

/** Sorters compile side by side. The peers start only when vrdx has its rows, in case one of them crashes. */
bool printRows(const std::vector<Entrant>& entrants, const std::vector<Workload>& workloads, uint32_t runs) {
  size_t largest = 0;
  for (const Workload& workload : workloads) largest = std::max(largest, workload.items.size());
  std::vector<std::future<std::pair<std::unique_ptr<Contender>, double>>> created;
  for (const Entrant& entrant : entrants) {
    created.push_back(std::async(std::launch::async, [&] {
      const Clock::time_point start = Clock::now();
      std::unique_ptr<Contender> contender = entrant(static_cast<uint32_t>(largest));
      return std::pair(std::move(contender), secondsSince(start));
    }));
  }
  for (auto& each : created) each.wait();
  bool right = true;
  for (auto& each : created) {
    const auto [contender, seconds] = each.get();
    if (contender) right &= printRow(*contender, seconds, workloads, runs);
  }
  return right;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<long> powers;
  for (int i = 1; i < argc; i++) {
    char* end;
    powers.push_back(std::strtol(argv[i], &end, 10));
    if (*end || powers.back() < 1 || powers.back() > 28) {
      std::fprintf(stderr, "Usage: %s [N...]\nSorts 2^N keys and pairs, for each N from 1 to 28.\n", argv[0]);
      return 2;
    }
  }
  Gpu gpu = findGpu(VK_API_VERSION_1_2);
  const bool software = gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU, withPeers = runsPeers(gpu);
  const uint32_t runs = software ? 3 : 41;
  if (powers.empty()) powers = software ? std::vector<long>{12, 16} : std::vector<long>{20, 22, 25};
  std::printf("%s%s\n", gpu.properties.deviceName, software ? ": a software driver, not a GPU" : "");
  if (!withPeers && !peers.empty()) std::printf("The other libraries need subgroups of 32, and are left out.\n");
  std::printf("Median milliseconds of %u runs, for uniform u32 keys / pairs. Each figure's result was checked.\n\n",
              runs);
  closeGpu(&gpu);

  std::vector<Workload> workloads;
  std::printf("| %-27s |", "Sort");
  for (long power : powers) {
    workloads.emplace_back(uint32_t{1} << power);
    std::printf(" 2^%-15ld |", power);
  }
  std::printf(" Recording | Creation |\n");
  const bool right = printRows(vrdxEntrants(), workloads, runs);
  return (!withPeers || printRows(peers, workloads, runs)) && right ? 0 : 1;
}
