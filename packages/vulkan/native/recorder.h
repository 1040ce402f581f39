#pragma once

#include "batch.h"
#include "commands.h"

namespace vrdx {

/** Records commands with barriers, so that each sees all earlier ones, those of earlier batches too. */
void record(Batch& batch, const std::vector<Command>& commands);

}  // namespace vrdx
