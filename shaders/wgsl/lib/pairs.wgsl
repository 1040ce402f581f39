// For kernels in which one invocation has both narrow keys of a word.

// Stores the keys `i`, which is even, and `i + 1`, if there are that many.
fn storePair(i: u32, pair: u32, count: u32) {
  #if NARROW
  var word = pair;
  if (i + 1 == count) {
    word = (pair & 0xffff) | (keysOut[i / 2] & 0xffff0000);
  }
  keysOut[i / 2] = word;
  #end
}
