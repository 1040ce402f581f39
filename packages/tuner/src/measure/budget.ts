import { VrdxError } from '@vrdx/core';

/** The seconds that a search may take. */
export function budgetOf(options: { readonly quick?: boolean; readonly budgetSeconds?: number }): number {
  const { quick, budgetSeconds = quick ? 20 : 240 } = options;
  if (typeof budgetSeconds === 'number' && budgetSeconds > 0) return budgetSeconds;
  throw new VrdxError('INVALID_OPTION', `budgetSeconds is ${String(budgetSeconds)}; use a number above 0.`);
}
