// Rows of one length. Each stands for `unit` items of the job's count.
#include "lib/count.glsl"

uint rowCount() {
  return currentCount() / parameters.unit;
}
