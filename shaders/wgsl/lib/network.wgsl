// Sorting networks on 16 wires in registers. Wires 0 to 7 are the lower half.

var<private> wires: array<u32, 16>;
// The first and the end of those in use. They are constants, so the compiler drops the other comparisons.
var<private> usedWires: vec2u;

fn order(a: u32, b: u32) {
  let pair = vec2u(wires[a], wires[b]);
  let used = (a >= usedWires.x) & (b < usedWires.y);
  wires[a] = select(pair.x, min(pair.x, pair.y), used);
  wires[b] = select(pair.y, max(pair.x, pair.y), used);
}

// Batcher's odd-even merge of two sorted runs of four, on every `step`-th wire from `a`.
fn mergeFours(a: u32, step: u32) {
  #unroll i 4
  order(a + i * step, a + (i + 4) * step);
  #end
  #unroll i 2
  order(a + (i + 2) * step, a + (i + 4) * step);
  #end
  #unroll i 3
  order(a + (2 * i + 1) * step, a + (2 * i + 2) * step);
  #end
}

fn sortHalves() {
  #unroll i 4
  order(4 * i, 4 * i + 1);
  order(4 * i + 2, 4 * i + 3);
  order(4 * i, 4 * i + 2);
  order(4 * i + 1, 4 * i + 3);
  order(4 * i + 1, 4 * i + 2);
  #end
  mergeFours(0, 1);
  mergeFours(8, 1);
}

fn mergeHalves() {
  mergeFours(0, 2);
  mergeFours(1, 2);
  #unroll i 7
  order(2 * i + 1, 2 * i + 2);
  #end
}
