// The first partition: it reorders a tile where it lies, and notes its runs.
#include sort/parts/partition

fn store(i: u32, key: StoredKey, value: u32) {
  homeKeys[i] = key;
  #if VALUES
  homeValues[i] = value;
  #end
}

// Slots past the end repeat the last.
fn loadTile(start: u32, generate: u32) {
  #unroll j DIVISION
  values[j] = start + stripe(0) + u32(min(i32(j * width), i32(tileSize - 1 - stripe(0))));
  #if KEEP
  keys[j] = vec2u(givenKeys[values[j]]);
  #else
  keys[j] = vec2u(homeKeys[values[j]]);
  #end
  #end
  #if VALUES
  if (generate == 0) {
    #unroll j DIVISION
    values[j] = homeValues[values[j]];
    #end
  }
  #end
}

// `first` is the tile's word in the first column.
fn writeRuns(first: u32, tileCount: u32, buckets: u32) {
  #unroll i OWN_DIGITS
  let bucket = local * OWN_DIGITS + i;
  if (bucket < buckets) {
    let span = min(spans[i], vec2u(tileSize));
    columns[bucket * (tileCount + 1) + first] = span.x | ((span.y - span.x) << 16);
  }
  #end
}
