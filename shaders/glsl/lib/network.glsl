// Sorting networks on 16 wires in registers. Wires 0 to 7 are the lower half.

uint wires[16];
// The first and the end of those in use. They are constants, so the compiler drops the other comparisons.
uvec2 usedWires;

void order(uint a, uint b) {
  uvec2 pair = uvec2(wires[a], wires[b]);
  bool used = all(bvec2(a >= usedWires.x, b < usedWires.y));
  wires[a] = mix(pair.x, min(pair.x, pair.y), used);
  wires[b] = mix(pair.y, max(pair.x, pair.y), used);
}

// Batcher's odd-even merge of two sorted runs of four, on every `apart`-th wire from `a`.
void mergeFours(uint a, uint apart) {
  UNROLL(i, 4) {
    order(a + i * apart, a + (i + 4) * apart);
  }
  UNROLL(i, 2) {
    order(a + (i + 2) * apart, a + (i + 4) * apart);
  }
  UNROLL(i, 3) {
    order(a + (2 * i + 1) * apart, a + (2 * i + 2) * apart);
  }
}

void sortHalves() {
  UNROLL(i, 4) {
    order(4 * i, 4 * i + 1);
    order(4 * i + 2, 4 * i + 3);
    order(4 * i, 4 * i + 2);
    order(4 * i + 1, 4 * i + 3);
    order(4 * i + 1, 4 * i + 2);
  }
  mergeFours(0, 1);
  mergeFours(8, 1);
}

void mergeHalves() {
  mergeFours(0, 2);
  mergeFours(1, 2);
  UNROLL(i, 7) {
    order(2 * i + 1, 2 * i + 2);
  }
}
