// Where NARROW is not 0, keys are packed two to a word. Such a key is loaded as a 32-bit key whose top half orders it.
// Where NARROW is 2, they are f16. The low half then keeps the key, because a NaN's top half has to be that of an f32.
#include lib/stored

// Key `i` of all, from the word that holds it.
fn widened(word: u32, i: u32) -> vec2u {
  let half = (word >> (i % 2 * 16)) & 0xffff;
  return vec2u(select(half << 16, (select(half, 0x7fc0, (half & 0x7fff) > 0x7c00) << 16) | half, NARROW == 2));
}

fn keyAt(i: u32) -> vec2u {
  #if NARROW
  return widened(keysIn[i / 2], i);
  #else
  return vec2u(keysIn[i]);
  #end
}

fn narrowed(key: u32) -> u32 {
  return select(key >> 16, key & 0xffff, NARROW == 2);
}
