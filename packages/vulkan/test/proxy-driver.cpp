// A Vulkan driver that passes every call to a real one. It counts calls, and fails or delays those that a test
// names in the file PROXY_TABLE. proxy-driver.ts is the other side.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <type_traits>

namespace {

struct Row {
  char name[64];
  std::atomic<int64_t> calls, failures, failAt, result, held, noted;
};

#define WATCHED(F)                                                                                              \
  F(vkCreateDevice) F(vkDestroyDevice) F(vkCreateBuffer) F(vkDestroyBuffer) F(vkAllocateMemory) F(vkFreeMemory) \
  F(vkBindBufferMemory) F(vkMapMemory) F(vkCreatePipelineLayout) F(vkDestroyPipelineLayout)                     \
  F(vkCreatePipelineCache) F(vkDestroyPipelineCache) F(vkGetPipelineCacheData) F(vkCreateShaderModule)          \
  F(vkDestroyShaderModule) F(vkCreateComputePipelines) F(vkDestroyPipeline) F(vkCreateCommandPool)              \
  F(vkDestroyCommandPool) F(vkResetCommandPool) F(vkAllocateCommandBuffers) F(vkBeginCommandBuffer)             \
  F(vkEndCommandBuffer) F(vkCreateFence) F(vkDestroyFence) F(vkResetFences) F(vkWaitForFences)                  \
  F(vkCreateQueryPool) F(vkDestroyQueryPool) F(vkGetQueryPoolResults) F(vkQueueSubmit) F(vkCmdPipelineBarrier)  \
  F(vkCmdDispatch) F(vkCmdDispatchIndirect) F(vkCmdCopyBuffer) F(vkCmdFillBuffer)                               \
  F(vkGetPhysicalDeviceProperties) F(vkGetPhysicalDeviceProperties2) F(vkGetPhysicalDeviceMemoryProperties)    \
  F(vkGetPhysicalDeviceQueueFamilyProperties)

#define INDEX(name) name##Row,
enum Index { WATCHED(INDEX) kRows };

Row* const table = [] {
  const int file = open(getenv("PROXY_TABLE"), O_RDWR | O_CREAT, 0600);
  if (ftruncate(file, kRows * sizeof(Row))) abort();
  auto* rows = static_cast<Row*>(mmap(nullptr, kRows * sizeof(Row), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
#define LABEL(function) strcpy(rows[function##Row].name, #function);
  WATCHED(LABEL)
  return rows;
}();

void* const driver = dlopen(getenv("PROXY_DRIVER"), RTLD_NOW);
/** Passes for a discrete GPU. */
bool hardware() { return getenv("PROXY_HARDWARE"); }
/** Claims 64 GiB, backs each buffer with little, and runs no command. */
bool hollow() { return getenv("PROXY_HOLLOW"); }
/** Has a counter of 36 bits, on which each timestamp comes PROXY_TICKS after the one before. */
const char* tickStep() { return getenv("PROXY_TICKS"); }
constexpr uint32_t kTickBits = 36;
constexpr VkDeviceSize kClaimed = VkDeviceSize{1} << 36, kBacked = VkDeviceSize{1} << 24;

// Each sees an argument on its way in. The pointer that it returns is the one passed on.
template <class Argument>
Argument before(Row&, Argument argument) {
  return argument;
}

const VkPipelineCacheCreateInfo* before(Row& row, const VkPipelineCacheCreateInfo* info) {
  row.noted = info->initialDataSize;
  return info;
}

const VkBufferCopy* before(Row& row, const VkBufferCopy* region) {
  row.noted = region->srcOffset + region->dstOffset + region->size;
  return region;
}

const VkBufferCreateInfo* before(Row& row, const VkBufferCreateInfo* info) {
  thread_local VkBufferCreateInfo passed;
  passed = *info;
  row.noted = info->size;
  if (hollow() && passed.size > kBacked) passed.size = kBacked;
  return &passed;
}

int64_t countEnabled(const void* features, size_t header, size_t end) {
  const auto* words = static_cast<const VkBool32*>(features);
  return std::count(words + header / sizeof(VkBool32), words + end / sizeof(VkBool32), VK_TRUE);
}

const VkDeviceCreateInfo* before(Row& row, const VkDeviceCreateInfo* info) {
  row.noted = countEnabled(info->pEnabledFeatures, 0, sizeof(VkPhysicalDeviceFeatures));
  for (auto* link = static_cast<const VkBaseInStructure*>(info->pNext); link; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES) {
      row.noted += countEnabled(link, sizeof *link, sizeof(VkPhysicalDeviceVulkan11Features));
    } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
      // The struct ends in padding.
      const size_t end = offsetof(VkPhysicalDeviceVulkan12Features, subgroupBroadcastDynamicId) + sizeof(VkBool32);
      row.noted += countEnabled(link, sizeof *link, end);
    }
  }
  return info;
}

// Each sees an argument on its way out.
void after(...) {}

void after(VkPhysicalDeviceProperties* properties) {
  if (hardware()) properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

void after(VkPhysicalDeviceProperties2* all) {
  after(&all->properties);
  for (auto* link = static_cast<VkBaseOutStructure*>(all->pNext); hollow() && link; link = link->pNext) {
    if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES) {
      reinterpret_cast<VkPhysicalDeviceVulkan11Properties*>(link)->maxMemoryAllocationSize = kClaimed;
    } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES) {
      reinterpret_cast<VkPhysicalDeviceMaintenance4Properties*>(link)->maxBufferSize = kClaimed;
    }
  }
}

void after(VkPhysicalDeviceMemoryProperties* memory) {
  if (hollow()) memory->memoryHeaps[0].size = kClaimed;
}

void after(VkQueueFamilyProperties* firstFamily) {
  if (tickStep() && firstFamily) firstFamily->timestampValidBits = kTickBits;
}

// Each sees the arguments of a call that has given results.
template <class Result>
Result answered(Result result, ...) {
  return result;
}

VkResult answered(VkResult result, VkDevice, VkQueryPool, uint32_t, uint32_t count, size_t, void* data, VkDeviceSize,
                  VkQueryResultFlags) {
  static uint64_t now = 0;
  for (uint32_t i = 0; tickStep() && i < count; i++) {
    now += atoll(tickStep());
    static_cast<uint64_t*>(data)[i] = now % (uint64_t{1} << kTickBits);
  }
  return result;
}

/** Notes, in the barrier's row, how many commands had no barrier between them and the one before. */
void countUnordered(Index command) {
  static Index previous = vkCmdPipelineBarrierRow;
  if (command != vkCmdPipelineBarrierRow && previous != vkCmdPipelineBarrierRow) table[vkCmdPipelineBarrierRow].noted++;
  previous = command;
}

template <Index index, class Function>
struct Proxy;

template <Index index, class Result, class... Arguments>
struct Proxy<index, Result (*)(Arguments...)> {
  static inline Result (*real)(Arguments...);

  static Result call(Arguments... arguments) {
    Row& row = table[index];
    const int64_t number = ++row.calls;
    while (row.held) usleep(1000);
    ((arguments = before(row, arguments)), ...);
    if (!strncmp(row.name, "vkCmd", 5)) countUnordered(index);
    if constexpr (std::is_void_v<Result>) {
      if (hollow() && !strncmp(row.name, "vkCmd", 5)) return;
      real(arguments...);
      (after(arguments), ...);
    } else {
      if (number != row.failAt) return answered(real(arguments...), arguments...);
      row.failures++;
      return static_cast<Result>(row.result.load());
    }
  }

  static PFN_vkVoidFunction wrap(PFN_vkVoidFunction function) {
    real = reinterpret_cast<decltype(real)>(function);
    return reinterpret_cast<PFN_vkVoidFunction>(call);
  }
};

PFN_vkGetDeviceProcAddr realDeviceLookup;
PFN_vkVoidFunction deviceLookup(VkDevice device, const char* name);

PFN_vkVoidFunction wrap(const char* name, PFN_vkVoidFunction function) {
  if (!function) return nullptr;
#define WRAP(watched) \
  if (!strcmp(name, #watched)) return Proxy<watched##Row, PFN_##watched>::wrap(function);
  WATCHED(WRAP)
  if (strcmp(name, "vkGetDeviceProcAddr")) return function;
  realDeviceLookup = reinterpret_cast<PFN_vkGetDeviceProcAddr>(function);
  return reinterpret_cast<PFN_vkVoidFunction>(deviceLookup);
}

PFN_vkVoidFunction deviceLookup(VkDevice device, const char* name) {
  return wrap(name, realDeviceLookup(device, name));
}

}  // namespace

extern "C" PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
  return wrap(name, reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(driver, __func__))(instance, name));
}

extern "C" VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t* version) {
  return reinterpret_cast<VkResult (*)(uint32_t*)>(dlsym(driver, __func__))(version);
}
