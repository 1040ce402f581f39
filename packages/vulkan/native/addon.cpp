// The entry point. src/addon.ts declares what it exports.
#include "instance.h"
#include "js_adapter.h"
#include "js_device.h"
#include "js_values.h"

namespace vrdx {
namespace {

Napi::Object wrapAdapter(Napi::Env env, const Adapter& adapter) {
  Napi::Object result = describeAdapter(env, adapter);
  result["open"] = jsFunction(env, [adapter](const Napi::CallbackInfo& call) {
    const auto cacheData = elements<std::byte>(call[0], napi_uint8_array);
    return wrapDevice(call.Env(), std::make_shared<Compiler>(std::make_shared<Device>(adapter), cacheData));
  });
  return result;
}

Napi::Value jsListAdapters(const Napi::CallbackInfo& call) {
  Napi::Array result = Napi::Array::New(call.Env());
  for (const Adapter& adapter : listAdapters(sharedInstance())) {
    result[result.Length()] = wrapAdapter(call.Env(), adapter);
  }
  return result;
}

}  // namespace
}  // namespace vrdx

static Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  exports["listAdapters"] = vrdx::jsFunction(env, vrdx::jsListAdapters);
  return exports;
}

NODE_API_MODULE(vrdx_vulkan, initialize)
