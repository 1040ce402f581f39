// One digit's words in a slice of the chunk rows.

const BATCH = 8u;

fn loadBatch(row: u32, end: u32, digit: u32) -> array<u32, BATCH> {
  var words: array<u32, BATCH>;
  #unroll i 8
  words[i] = select(0, chunkRows[min(row + i, end - 1) * RADIX + digit], row + i < end);
  #end
  return words;
}

// The keys with a smaller digit, and those with this one.
fn sumSlice(start: u32, end: u32, digit: u32) -> vec2u {
  var sum = vec2u();
  for (var row = start; row < end; row += BATCH) {
    let words = loadBatch(row, end, digit);
    #unroll i 8
    sum += vec2u(words[i] >> 16, words[i] & 0xffff);
    #end
  }
  return sum;
}

// Replaces each word with the place where the chunk's keys with this digit go.
fn placeSlice(start: u32, end: u32, digit: u32, first: u32) {
  var place = first;
  for (var row = start; row < end; row += BATCH) {
    let words = loadBatch(row, end, digit);
    #unroll i 8
    if (row + i < end) {
      chunkRows[(row + i) * RADIX + digit] = place;
      place += words[i] & 0xffff;
    }
    #end
  }
}
