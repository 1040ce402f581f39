// For kernels with a workgroup for each chunk, where the sample sort makes as many buckets.
#include segments/parts/long

var<workgroup> ownSegment: Segment;

// The chunk's owner, as a value that WGSL knows to be uniform. It is empty past the last chunk.
fn uniformOwner(chunk: u32, local: u32) -> Segment {
  if (local == 0 && chunk < chunkCount()) {
    ownSegment = ownerOf(chunk);
  }
  return workgroupUniformLoad(&ownSegment);
}
