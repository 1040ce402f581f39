#pragma once

#include <napi.h>

#include "pipeline.h"

namespace vrdx {

/** The `NativeDevice` of src/addon.ts. The device lives until `close`, or until the object is collected. */
Napi::Object wrapDevice(Napi::Env env, std::shared_ptr<const Compiler> compiler);

}  // namespace vrdx
