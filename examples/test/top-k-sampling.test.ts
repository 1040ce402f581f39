import { expect, test } from 'vitest';
import { runExample } from './run.ts';

test("each token is the one of its row's 50 best on which the draw falls", async () => {
  const { logits, draws, tokens, printed } = await runExample('top-k-sampling');
  const picks = [...draws].map((draw, i) => {
    const row = logits.subarray(i * 50_257, (i + 1) * 50_257);
    const best = [...row.keys()].sort((a, b) => row[b] - row[a]).slice(0, 50);
    let sum = 0;
    const sums = best.map((token) => {
      sum += Math.exp(row[token] / 0.8);
      return sum;
    });
    const rank = sums.findIndex((upTo) => upTo > draw * sum);
    return { rank, token: best[rank] };
  });
  expect(picks.some(({ rank }) => rank > 0)).toBe(true);
  expect(tokens).toEqual(picks.map(({ token }) => token));
  expect(printed).toEqual([`The next tokens are ${tokens.join(', ')}.`]);
});
