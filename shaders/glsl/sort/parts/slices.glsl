// One digit's words in a slice of the chunk rows.

const uint BATCH = 8;

uint[BATCH] loadBatch(uint row, uint end, uint digit) {
  uint words[BATCH];
  UNROLL(i, BATCH) {
    words[i] = mix(0, chunkRows[min(row + i, end - 1) * RADIX + digit], row + i < end);
  }
  return words;
}

// The keys with a smaller digit, and those with this one.
uvec2 sumSlice(uint start, uint end, uint digit) {
  uvec2 sum = uvec2(0);
  for (uint row = start; row < end; row += BATCH) {
    uint words[BATCH] = loadBatch(row, end, digit);
    UNROLL(i, BATCH) {
      sum += uvec2(words[i] >> 16, words[i] & 0xffff);
    }
  }
  return sum;
}

// Replaces each word with the place where the chunk's keys with this digit go.
void placeSlice(uint start, uint end, uint digit, uint place) {
  for (uint row = start; row < end; row += BATCH) {
    uint words[BATCH] = loadBatch(row, end, digit);
    UNROLL(i, BATCH) {
      if (row + i < end) {
        chunkRows[(row + i) * RADIX + digit] = place;
        place += words[i] & 0xffff;
      }
    }
  }
}
