import type { Limits, Tuning } from '@vrdx/core';
import { dispatchesOf, planSort } from '@vrdx/core/internal';
import { type SortSpec, sortRequest } from './data.js';

export type Path = 'single' | 'plain' | 'skipping' | 'adaptive';

/** The stages that a sort of this count dispatches. A sorter's other stages serve other counts. */
export function stagesRun(spec: SortSpec, tuning: Tuning, limits: Limits): Set<string> {
  const plan = planSort(sortRequest(spec), tuning, limits);
  return new Set(dispatchesOf(plan, { count: spec.count }).map(({ stage }) => stage));
}

/** The count and the tuning decide it, and the keys do not. */
export function pathOf(spec: SortSpec, tuning: Tuning, limits: Limits): Path {
  const stages = stagesRun(spec, tuning, limits);
  if (stages.has('single')) return 'single';
  if (stages.has('finish')) return 'adaptive';
  return stages.has('choose') ? 'skipping' : 'plain';
}
