// What a physical device has, and which plans suit it.
#include <string.h>

#include "internal.h"

/** The widest whose ballot is one word. */
enum { PREFERRED_WIDTH = 32 };

static VkResult hasSizeControl(const VrdxSorterCreateInfo* info, const Calls* vk, bool* found) {
  uint32_t count = 0;
  TRY(vk->EnumerateDeviceExtensionProperties(info->physicalDevice, NULL, &count, NULL));
  VkExtensionProperties* const all = vrdx_allocate(info->pAllocator, (count + 1) * sizeof *all);
  if (!all) return VK_ERROR_OUT_OF_HOST_MEMORY;
  const VkResult result = vk->EnumerateDeviceExtensionProperties(info->physicalDevice, NULL, &count, all);
  *found = false;
  for (uint32_t i = 0; i < count; i++) {
    if (!strcmp(all[i].extensionName, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME)) *found = true;
  }
  vrdx_free(info->pAllocator, all);
  return result;
}

VkResult vrdxGetDeviceFeatures(const VrdxSorterCreateInfo* pCreateInfo, VrdxDeviceFeatures* pFeatures) {
  Calls vk;
  bool controlled;
  *pFeatures = (VrdxDeviceFeatures){
      .address.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
      .sizeControl.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT,
  };
  TRY(vrdx_load_instance_calls(pCreateInfo, &vk));
  TRY(hasSizeControl(pCreateInfo, &vk, &controlled));
  VrdxDeviceFeatures has = *pFeatures;
  has.address.pNext = controlled ? &has.sizeControl : NULL;
  VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has.address};
  vk.GetPhysicalDeviceFeatures2(pCreateInfo->physicalDevice, &all);

  if (has.sizeControl.subgroupSizeControl && has.sizeControl.computeFullSubgroups) {
    pFeatures->flags |= VRDX_FEATURE_SUBGROUP_SIZE_CONTROL_BIT;
    pFeatures->extensionNames[pFeatures->extensionCount++] = VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME;
    pFeatures->sizeControl = has.sizeControl;
    pFeatures->pNext = &pFeatures->sizeControl;
  }
  if (has.address.bufferDeviceAddress) {
    pFeatures->flags |= VRDX_FEATURE_DEVICE_ADDRESS_BIT;
    pFeatures->address.bufferDeviceAddress = VK_TRUE;
    pFeatures->address.pNext = pFeatures->pNext;
    pFeatures->pNext = &pFeatures->address;
  }
  return VK_SUCCESS;
}

/** Only size control promises full subgroups. Without it, a device of one width may prove itself in the check. */
static void chooseSubgroups(const VrdxSorterCreateInfo* info,
                            const VkPhysicalDeviceSubgroupSizeControlPropertiesEXT* control, Device* device) {
  const bool enabled = info->features & VRDX_FEATURE_SUBGROUP_SIZE_CONTROL_BIT;
  const uint32_t least = control->minSubgroupSize, most = control->maxSubgroupSize;
  const uint32_t width = least > PREFERRED_WIDTH ? least : most < PREFERRED_WIDTH ? most : PREFERRED_WIDTH;
  const bool pins = enabled && (control->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) &&
                    (uint64_t)width * control->maxComputeWorkgroupSubgroups >=
                        device->properties.limits.maxComputeWorkGroupInvocations;
  if (!pins && !(least == most && (enabled || info->queue))) return;
  device->subgroupSize = width;
  device->pinnedSize = pins ? width : 0;
  device->subgroupFlags = enabled ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT : 0;
}

VkResult vrdx_describe_device(const VrdxSorterCreateInfo* info, const Calls* vk, Device* device) {
  bool controlled;
  TRY(hasSizeControl(info, vk, &controlled));
  VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  vk->GetPhysicalDeviceProperties2(info->physicalDevice, &all);
  if (all.properties.apiVersion < VK_API_VERSION_1_2) return VK_ERROR_INCOMPATIBLE_DRIVER;

  VkPhysicalDeviceSubgroupSizeControlPropertiesEXT control = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT};
  VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
                                             .pNext = controlled ? &control : NULL};
  VkPhysicalDeviceSubgroupProperties subgroups = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
                                                  .pNext = &driver};
  all.pNext = &subgroups;
  vk->GetPhysicalDeviceProperties2(info->physicalDevice, &all);
  vk->GetPhysicalDeviceMemoryProperties(info->physicalDevice, &device->memory);
  device->properties = all.properties;
  // At more than 8 lanes, lavapipe's compiler overruns its stack on an address that each lane computes.
  device->takesLaneAddresses = driver.driverID != VK_DRIVER_ID_MESA_LLVMPIPE || subgroups.subgroupSize <= 8;

  const VkSubgroupFeatureFlags needed =
      VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
  if ((subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) && (subgroups.supportedOperations & needed) == needed) {
    chooseSubgroups(info, &control, device);
  }
  return VK_SUCCESS;
}

static bool isNamed(const uint32_t* table, List name, const char* deviceName) {
  if (LENGTH(table, name) != strlen(deviceName)) return false;
  for (uint32_t i = 0; deviceName[i]; i++) {
    if (ITEMS(table, name)[i] != (unsigned char)deviceName[i]) return false;
  }
  return true;
}

const DeviceClass* vrdx_choose_class(const uint32_t* table, const Device* device, VrdxTuning tuning) {
  const VkPhysicalDeviceLimits* limits = &device->properties.limits;
  const List classes = table[0];
  for (uint32_t i = tuning == VRDX_TUNING_PORTABLE ? LENGTH(table, classes) - 1 : 0; i < LENGTH(table, classes); i++) {
    const DeviceClass* each = RECORD_IN(DeviceClass, table, classes, i);
    const bool wanted = !LENGTH(table, each->name) ||
                        (tuning == VRDX_TUNING_AUTOMATIC && isNamed(table, each->name, device->properties.deviceName));
    if (wanted && each->workgroupSize <= limits->maxComputeWorkGroupInvocations &&
        each->workgroupSize <= limits->maxComputeWorkGroupSize[0] &&
        each->workgroupMemory <= limits->maxComputeSharedMemorySize &&
        (!each->subgroupSize || each->subgroupSize == device->subgroupSize)) {
      return each;
    }
  }
  return NULL;
}
