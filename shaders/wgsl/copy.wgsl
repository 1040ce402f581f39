// Brings the keys home after an odd number of passes. After none, it only writes the indices.
#include key

@group(0) @binding(2) var<storage, read_write> keysIn: array<StoredKey>;
@group(0) @binding(3) var<storage, read_write> keysOut: array<StoredKey>;
#if VALUES
@group(0) @binding(4) var<storage, read_write> valuesIn: array<u32>;
@group(0) @binding(5) var<storage, read_write> valuesOut: array<u32>;
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = currentJob();
  let tile = workgroupIndex(id);
  if (tile >= divideUp(job.count, parameters.tile)) {
    return;
  }
  let end = min((tile + 1) * parameters.tile, job.count);
  for (var i = tile * parameters.tile + local; i < end; i += WORKGROUP_SIZE) {
    var value = i;
    if (job.generate == 0) {
      #if VALUES
      value = valuesIn[i];
      #end
      keysOut[i] = keysIn[i];
    }
    #if VALUES
    valuesOut[i] = value;
    #end
  }
}
