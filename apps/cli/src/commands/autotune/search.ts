// Shares one budget among the searches of a run.
import { type Backend, type DeviceIdentity, type Profile, VrdxError } from '@vrdx/core';
import type { TunableName } from '@vrdx/core/internal';
import { readStore } from '@vrdx/profiles/store';
import { type AutotuneResult, autotune, autotuneOperation } from '@vrdx/tuner';
import { budgetOf } from '@vrdx/tuner/measure';

export interface SearchOptions {
  readonly quick?: boolean;
  readonly budget?: number;
  readonly sizes?: number[];
  readonly keyBits?: '32' | '64';
  readonly only?: 'keys' | 'pairs';
  readonly operation?: 'sort' | TunableName;
}

type OnProgress = (fraction: number, detail: string) => void;

/** A run that nothing narrows searches these quickly, in what the sort leaves of the budget. */
const BESIDE_THE_SORT: readonly TunableName[] = ['rows', 'segments', 'top-k', 'narrow'];
const SORT_SHARE = 0.8;

/** The kernels of the two backends mirror each other, so a tuning that won on one is worth trying on the other. */
function hintsFor({ backend, vendor }: DeviceIdentity): Profile[] {
  return readStore()
    .profiles.map(({ profile }) => profile)
    .filter(({ device }) => device.backend !== backend && device.vendor === vendor);
}

export async function search(
  backend: Backend,
  options: SearchOptions,
  show: OnProgress,
): Promise<AutotuneResult> {
  const { operation, quick, sizes, keyBits, only } = options;
  const budgetSeconds = budgetOf({ quick, budgetSeconds: options.budget });
  const end = performance.now() + 1000 * budgetSeconds;
  const progress = (start: number, share: number) => (step: { fraction: number; detail: string }) =>
    show(start + share * step.fraction, step.detail);
  if (operation && operation !== 'sort') {
    const found = await autotuneOperation(backend, {
      operation,
      quick,
      budgetSeconds,
      sizes,
      onProgress: progress(0, 1),
    });
    return { searches: [], dropped: [], outOfTime: { unreached: [], hurried: [] }, ...found };
  }

  const others = operation || quick || sizes || keyBits || only ? [] : BESIDE_THE_SORT;
  const share = others.length ? SORT_SHARE : 1;
  const result = await autotune(backend, {
    quick,
    budgetSeconds: share * budgetSeconds,
    sizes,
    keyBits: keyBits && (Number(keyBits) as 32 | 64),
    values: only && only === 'pairs',
    hints: hintsFor(backend.info.identity),
    onProgress: progress(0, share),
  });
  let { profile } = result;
  const warnings = [...result.warnings];
  for (const [i, name] of others.entries()) {
    const secondsLeft = (end - performance.now()) / 1000;
    if (secondsLeft <= 0) {
      warnings.push(
        `The time budget ran out before ${others.slice(i).join(', ')}; tune each with --operation.`,
      );
      break;
    }
    const each = (1 - share) / others.length;
    try {
      const found = await autotuneOperation(backend, {
        operation: name,
        quick: true,
        budgetSeconds: secondsLeft / (others.length - i),
        onProgress: progress(share + i * each, each),
      });
      profile = {
        ...profile,
        operations: [...(profile.operations ?? []), ...(found.profile.operations ?? [])],
      };
      warnings.push(...found.warnings);
    } catch (error) {
      // What was found so far must not be lost.
      if (!(error instanceof VrdxError)) throw error;
      warnings.push(`The search of ${name} failed: ${error.message}`);
    }
  }
  return { ...result, profile, warnings };
}
