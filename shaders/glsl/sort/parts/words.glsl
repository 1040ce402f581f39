// Sorts the finish kernel's words in workgroup memory. A word is a key's leading bits above its index in the
// range, so no two are equal. Each invocation owns a window of DIVISION consecutive words.
#include "lib/network.glsl"

const uint INDEX_MASK = (1u << INDEX_BITS) - 1;
const uint LOWER = DIVISION / 2;
const uint UPPER = DIVISION - LOWER;
const uint NETWORK_ROUNDS = 3;
// A longer run of tied words that is out of order goes to the merge sort.
const uint SHORT_RUN = 24;

shared uint ballot;
shared uint result;

uvec2 orderedKeyAt(uint i);

// The OR of all invocations' flags. It is also a barrier.
uint vote(uint flags, uint local) {
  if (flags != 0) {
    atomicOr(ballot, flags);
  }
  barrier();
  if (local == 0) {
    result = atomicExchange(ballot, 0);
  }
  barrier();
  return result;
}

bool tied(uint a, uint b) {
  return (a ^ b) <= INDEX_MASK;
}

// With `byKey`, tied words compare by their whole keys. Padding has no key, and comes last.
bool precedes(uint a, uint b, bool byKey) {
  if (byKey && tied(a, b) && max(a, b) != ALL_BITS) {
    uvec2 x = orderedKeyAt(a & INDEX_MASK);
    uvec2 y = orderedKeyAt(b & INDEX_MASK);
    if (x != y) {
      return x.y == y.y ? x.x < y.x : x.y < y.y;
    }
  }
  return a < b;
}

// Sorts DIVISION words from `first`. Unused wires hold constants, which the compiler folds away.
void runNetwork(uint first, bool halvesSorted) {
  UNROLL(i, 8) {
    wires[i] = 0;
    wires[8 + i] = ALL_BITS;
  }
  UNROLL(j, DIVISION) {
    wires[8 - LOWER + j] = words[first + j];
  }
  if (!halvesSorted) {
    sortHalves();
  }
  mergeHalves();
  UNROLL(j, DIVISION) {
    words[first + j] = wires[8 - LOWER + j];
  }
}

// Merges the sorted windows, in a time that no input can make worse.
void mergeWindows(uint local, bool byKey) {
  [[dont_unroll]] for (uint windows = 1; windows < WORKGROUP_SIZE; windows *= 2) {
    uint start = (local & ~(2 * windows - 1)) * DIVISION;
    uint middle = min(start + windows * DIVISION, CAPACITY);
    uint end = min(middle + windows * DIVISION, CAPACITY);
    // Finds where in the two runs this invocation's share of the output begins.
    uint sum = middle + local * DIVISION;
    uint a = max(start + end, sum) - end;
    uint limit = min(middle, sum - middle);
    while (a < limit) {
      uint probe = (a + limit) / 2;
      if (precedes(words[probe], words[sum - 1 - probe], byKey)) {
        a = probe + 1;
      } else {
        limit = probe;
      }
    }
    uint b = sum - a;
    uvec2 heads = uvec2(words[min(a, CAPACITY - 1)], words[min(b, CAPACITY - 1)]);
    uint merged[DIVISION];
    UNROLL(j, DIVISION) {
      bool left = b >= end || (a < middle && precedes(heads.x, heads.y, byKey));
      merged[j] = left ? heads.x : heads.y;
      a += uint(left);
      b += uint(!left);
      uint next = words[min(left ? a : b, CAPACITY - 1)];
      heads = left ? uvec2(next, heads.y) : uvec2(heads.x, next);
    }
    barrier();
    UNROLL(j, DIVISION) {
      words[local * DIVISION + j] = merged[j];
    }
    barrier();
  }
}

// Moves the word at `i` back to its place among the sorted words from `start`.
void insertByKey(uint i, uint start) {
  uint word = words[i];
  uint place = i;
  for (; place > start && precedes(word, atomicOr(words[place - 1], 0), true); place--) {
    atomicExchange(words[place], words[place - 1]);
  }
  atomicExchange(words[place], word);
}

bool inverted(uint i) {
  return precedes(words[i], words[i - 1], true);
}

bool continuesRun(uint i, uint size) {
  return i > 0 && i < size && tied(words[i], words[i - 1]);
}

const uint LONG_RUN = 0x80000000u;

// A bit for each word of the window that is the first of its run to be out of order, and LONG_RUN.
uint findInversions(uint first, uint size) {
  uint ties = 0;
  uint previous = words[max(first, 1) - 1];
  UNROLL(j, DIVISION) {
    uint word = words[first + j];
    ties |= tied(word, previous) ? 1u << j : 0;
    previous = word;
  }
  uint found = 0;
  for (; ties != 0 && found < LONG_RUN; ties &= ties - 1) {
    uint i = first + findLSB(ties);
    if (!continuesRun(i, size) || !inverted(i)) {
      continue;
    }
    uint start = i - 1;
    uint end = i + 1;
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

void settleTies(uint local, uint size) {
  uint first = local * DIVISION;
  uint found = findInversions(first, size);
  if (vote(found & LONG_RUN, local) != 0) {
    [[dont_unroll]] for (uint i = first + 1; i < first + DIVISION; i++) {
      insertByKey(i, first);
    }
    barrier();
    mergeWindows(local, true);
  } else {
    // Each run has one owner. Others read only its words' leading bits, atomically, and those stay the same.
    for (; found != 0; found &= found - 1) {
      uint i = first + findLSB(found);
      for (uint run = words[i]; i < size && tied(atomicOr(words[i], 0), run); i++) {
        insertByKey(i, 0);
      }
    }
  }
  barrier();
}

const uint UNSORTED = 1;

// The words are in short bins, so sorting windows and then windows shifted by half is nearly always enough.
void sortWords(uint local, uint size, bool exact) {
  uint first = local * DIVISION;
  uint flags = UNSORTED;
  [[dont_unroll]] for (uint attempt = 0; flags != 0; attempt++) {
    if (first < size) {
      runNetwork(first, false);
    }
    barrier();
    if (attempt == NETWORK_ROUNDS) {
      mergeWindows(local, false);
      break;
    }
    if (first + DIVISION < size) {
      runNetwork(first + UPPER, true);
    }
    barrier();
    flags = vote(words[first + UPPER - 1] > words[first + UPPER] ? UNSORTED : 0, local);
  }
  if (!exact) {
    settleTies(local, size);
  }
}
