/** A temporary is alive from the first step that binds it to the last. */
export interface Temporary {
  readonly size: number;
  first: number;
  last: number;
  offset: number;
}

/**
 * Gives each temporary, the largest first, the lowest offset that is free for its whole life. Sizes are multiples
 * of the alignment. Returns the size of them all.
 */
export function place(temporaries: readonly Temporary[]): number {
  const placed: Temporary[] = [];
  let end = 0;
  for (const each of [...temporaries].sort((a, b) => b.size - a.size)) {
    each.offset = 0;
    for (const other of placed.sort((a, b) => a.offset - b.offset)) {
      const together = other.first <= each.last && each.first <= other.last;
      if (together && other.offset < each.offset + each.size) {
        each.offset = Math.max(each.offset, other.offset + other.size);
      }
    }
    placed.push(each);
    end = Math.max(end, each.offset + each.size);
  }
  return end;
}
