#include "js_adapter.h"

#include <algorithm>

namespace vrdx {
namespace {

Napi::Object describeSubgroups(Napi::Env env, const Adapter& adapter) {
  const auto& basic = adapter.properties11;
  const auto& control = adapter.sizeControl;
  const bool controlled = adapter.sizeControlFeatures.subgroupSizeControl;
  Napi::Object result = Napi::Object::New(env);
  result["operations"] =
      basic.subgroupSupportedStages & VK_SHADER_STAGE_COMPUTE_BIT ? basic.subgroupSupportedOperations : 0u;
  result["min"] = controlled ? control.minSubgroupSize : basic.subgroupSize;
  result["max"] = controlled ? control.maxSubgroupSize : basic.subgroupSize;
  result["rangeKnown"] = controlled;
  result["canPin"] = controlled && (control.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT);
  result["canFill"] = adapter.sizeControlFeatures.computeFullSubgroups != 0;
  result["maxPinnedPerWorkgroup"] = control.maxComputeWorkgroupSubgroups;
  return result;
}

Napi::Object describeFeatures(Napi::Env env, const Adapter& adapter) {
  Napi::Object result = Napi::Object::New(env);
  result["int8"] = adapter.features12.shaderInt8 != 0;
  result["int16"] = adapter.features.shaderInt16 != 0;
  result["int64"] = adapter.features.shaderInt64 != 0;
  result["float16"] = adapter.features12.shaderFloat16 != 0;
  result["float64"] = adapter.features.shaderFloat64 != 0;
  return result;
}

}  // namespace

Napi::Object describeAdapter(Napi::Env env, const Adapter& adapter) {
  const VkPhysicalDeviceProperties& properties = adapter.properties;
  const VkPhysicalDeviceLimits& limits = properties.limits;
  Napi::Object result = Napi::Object::New(env);
  result["name"] = properties.deviceName;
  if (adapter.lacks) result["lacks"] = adapter.lacks;
  result["type"] = static_cast<uint32_t>(properties.deviceType);
  result["vendorId"] = properties.vendorID;
  result["deviceId"] = properties.deviceID;
  result["driverName"] = adapter.properties12.driverName;
  result["driverInfo"] = adapter.properties12.driverInfo;
  result["driverVersion"] = properties.driverVersion;
  result["cacheUuid"] = Napi::Buffer<uint8_t>::Copy(env, properties.pipelineCacheUUID, VK_UUID_SIZE);
  result["workgroupSize"] = std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]);
  result["workgroupMemory"] = limits.maxComputeSharedMemorySize;
  result["workgroupsPerDimension"] = std::min(limits.maxComputeWorkGroupCount[0], limits.maxComputeWorkGroupCount[1]);
  result["bufferSize"] = static_cast<double>(adapter.maxBufferSize);
  result["timestampBits"] = adapter.timestampBits;
  result["timestampPeriod"] = limits.timestampPeriod;
  result["subgroups"] = describeSubgroups(env, adapter);
  result["features"] = describeFeatures(env, adapter);
  return result;
}

}  // namespace vrdx
