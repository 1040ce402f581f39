#pragma once

#include <napi.h>

#include "adapter.h"

namespace vrdx {

/** The `Adapter` of src/addon.ts. */
Napi::Object describeAdapter(Napi::Env env, const Adapter& adapter);

}  // namespace vrdx
