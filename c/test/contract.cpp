// What the library promises on the host, whatever the GPU does.
#include <set>
#include <thread>

#include "fake-driver.h"
#include "harness.h"

namespace {

constexpr VkResult kRefused = VK_ERROR_VALIDATION_FAILED_EXT;

VrdxSorter createSorter(const VrdxSorterCreateInfo& info) {
  VrdxSorter sorter;
  CHECK(vrdxCreateSorter(&info, &sorter));
  return sorter;
}

void expectFailure(const VrdxSorterCreateInfo& info, VkResult expected) {
  VrdxSorter sorter = fake::handleOf<VrdxSorter>(1);
  EXPECT(vrdxCreateSorter(&info, &sorter) == expected);
  EXPECT(sorter == VK_NULL_HANDLE && fake::live == 0);
}

void failEachCall(const VrdxSorterCreateInfo& info, VkResult otherwise) {
  VrdxSorter sorter;
  fake::calls = 0;
  EXPECT(vrdxCreateSorter(&info, &sorter) == otherwise);
  vrdxDestroySorter(sorter);
  const long total = fake::calls;
  EXPECT(total > 10 && fake::live == 0);
  for (fake::failingCall = 0; fake::failingCall < total; fake::failingCall++) {
    fake::calls = 0;
    expectFailure(info, VK_ERROR_OUT_OF_HOST_MEMORY);
  }
  fake::failingCall = -1;
}

void failedCreationLeaksNothing() {
  VrdxSorterCreateInfo info = fake::createInfo();
  info.maxElementCount = 5000;
  failEachCall(info, VK_SUCCESS);
  // This driver sorts nothing, so it fails the check with subgroups and then without.
  info.queue = fake::handleOf<VkQueue>(1);
  failEachCall(info, VK_ERROR_INITIALIZATION_FAILED);
}

void badCreationIsRefused() {
  using Info = VrdxSorterCreateInfo;
  void (*const mistakes[])(Info&) = {
      [](Info& info) { info.device = VK_NULL_HANDLE; },
      [](Info& info) { info.physicalDevice = VK_NULL_HANDLE; },
      [](Info& info) { info.instance = VK_NULL_HANDLE; },
      [](Info& info) { info.keyType = VrdxKeyType(6); },
      [](Info& info) { info.tuning = VrdxTuning(3); },
      [](Info& info) { info.features = 4; },
      [](Info& info) { info.queryCount = 1; },
      [](Info& info) { info.endBit = 33; },
      [](Info& info) { info.beginBit = 32; },
      [](Info& info) { info.keyType = VRDX_KEY_TYPE_F32, info.endBit = 16; },
  };
  for (const auto mistake : mistakes) {
    Info info = fake::createInfo();
    mistake(info);
    expectFailure(info, kRefused);
  }
  Info info = fake::createInfo();
  info.maxElementCount = UINT32_MAX;
  expectFailure(info, VK_ERROR_OUT_OF_DEVICE_MEMORY);
  fake::pushesDescriptors = false;
  expectFailure(fake::createInfo(), VK_ERROR_FEATURE_NOT_PRESENT);
  fake::pushesDescriptors = true;
  vrdxDestroySorter(VK_NULL_HANDLE);
}

void badCallsSortNothing() {
  VrdxSorterCreateInfo info = fake::createInfo();
  info.values = VRDX_VALUES_NONE;
  info.maxElementCount = 1000;
  const VrdxSorter sorter = createSorter(info);
  VrdxSortInfo noKeys = fake::sortInfo(5, false, false);
  noKeys.keysBuffer = VK_NULL_HANDLE;
  for (VrdxSortInfo call : {fake::sortInfo(1001, false, true), fake::sortInfo(5, true, false), noKeys}) {
    VkResult result;
    call.queryPool = fake::handleOf<VkQueryPool>(1);
    const fake::Commands commands = fake::record(sorter, call, &result);
    EXPECT(result == kRefused && commands.dispatches.empty() && commands.timestamps.size() == 8);
  }
  VrdxSorterStorageRequirements needs;
  vrdxGetSorterStorageRequirements(sorter, 1001, &needs);
  EXPECT(needs.size == 0);
  vrdxDestroySorter(sorter);
}

void storageNeverShrinks() {
  const VrdxSorter sorter = createSorter(fake::createInfo());
  for (VrdxSortMode mode : {VRDX_SORT_MODE_KEYS_ONLY, VRDX_SORT_MODE_KEY_VALUE}) {
    VrdxSorterStorageRequirements needs, before = {1, 0};
    for (uint32_t top = 8; top < 1 << 30; top *= 2) {
      for (uint32_t count : {top - 1, top, top + 1, top + top / 2}) {
        vrdxGetSorterStorageRequirements(sorter, count, mode, &needs);
        EXPECT(needs.size >= before.size);
        EXPECT(needs.size <= (mode ? 8u : 4u) * VkDeviceSize{count} * 3 / 2 + (4 << 20));
        before = needs;
      }
    }
  }
  vrdxDestroySorter(sorter);
}

void eachTimestampIsWrittenOnce() {
  for (uint32_t queries : {0u, 2u, 15u}) {
    VrdxSorterCreateInfo info = fake::createInfo();
    info.queryCount = queries;
    const VrdxSorter sorter = createSorter(info);
    std::vector<uint32_t> expected;
    while (expected.size() < (queries ? queries : 8)) expected.push_back(3 + uint32_t(expected.size()));
    for (uint32_t count : {0u, 9u, 1u << 16, 1u << 24}) {
      VrdxSortInfo call = fake::sortInfo(count, true, true);
      call.queryPool = fake::handleOf<VkQueryPool>(1);
      call.query = 3;
      EXPECT(fake::record(sorter, call).timestamps == expected);
    }
    vrdxDestroySorter(sorter);
  }
}

void threadsRecordWithFreshSeedsAndNoAllocation() {
  const VrdxSorter sorter = createSorter(fake::createInfo());
  const long calls = fake::calls;
  std::vector<std::vector<uint32_t>> first(400);
  std::vector<std::thread> threads;
  for (size_t start = 0; start < 4; start++) {
    threads.emplace_back([&, start] {
      for (size_t i = start; i < first.size(); i += 4) {
        for (const fake::Dispatch& each : fake::record(sorter, fake::sortInfo(1 << 25, true, false)).dispatches) {
          first[i].insert(first[i].end(), each.parameters.begin(), each.parameters.end());
        }
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT(std::set(first.begin(), first.end()).size() == first.size());
  EXPECT(fake::calls == calls);
  vrdxDestroySorter(sorter);
}

}  // namespace

int main() {
  failedCreationLeaksNothing();
  badCreationIsRefused();
  badCallsSortNothing();
  storageNeverShrinks();
  eachTimestampIsWrittenOnce();
  threadsRecordWithFreshSeedsAndNoAllocation();
  EXPECT(fake::live == 0);
}
