// Copies ITEMS items for each workgroup. An item is UNITS units, and neighbouring invocations take neighbouring units.
#include lib/count

#if FOURS
alias Unit = vec4u;
#else
alias Unit = u32;
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let count = currentCount();
  if (workgroupIndex(id) >= divideUp(count, ITEMS)) {
    return;
  }
  let first = workgroupIndex(id) * ITEMS;
  let end = min(count - first, ITEMS) * UNITS;
  // Only an item that is larger than a tile takes a second round.
  for (var start = local; start < end; start += DIVISION * WORKGROUP_SIZE) {
    var picked: array<u32, DIVISION>;
    #unroll j DIVISION
    picked[j] = indices[first + min(start + j * WORKGROUP_SIZE, end - 1) / UNITS];
    #end
    var units: array<Unit, DIVISION>;
    #unroll j DIVISION
    let at = start + j * WORKGROUP_SIZE;
    units[j] = Unit();
    if (at < end && picked[j] < parameters.sourceCount) {
      units[j] = itemsIn[picked[j] * UNITS + at % UNITS];
    }
    #end
    #unroll j DIVISION
    let at = start + j * WORKGROUP_SIZE;
    if (at < end) {
      itemsOut[first * UNITS + at] = units[j];
    }
    #end
  }
}
