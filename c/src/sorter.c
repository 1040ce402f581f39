// Creates a sorter: picks its plans, and compiles all that they need.
#include <time.h>

#include "internal.h"

enum { DEFAULT_QUERY_COUNT = 8 };

static uint32_t keyBits(const VrdxSorterCreateInfo* info) { return info->keyType >= VRDX_KEY_TYPE_U64 ? 64 : 32; }

static uint32_t endBit(const VrdxSorterCreateInfo* info) { return info->endBit ? info->endBit : keyBits(info); }

static bool isUnsigned(VrdxKeyType type) { return type == VRDX_KEY_TYPE_U32 || type == VRDX_KEY_TYPE_U64; }

static bool isValid(const VrdxSorterCreateInfo* info) {
  const VrdxFeatureFlags known = VRDX_FEATURE_DEVICE_ADDRESS_BIT | VRDX_FEATURE_SUBGROUP_SIZE_CONTROL_BIT;
  const bool allBits = info->beginBit == 0 && endBit(info) == keyBits(info);
  return info->device && (uint32_t)info->keyType <= VRDX_KEY_TYPE_F64 &&
         (uint32_t)info->order <= VRDX_ORDER_DESCENDING && (uint32_t)info->values <= VRDX_VALUES_INDICES &&
         (uint32_t)info->tuning <= VRDX_TUNING_PORTABLE && !(info->features & ~known) && info->queryCount != 1 &&
         info->beginBit < endBit(info) && endBit(info) <= keyBits(info) && (allBits || isUnsigned(info->keyType));
}

/** XOR with the flips, then AND with the masks, turns a key into an unsigned number that ascends. */
static void setKeyOrder(const VrdxSorterCreateInfo* info, int64_t* variables) {
  const uint32_t reverse = info->order == VRDX_ORDER_DESCENDING ? UINT32_MAX : 0;
  const uint32_t top = reverse ^ (isUnsigned(info->keyType) ? 0 : 0x80000000u);
  const uint64_t mask = UINT64_MAX >> (64 - endBit(info)) & UINT64_MAX << info->beginBit;
  variables[VARIABLE_FLIP_LOW] = keyBits(info) == 64 ? reverse : top;
  variables[VARIABLE_FLIP_HIGH] = top;
  variables[VARIABLE_MASK_LOW] = (uint32_t)mask;
  variables[VARIABLE_MASK_HIGH] = (uint32_t)(mask >> 32);
}

/** Given a queue, it takes no class that fails the check: first with subgroups, then with none. */
static VkResult chooseCheckedClass(Creation* creation, const DeviceClass** chosen) {
  for (;; creation->device.subgroupSize = 0) {
    *chosen = vrdx_choose_class(creation->sorter->table, &creation->device, creation->info->tuning);
    if (!*chosen) return VK_ERROR_FEATURE_NOT_PRESENT;
    creation->sorter->properties.subgroupSize = (*chosen)->subgroupSize;
    bool passed = true;
    if (creation->info->queue) TRY(vrdx_check_driver(creation, *chosen, &passed));
    if (passed) return VK_SUCCESS;
    if (!(*chosen)->subgroupSize) return VK_ERROR_INITIALIZATION_FAILED;
  }
}

/** The table has each key type at its full width, so there always is one. */
static const Variant* findVariant(const Creation* creation, const DeviceClass* deviceClass, Mode mode) {
  const VrdxSorterCreateInfo* info = creation->info;
  const uint32_t isFloat = info->keyType == VRDX_KEY_TYPE_F32 || info->keyType == VRDX_KEY_TYPE_F64;
  for (uint32_t i = 0;; i++) {
    const Variant* each = RECORD_IN(Variant, creation->sorter->table, deviceClass->variants, i);
    if (each->keyBits == keyBits(info) && each->isFloat == isFloat && each->mode == (uint32_t)mode &&
        each->endBit >= endBit(info)) {
      return each;
    }
  }
}

/** Keys and their spare have to fit a heap, and without addresses each has to fit a descriptor. */
static uint32_t largestCount(const Creation* creation, const Variant* variant) {
  const VrdxSorter sorter = creation->sorter;
  const Device* device = &creation->device;
  VkDeviceSize bytes = 0;
  for (uint32_t i = 0; i < device->memory.memoryHeapCount; i++) {
    if (device->memory.memoryHeaps[i].size / 2 > bytes) bytes = device->memory.memoryHeaps[i].size / 2;
  }
  const uint32_t range = device->properties.limits.maxStorageBufferRange;
  if (!sorter->properties.usesDeviceAddresses && bytes > range) bytes = range;
  const VkDeviceSize fitting = bytes / (variant->keyBits / 8);
  const uint32_t planned =
      RECORD_IN(Plan, sorter->table, variant->plans, LENGTH(sorter->table, variant->plans) - 1)->maxCount;
  return fitting < planned ? (uint32_t)fitting : planned;
}

static VkResult addVariant(const Creation* creation, const DeviceClass* deviceClass, Mode mode) {
  const VrdxSorter sorter = creation->sorter;
  const Variant* variant = sorter->variants[mode != KEYS_ALONE] = findVariant(creation, deviceClass, mode);
  const uint32_t wanted = creation->info->maxElementCount, largest = largestCount(creation, variant);
  if (wanted > largest) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
  sorter->properties.maxElementCount = wanted ? wanted : largest;
  for (uint32_t i = 0;; i++) {
    const Plan* plan = RECORD_IN(Plan, sorter->table, variant->plans, i);
    TRY(vrdx_compile_plan(creation, plan));
    if (plan->maxCount >= sorter->properties.maxElementCount) return VK_SUCCESS;
  }
}

static VkResult build(Creation* creation) {
  const VrdxSorter sorter = creation->sorter;
  const VrdxValues values = creation->info->values;
  TRY(vrdx_describe_device(creation->info, &sorter->vk, &creation->device));
  sorter->table = vrdx_unpack_plans(sorter->allocator);
  creation->kernels = vrdx_unpack_kernels(sorter->allocator);
  if (!sorter->table || !creation->kernels) return VK_ERROR_OUT_OF_HOST_MEMORY;
  TRY(vrdx_create_layout(creation));
  const DeviceClass* deviceClass;
  TRY(chooseCheckedClass(creation, &deviceClass));
  if (values == VRDX_VALUES_OPTIONAL || values == VRDX_VALUES_NONE) TRY(addVariant(creation, deviceClass, KEYS_ALONE));
  if (values == VRDX_VALUES_NONE) return VK_SUCCESS;
  return addVariant(creation, deviceClass, values == VRDX_VALUES_INDICES ? GENERATED_INDICES : CARRIED_VALUES);
}

VkResult vrdxCreateSorter(const VrdxSorterCreateInfo* pCreateInfo, VrdxSorter* pSorter) {
  if (!pSorter) return BAD_ARGUMENT;
  *pSorter = VK_NULL_HANDLE;
  if (!pCreateInfo || !isValid(pCreateInfo)) return BAD_ARGUMENT;
  Calls vk = {0};
  TRY(vrdx_load_instance_calls(pCreateInfo, &vk));
  TRY(vrdx_load_device_calls(pCreateInfo, &vk));
  const VrdxSorter sorter = vrdx_allocate(pCreateInfo->pAllocator, sizeof *sorter);
  if (!sorter) return VK_ERROR_OUT_OF_HOST_MEMORY;
  sorter->device = pCreateInfo->device;
  sorter->vk = vk;
  if (pCreateInfo->pAllocator) {
    sorter->callbacks = *pCreateInfo->pAllocator;
    sorter->allocator = &sorter->callbacks;
  }
  sorter->properties.usesDeviceAddresses = vk.GetBufferDeviceAddress != NULL;
  sorter->queryCount = pCreateInfo->queryCount ? pCreateInfo->queryCount : DEFAULT_QUERY_COUNT;
  sorter->seed = (long)(((uintptr_t)sorter ^ (uintptr_t)time(NULL)) & 0x7fffffff);
  setKeyOrder(pCreateInfo, sorter->variables);

  Creation creation = {.sorter = sorter, .info = pCreateInfo};
  const VkResult result = build(&creation);
  vrdx_free(sorter->allocator, creation.kernels);
  if (result == VK_SUCCESS) {
    *pSorter = sorter;
  } else {
    vrdxDestroySorter(sorter);
  }
  return result;
}

void vrdxDestroySorter(VrdxSorter sorter) {
  if (!sorter) return;
  vrdx_destroy_pipelines(sorter);
  sorter->vk.DestroyPipelineLayout(sorter->device, sorter->layout, sorter->allocator);
  sorter->vk.DestroyDescriptorSetLayout(sorter->device, sorter->setLayout, sorter->allocator);
  vrdx_free(sorter->allocator, sorter->table);
  vrdx_free(sorter->allocator, sorter);
}

void vrdxGetSorterProperties(VrdxSorter sorter, VrdxSorterProperties* pProperties) {
  *pProperties = sorter ? sorter->properties : (VrdxSorterProperties){0};
}
