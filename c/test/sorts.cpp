// Sorts on a real driver, against std::stable_sort, with only the documented barriers. The argument names a case.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "harness.h"
#include "vk_radix_sort.h"

namespace {

using Words = std::vector<uint32_t>;

constexpr uint32_t kGuardBytes = 256, kGuardWords = kGuardBytes / 4;
constexpr VkBufferUsageFlags kTransfers = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
/** From here the sample sort runs, for every type. */
constexpr uint32_t kLarge = (1 << 20) + 1;

std::mt19937 generator(1);

Words noise(size_t length) {
  Words words(length);
  for (uint32_t& word : words) word = static_cast<uint32_t>(generator());
  return words;
}

/** A buffer of noise with a guard at each end, and its copy on the host. */
struct Guarded {
  Guarded(const Gpu& owner, size_t words, VkBufferUsageFlags usage)
      : gpu(owner),
        before(noise(words + 2 * kGuardWords)),
        host(createBuffer(&gpu, 4 * before.size(), kTransfers, true)),
        device(createBuffer(&gpu, host.size, usage | kTransfers, false)) {}
  ~Guarded() {
    destroyBuffer(&gpu, &host);
    destroyBuffer(&gpu, &device);
  }
  uint32_t* items() { return before.data() + kGuardWords; }
  bool holds(const Words& expected) const { return std::equal(expected.begin(), expected.end(), host.words); }

  const Gpu& gpu;
  Words before;
  Buffer host, device;
};

template <class Key>
Key keyAt(const uint32_t* keys, uint32_t index) {
  Key key;
  std::memcpy(&key, keys + index * (sizeof key / 4), sizeof key);
  return key;
}

/** NaN comes last in either order, and -0 is below 0. */
template <class Key>
Words orderOf(const uint32_t* keys, uint32_t count, const VrdxSorterCreateInfo& info) {
  Words order(count);
  std::iota(order.begin(), order.end(), 0u);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t i, uint32_t j) {
    Key a = keyAt<Key>(keys, i), b = keyAt<Key>(keys, j);
    if constexpr (std::is_floating_point_v<Key>) {
      if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
    }
    if (info.order == VRDX_ORDER_DESCENDING) std::swap(a, b);
    if constexpr (std::is_floating_point_v<Key>) {
      if (a == b) return std::signbit(a) && !std::signbit(b);
    } else if constexpr (std::is_unsigned_v<Key>) {
      const uint32_t above = info.endBit ? 8 * uint32_t{sizeof a} - info.endBit : 0;
      return a << above >> above >> info.beginBit < b << above >> above >> info.beginBit;
    }
    return a < b;
  });
  return order;
}

constexpr decltype(&orderOf<float>) kOrders[] = {orderOf<uint32_t>, orderOf<int32_t>, orderOf<float>,
                                                 orderOf<uint64_t>, orderOf<int64_t>, orderOf<double>};

enum class Opened { Addresses, PushDescriptors, AsAsked };

struct Engine {
  Engine(Opened how, const std::function<void(VrdxSorterCreateInfo&)>& choose, bool checked = false) {
    info.physicalDevice = gpu.physicalDevice;
    if (how == Opened::AsAsked) {
      VrdxDeviceFeatures features;
      CHECK(vrdxGetDeviceFeatures(&info, &features));
      EXPECT(openGpu(&gpu, features.pNext, features.extensionCount, features.extensionNames));
      info.features = features.flags;
    } else {
      EXPECT(how == Opened::Addresses ? openWithAddresses(&gpu) : openWithPushDescriptors(&gpu));
    }
    info.device = gpu.device;
    info.queue = checked ? gpu.queue : VK_NULL_HANDLE;
    info.queueFamilyIndex = gpu.queueFamily;
    choose(info);
    CHECK(vrdxCreateSorter(&info, &sorter));
    vrdxGetSorterProperties(sorter, &properties);
    EXPECT(!!properties.usesDeviceAddresses == (how != Opened::PushDescriptors));
    std::printf("Subgroup size: %u\n", properties.subgroupSize);
  }
  ~Engine() {
    vrdxDestroySorter(sorter);
    closeGpu(&gpu);
  }

  void sort(uint32_t count) { run(count, count, false); }
  void sortIndirect(uint32_t most, uint32_t onGpu) { run(most, onGpu, true); }

  /** A third of the words are the edges of some type, which also makes many keys equal. */
  static void addEdges(uint32_t* words, size_t length) {
    const uint32_t edges[] = {0, 0, 1, ~0u, 0x7fffffff, 0x80000000, 0x7f800000, 0xff800000, 0x7ff00000, 0xfff00000};
    for (size_t i = 0; i < length; i++) {
      if (i / 2 % 3 == 0) words[i] = edges[words[i] % std::size(edges)];
    }
  }

  void submit(const VrdxSortInfo& call, std::initializer_list<Guarded*> buffers) {
    beginCommands(&gpu);
    for (Guarded* each : buffers) {
      std::copy(each->before.begin(), each->before.end(), each->host.words);
      copyBuffer(&gpu, &each->host, &each->device);
    }
    const VkPipelineStageFlags transfer = VK_PIPELINE_STAGE_TRANSFER_BIT,
                               compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    barrier(&gpu, transfer, VK_ACCESS_TRANSFER_WRITE_BIT, compute, VK_ACCESS_SHADER_READ_BIT);
    barrier(&gpu, transfer, VK_ACCESS_TRANSFER_WRITE_BIT, transfer, VK_ACCESS_TRANSFER_READ_BIT);
    CHECK(vrdxCmdSortWithInfo(gpu.commands, sorter, &call));
    if (!omitsBarrier) barrier(&gpu, compute, VK_ACCESS_SHADER_WRITE_BIT, transfer, VK_ACCESS_TRANSFER_READ_BIT);
    for (Guarded* each : buffers) copyBuffer(&gpu, &each->device, &each->host);
    submitCommands(&gpu);
  }

  void run(uint32_t most, uint32_t given, bool indirect) {
    std::printf("%u of %u, %s\n", given, most, indirect ? "indirect" : "direct");
    const uint32_t count = std::min(most, given), width = info.keyType >= VRDX_KEY_TYPE_U64 ? 2 : 1;
    const bool pairs = info.values != VRDX_VALUES_NONE;
    VrdxSorterStorageRequirements needs;
    vrdxGetSorterStorageRequirements(sorter, most, pairs ? VRDX_SORT_MODE_KEY_VALUE : VRDX_SORT_MODE_KEYS_ONLY, &needs);
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | (needs.usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    Guarded keys(gpu, size_t{most} * width, usage), values(gpu, most, usage), storage(gpu, needs.size / 4, needs.usage);
    Guarded counts(gpu, 2, 0);
    addEdges(keys.items(), size_t{most} * width);
    counts.items()[1] = given;
    submit({most, indirect ? counts.device.handle : VK_NULL_HANDLE, kGuardBytes + 4, keys.device.handle, kGuardBytes,
            pairs ? values.device.handle : VK_NULL_HANDLE, kGuardBytes, storage.device.handle, kGuardBytes,
            VK_NULL_HANDLE, 0},
           {&keys, &values, &storage, &counts});

    const Words order = kOrders[info.keyType](keys.items(), count, info);
    Words sortedKeys = keys.before, sortedValues = values.before;
    for (uint32_t i = 0; i < count; i++) {
      std::copy_n(keys.items() + order[i] * width, width, &sortedKeys[kGuardWords + i * width]);
      if (pairs)
        sortedValues[kGuardWords + i] = info.values == VRDX_VALUES_INDICES ? order[i] : values.items()[order[i]];
    }
    std::copy_n(storage.host.words + kGuardWords, needs.size / 4, storage.items());
    EXPECT(keys.holds(sortedKeys));
    EXPECT(values.holds(sortedValues));
    EXPECT(storage.holds(storage.before));
    EXPECT(counts.holds(counts.before));
  }

  Gpu gpu = findGpu(VK_API_VERSION_1_2);
  VrdxSorterCreateInfo info{};
  VrdxSorter sorter = VK_NULL_HANDLE;
  VrdxSorterProperties properties{};
  bool omitsBarrier = false;
};

auto sorterOf(VrdxKeyType type, VrdxOrder order, VrdxValues values, uint32_t most, uint32_t begin = 0,
              uint32_t end = 0) {
  return [=](VrdxSorterCreateInfo& info) {
    info.keyType = type;
    info.order = order;
    info.values = values;
    info.maxElementCount = most;
    info.beginBit = begin;
    info.endBit = end;
  };
}

auto pairsUpTo(uint32_t most) { return sorterOf(VRDX_KEY_TYPE_U32, VRDX_ORDER_ASCENDING, VRDX_VALUES_CARRIED, most); }

void sortSmall(Engine& engine) {
  for (uint32_t count : {0u, 1u, 4096u, 4097u}) engine.sort(count);
  for (uint32_t count : {0u, 1u, 7001u, ~0u}) engine.sortIndirect(8000, count);
  engine.sortIndirect(100, 99);
  engine.sortIndirect(0, 5);
}

/** A GPU count takes the plan of its bound, so it reaches the sample sort with few keys. */
void sortEveryPath(Engine& engine) {
  sortSmall(engine);
  for (uint32_t count : {0u, 30011u}) engine.sortIndirect(kLarge, count);
}

void sortAroundEachPlan() {
  Engine engine(Opened::AsAsked, pairsUpTo(kLarge));
  sortEveryPath(engine);
  for (uint32_t top = 1 << 13; top < kLarge; top *= 2) {
    for (uint32_t count : {top, top + 1}) engine.sort(count);
  }
  engine.sort((1 << 20) - 1);
}

void sortEveryType() {
  for (VrdxKeyType type : {VRDX_KEY_TYPE_U32, VRDX_KEY_TYPE_I32, VRDX_KEY_TYPE_F32, VRDX_KEY_TYPE_U64,
                           VRDX_KEY_TYPE_I64, VRDX_KEY_TYPE_F64}) {
    for (VrdxOrder order : {VRDX_ORDER_ASCENDING, VRDX_ORDER_DESCENDING}) {
      Engine engine(Opened::AsAsked, sorterOf(type, order, order ? VRDX_VALUES_INDICES : VRDX_VALUES_CARRIED, 8000));
      sortSmall(engine);
    }
  }
}

void sortBitRanges() {
  const uint32_t ranges[][2] = {{0, 16}, {3, 21}, {9, 32}, {29, 45}};
  for (const auto& [begin, end] : ranges) {
    const VrdxKeyType type = end > 32 ? VRDX_KEY_TYPE_U64 : VRDX_KEY_TYPE_U32;
    Engine engine(Opened::AsAsked, sorterOf(type, VRDX_ORDER_DESCENDING, VRDX_VALUES_CARRIED, 8000, begin, end));
    sortSmall(engine);
  }
}

void sortWithDescriptors() {
  Engine pairs(Opened::PushDescriptors, pairsUpTo(kLarge));
  EXPECT(pairs.properties.subgroupSize == 0);
  sortEveryPath(pairs);
  Engine wide(Opened::PushDescriptors, sorterOf(VRDX_KEY_TYPE_F64, VRDX_ORDER_DESCENDING, VRDX_VALUES_NONE, 8000),
              true);
  sortSmall(wide);
}

void sortPortably() {
  Engine engine(Opened::Addresses, [](VrdxSorterCreateInfo& info) {
    sorterOf(VRDX_KEY_TYPE_I64, VRDX_ORDER_ASCENDING, VRDX_VALUES_NONE, kLarge)(info);
    info.tuning = VRDX_TUNING_PORTABLE;
  });
  sortEveryPath(engine);
}

void sortAfterCheck() {
  Engine engine(Opened::AsAsked, pairsUpTo(8000), true);
  sortSmall(engine);
}

/** Not a test: it shows that the validation layer would speak. */
void omitTheLastBarrier() {
  Engine engine(Opened::PushDescriptors, pairsUpTo(100));
  engine.omitsBarrier = true;
  engine.sort(100);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> cases = {
      {"plans", sortAroundEachPlan},        {"types", sortEveryType},   {"bits", sortBitRanges},
      {"descriptors", sortWithDescriptors}, {"portable", sortPortably}, {"checked", sortAfterCheck},
      {"hazard", omitTheLastBarrier},
  };
  EXPECT(argc == 2 && cases.count(argv[1]));
  cases.at(argv[1])();
}
