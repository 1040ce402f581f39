/** A table whose first `labels` columns are text, and the rest numbers. */
export function markdownTable(
  head: readonly string[],
  rows: readonly (readonly string[])[],
  labels = 1,
): string {
  const rule = head.map((_, i) => (i < labels ? '---' : '--:'));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
