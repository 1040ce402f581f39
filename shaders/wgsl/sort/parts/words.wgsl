// Sorts the finish kernel's words in workgroup memory. A word is a key's leading bits above its index in the
// range, so no two are equal. Each invocation owns a window of DIVISION consecutive words.
#include lib/network

const INDEX_MASK = (1u << INDEX_BITS) - 1;
const LOWER = DIVISION / 2;
const UPPER = DIVISION - LOWER;
const NETWORK_ROUNDS = 3u;
// A longer run of tied words that is out of order goes to the merge sort.
const SHORT_RUN = 24u;

var<workgroup> ballot: atomic<u32>;
var<workgroup> result: u32;

fn wordAt(i: u32) -> u32 {
  return atomicLoad(&words[i]);
}

// The OR of all invocations' flags. It is also a barrier.
fn vote(flags: u32, local: u32) -> u32 {
  if (flags != 0) {
    atomicOr(&ballot, flags);
  }
  workgroupBarrier();
  if (local == 0) {
    result = atomicExchange(&ballot, 0);
  }
  return workgroupUniformLoad(&result);
}

fn tied(a: u32, b: u32) -> bool {
  return (a ^ b) <= INDEX_MASK;
}

// With `byKey`, tied words compare by their whole keys. Padding has no key, and comes last.
fn precedes(a: u32, b: u32, byKey: bool) -> bool {
  if (byKey && tied(a, b) && max(a, b) != ALL_BITS) {
    let x = orderedKeyAt(a & INDEX_MASK);
    let y = orderedKeyAt(b & INDEX_MASK);
    if (any(x != y)) {
      return select(x.y < y.y, x.x < y.x, x.y == y.y);
    }
  }
  return a < b;
}

// Sorts DIVISION words from `start`. Unused wires hold constants, which the compiler folds away.
fn runNetwork(start: u32, halvesSorted: bool) {
  let first = min(start, CAPACITY - DIVISION);
  #unroll i 8
  wires[i] = 0;
  wires[8 + i] = ALL_BITS;
  #end
  #unroll j DIVISION
  wires[8 - LOWER + j] = atomicLoad(&words[first + j]);
  #end
  if (!halvesSorted) {
    sortHalves();
  }
  mergeHalves();
  #unroll j DIVISION
  atomicStore(&words[first + j], wires[8 - LOWER + j]);
  #end
}

// Merges the sorted windows, in a time that no input can make worse.
fn mergeWindows(local: u32, byKey: bool) {
  for (var windows = 1u; windows < WORKGROUP_SIZE; windows *= 2) {
    let start = (local & ~(2 * windows - 1)) * DIVISION;
    let middle = min(start + windows * DIVISION, CAPACITY);
    let end = min(middle + windows * DIVISION, CAPACITY);
    // Finds where in the two runs this invocation's share of the output begins.
    let sum = middle + local * DIVISION;
    var a = max(start + end, sum) - end;
    var limit = min(middle, sum - middle);
    while (a < limit) {
      let probe = (a + limit) / 2;
      if (precedes(wordAt(probe), wordAt(sum - 1 - probe), byKey)) {
        a = probe + 1;
      } else {
        limit = probe;
      }
    }
    var b = sum - a;
    var heads = vec2u(wordAt(min(a, CAPACITY - 1)), wordAt(min(b, CAPACITY - 1)));
    var merged: array<u32, DIVISION>;
    #unroll j DIVISION
    let left = b >= end || (a < middle && precedes(heads.x, heads.y, byKey));
    merged[j] = select(heads.y, heads.x, left);
    a += u32(left);
    b += u32(!left);
    let next = wordAt(min(select(b, a, left), CAPACITY - 1));
    heads = select(vec2u(heads.x, next), vec2u(next, heads.y), left);
    #end
    workgroupBarrier();
    #unroll j DIVISION
    atomicStore(&words[local * DIVISION + j], merged[j]);
    #end
    workgroupBarrier();
  }
}

// Moves the word at `i` back to its place among the sorted words from `start`.
fn insertByKey(i: u32, start: u32) {
  let word = wordAt(i);
  var place = i;
  for (; place > start && precedes(word, wordAt(place - 1), true); place--) {
    atomicStore(&words[place], wordAt(place - 1));
  }
  atomicStore(&words[place], word);
}

fn inverted(i: u32) -> bool {
  return precedes(wordAt(i), wordAt(i - 1), true);
}

fn continuesRun(i: u32, size: u32) -> bool {
  return i > 0 && i < size && tied(wordAt(i), wordAt(i - 1));
}

const LONG_RUN = 0x80000000u;

// A bit for each word of the window that is the first of its run to be out of order, and LONG_RUN.
fn findInversions(first: u32, size: u32) -> u32 {
  var ties = 0u;
  var previous = wordAt(max(first, 1) - 1);
  #unroll j DIVISION
  let word = atomicLoad(&words[min(first, CAPACITY - DIVISION) + j]);
  ties |= select(0, 1u << j, tied(word, previous));
  previous = word;
  #end
  var found = 0u;
  for (; ties != 0 && found < LONG_RUN; ties &= ties - 1) {
    let i = first + firstTrailingBit(ties);
    if (!continuesRun(i, size) || !inverted(i)) {
      continue;
    }
    var start = i - 1;
    var end = i + 1;
    for (; end - start <= SHORT_RUN && continuesRun(end, size); end++) {}
    for (; end - start <= SHORT_RUN && continuesRun(start, size) && !inverted(start); start--) {}
    if (end - start > SHORT_RUN) {
      found = LONG_RUN;
    } else if (!continuesRun(start, size)) {
      found |= 1u << (i - first);
    }
  }
  return found;
}

fn settleTies(local: u32, size: u32) {
  let first = local * DIVISION;
  var found = findInversions(first, size);
  if (vote(found & LONG_RUN, local) != 0) {
    for (var i = first + 1; i < first + DIVISION; i++) {
      insertByKey(i, first);
    }
    workgroupBarrier();
    mergeWindows(local, true);
  } else {
    // Each run has one owner. Others read only its words' leading bits, which stay the same.
    for (; found != 0; found &= found - 1) {
      for (var i = first + firstTrailingBit(found); continuesRun(i, size); i++) {
        insertByKey(i, 0);
      }
    }
  }
  workgroupBarrier();
}

const UNSORTED = 1u;
const INEXACT = 2u;

// The words are in short bins, so sorting windows and then windows shifted by half is nearly always enough.
// Returns `exact`, as a value that WGSL knows to be uniform.
fn sortWords(local: u32, size: u32, exact: bool) -> bool {
  let first = local * DIVISION;
  var flags = UNSORTED;
  for (var round = 0u; (flags & UNSORTED) != 0; round++) {
    if (first < size) {
      runNetwork(first, false);
    }
    workgroupBarrier();
    if (round == NETWORK_ROUNDS) {
      mergeWindows(local, false);
      break;
    }
    if (first + DIVISION < size) {
      runNetwork(first + UPPER, true);
    }
    workgroupBarrier();
    let unsorted = wordAt(first + UPPER - 1) > wordAt(first + UPPER);
    flags = vote(select(0, UNSORTED, unsorted) | select(0, INEXACT, local == 0 && !exact), local);
  }
  if ((flags & INEXACT) != 0) {
    settleTies(local, size);
  }
  return (flags & INEXACT) == 0;
}
