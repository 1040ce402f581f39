import { checkWhole, refuse } from '@vrdx/core/internal';
import type { Adapter } from './addon.js';
import type { Connection } from './connection.js';
import type { DeviceQueue } from './queue.js';
import { createRegistry, type Lifetime } from './registry.js';
import type { QuerySet } from './types.js';

/** A query set is only an array on the host: each submission has its own Vulkan queries, and reports them. */
export interface QuerySets {
  create(count: number): QuerySet;
  /** Throws unless `querySet` is a live one of this device. */
  timesOf(querySet: unknown): BigUint64Array;
  /** Takes the device's timestamps in the order in which they were written, to see its counter wrap. */
  nanoseconds(ticks: bigint): bigint;
}

const MAX_QUERIES = 2 ** 20;
/** Ticks can pass 2^53, so they are scaled in fixed point. */
const FRACTION_BITS = 24;

export function createQuerySets(connection: Connection, queue: DeviceQueue, adapter: Adapter): QuerySets {
  const registry = createRegistry<QuerySet, Lifetime & { times: BigUint64Array }>('createQuerySet');
  const period = BigInt(Math.round(adapter.timestampPeriod * 2 ** FRACTION_BITS));
  const timesOf = (querySet: unknown): BigUint64Array => registry.stateOf(querySet, 'querySet').times;
  let elapsed = 0n;

  return {
    timesOf,
    nanoseconds(ticks) {
      // The counter may have as few as 36 bits, which at 1 ns a tick last 69 seconds.
      elapsed += BigInt.asUintN(adapter.timestampBits, ticks - elapsed);
      return (elapsed * period) >> BigInt(FRACTION_BITS);
    },
    create(count) {
      connection.checkAlive();
      if (!adapter.timestampBits) refuse('UNSUPPORTED', 'The device has no timestamps; use a clock instead');
      if (checkWhole(count, 'count') > MAX_QUERIES) {
        refuse('COUNT_TOO_LARGE', `count is ${count}; use at most ${MAX_QUERIES} queries in a set`);
      }
      const state: Lifetime & { times: BigUint64Array } = { times: new BigUint64Array(count) };
      const querySet: QuerySet = {
        count,
        async read() {
          connection.checkAlive();
          const times = timesOf(querySet);
          let copy = new BigUint64Array();
          await queue.submit([], () => {
            copy = times.slice();
          });
          return copy;
        },
        destroy() {
          state.ended = 'destroyed';
        },
      };
      return registry.add(querySet, state);
    },
  };
}
