// A key is its low and high word. A 32-bit key fills both when loaded.
#include lib/grid

#if WIDE
alias StoredKey = vec2u;

fn stored(key: vec2u) -> StoredKey {
  return key;
}
#else
alias StoredKey = u32;

fn stored(key: vec2u) -> StoredKey {
  return key.x;
}
#end
