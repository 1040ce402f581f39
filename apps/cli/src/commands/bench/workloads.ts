import { totalmem } from 'node:os';
import { type Backend, type KeyType, VrdxError } from '@vrdx/core';
import { KEY_TYPES, keyBytes, maxSortCountOn } from '@vrdx/core/internal';
import {
  type Distribution,
  describeKind,
  itemBytes,
  type Kind,
  suits,
  type WorkloadSpec,
} from '@vrdx/tuner/measure';
import { UsageError } from '../../exit.js';
import { formatCount } from '../../output.js';

export interface WorkloadOptions {
  readonly sizes?: readonly number[];
  readonly types?: readonly KeyType[];
  readonly distributions?: readonly Distribution[];
  readonly values?: readonly ('none' | 'u32')[];
}

const FULL_SIZES = [2 ** 12, 2 ** 16, 2 ** 20, 2 ** 22, 2 ** 25];
const SOFTWARE_SIZES = [2 ** 12, 2 ** 15, 2 ** 18];
/** The input, the output, the verified output, and a CPU sort's array and scratch. */
const HOST_COPIES = 5;

/** Every combination that exists: no integers are normal, for example. */
export function kindsOf({
  types,
  distributions = ['uniform'],
  values = ['none', 'u32'],
}: WorkloadOptions): Kind[] {
  const kinds = distributions.flatMap((distribution) => {
    const suited = (types ?? KEY_TYPES).filter((keyType) => suits(distribution, keyType));
    return suited
      .slice(0, types ? undefined : 1)
      .flatMap((keyType) => values.map((mode) => ({ keyType, distribution, values: mode })));
  });
  if (kinds.length) return kinds;
  const suited = KEY_TYPES.filter((keyType) => suits(distributions[0], keyType));
  throw new UsageError(
    `No ${types?.join(' or ')} keys are ${distributions[0]}; use --types ${suited.join(',')}.`,
  );
}

/** A default size that does not fit is left out, and one that was asked for is refused. */
export function workloadsOf(
  kinds: readonly Kind[],
  sizes?: readonly number[],
  backend?: Backend,
): WorkloadSpec[] {
  const counts = [...new Set(sizes ?? (backend?.info.hardware === false ? SOFTWARE_SIZES : FULL_SIZES))];
  return kinds.flatMap((kind) => {
    const { keyType, values } = kind;
    const onHost = Math.floor(
      Math.min(totalmem() / HOST_COPIES / itemBytes(kind), 2 ** 32 / keyBytes(keyType)),
    );
    const onDevice = backend ? maxSortCountOn(backend, { keyType, values }) : onHost;
    const largest = Math.min(onHost, onDevice);
    const excess = sizes?.find((count) => count > largest);
    if (excess) {
      throw new VrdxError(
        'COUNT_TOO_LARGE',
        `${formatCount(excess)} ${describeKind(kind)} do not fit ${onDevice < onHost ? "this device's buffers" : "the host's arrays"}; ` +
          `use --sizes up to ${largest}.`,
      );
    }
    return counts.filter((count) => count <= largest).map((count) => ({ ...kind, count }));
  });
}
