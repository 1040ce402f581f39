// Rows of one length. Each stands for `unit` items of the job's count.
#include lib/count

fn rowCount() -> u32 {
  return currentCount() / parameters.unit;
}
