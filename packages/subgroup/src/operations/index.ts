import {
  COMBINERS,
  FOLDS,
  type Fold,
  isOneOf,
  MOVES,
  NUMBER_TYPES,
  type SubgroupOperation,
  type SubgroupType,
} from '../catalog.js';
import type { Unit } from '../dialect.js';
import { subgroupFold, workgroupFold } from './arithmetic.js';
import { BALLOT, BUFFER_ARRAY, IDENTITY, MATCH_IF, VOTES } from './lanes.js';
import { moveUnit } from './moves.js';

const UNTYPED: Partial<Record<SubgroupOperation, Unit>> = {
  identity: IDENTITY,
  barrier: IDENTITY,
  all: VOTES,
  any: VOTES,
  ballot: BALLOT,
  match: MATCH_IF,
  buffer_array: BUFFER_ARRAY,
};

function unitsOf(operation: SubgroupOperation, types: readonly SubgroupType[]): Unit[] {
  const untyped = UNTYPED[operation];
  if (untyped) return [untyped];
  if (isOneOf(MOVES, operation)) return types.map((type) => moveUnit(operation, type));
  const make = isOneOf(FOLDS, operation) ? subgroupFold : workgroupFold;
  const fold = operation.replace('workgroup_', '') as Fold;
  return types
    .filter((type) => isOneOf(NUMBER_TYPES, type))
    .flatMap((type) => COMBINERS.map((combiner) => make(fold, combiner, type)));
}

/** What to add to the match source for these operations. The identity always comes. */
export function unitsFor(operations: readonly SubgroupOperation[], types: readonly SubgroupType[]): Unit[] {
  return [IDENTITY, ...operations.flatMap((operation) => unitsOf(operation, types))];
}
