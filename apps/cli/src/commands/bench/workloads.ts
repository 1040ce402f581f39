import { totalmem } from 'node:os';
import { type Backend, VrdxError } from '@vrdx/core';
import { maxSortCountOn } from '@vrdx/core/internal';
import {
  ALL_KEY_TYPES,
  type AnyKeyType,
  bytesOfKey,
  type Distribution,
  describeKind,
  generateData,
  type HostData,
  itemBytes,
  type Kind,
  ownData,
  type SortSpec,
  suits,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import { UsageError } from '../../exit.js';
import { formatCount } from '../../output.js';
import type { OwnKeys } from './own-keys.js';

export interface WorkloadOptions {
  readonly sizes?: readonly number[];
  readonly types?: readonly AnyKeyType[];
  readonly distributions?: readonly Distribution[];
  readonly values?: readonly ('none' | 'u32')[];
}

/** A workload whose data is made when its turn comes. */
export interface Planned {
  readonly spec: SortSpec;
  load(): HostData;
}

type Generated = Omit<WorkloadSpec, 'count'>;

const VALUES = ['none', 'u32'] as const;
const FULL_SIZES = [2 ** 12, 2 ** 16, 2 ** 20, 2 ** 22, 2 ** 25];
const SOFTWARE_SIZES = [2 ** 12, 2 ** 15, 2 ** 18];
/** The input, the output, the verified output, and a CPU sort's array and scratch. */
const HOST_COPIES = 5;

/** Every combination that exists: no integers are normal, for example. */
export function kindsOf({
  types,
  distributions = ['uniform'],
  values = VALUES,
}: WorkloadOptions): Generated[] {
  const kinds = distributions.flatMap((distribution) => {
    const suited = (types ?? ALL_KEY_TYPES).filter((keyType) => suits(distribution, keyType));
    return suited
      .slice(0, types ? undefined : 1)
      .flatMap((keyType) => values.map((mode) => ({ keyType, distribution, values: mode })));
  });
  if (kinds.length) return kinds;
  const suited = ALL_KEY_TYPES.filter((keyType) => suits(distributions[0], keyType));
  throw new UsageError(
    `No ${types?.join(' or ')} keys are ${distributions[0]}; use --types ${suited.join(',')}.`,
  );
}

/** The most items that fit, and the place that limits them. */
function roomFor(kind: Kind, backend?: Backend): [largest: number, place: string] {
  const { keyType, values } = kind;
  const onHost = Math.floor(
    Math.min(totalmem() / HOST_COPIES / itemBytes(kind), 2 ** 32 / bytesOfKey(keyType)),
  );
  const onDevice = backend ? maxSortCountOn(backend, { keyType, values }) : onHost;
  return onDevice < onHost ? [onDevice, "this device's buffers"] : [onHost, "the host's arrays"];
}

function refuseExcess(kind: Kind, count: number, backend: Backend | undefined, remedy: string): void {
  const [largest, place] = roomFor(kind, backend);
  if (count <= largest) return;
  throw new VrdxError(
    'COUNT_TOO_LARGE',
    `${formatCount(count)} ${describeKind(kind)} do not fit ${place}; ${remedy} up to ${largest}.`,
  );
}

/** A default size that does not fit is left out, and one that was asked for is refused. */
export function workloadsOf(
  kinds: readonly Generated[],
  sizes?: readonly number[],
  backend?: Backend,
): Planned[] {
  const counts = [...new Set(sizes ?? (backend?.info.hardware === false ? SOFTWARE_SIZES : FULL_SIZES))];
  return kinds.flatMap((kind) => {
    for (const count of sizes ?? []) refuseExcess(kind, count, backend, 'use --sizes');
    const [largest] = roomFor(kind, backend);
    return counts
      .filter((count) => count <= largest)
      .map((count) => ({ spec: { ...kind, count }, load: () => generateData({ ...kind, count }) }));
  });
}

export function ownWorkloads(
  { keys, keyType }: OwnKeys,
  { values: modes = VALUES }: WorkloadOptions,
  backend?: Backend,
): Planned[] {
  return modes.map((values) => {
    const spec = { keyType, distribution: 'own', values, count: keys.length } as const;
    refuseExcess(spec, spec.count, backend, 'cut the file to a count of');
    return { spec, load: () => ownData(keys, keyType, values) };
  });
}
