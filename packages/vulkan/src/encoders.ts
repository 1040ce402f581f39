import { type BufferRange, type Launch, refuse, type TimestampWrites } from '@vrdx/core/internal';
import type { Buffers } from './buffers.js';
import { clearCommand, copyCommand, dispatchCommand, type Range, timestampCommand } from './command-list.js';
import type { Connection } from './connection.js';
import type { QuerySets } from './query-sets.js';
import type { DeviceQueue } from './queue.js';
import { createRegistry, type Lifetime } from './registry.js';
import type { CommandEncoder, DeviceBuffer, QuerySet } from './types.js';

type Launches = readonly Launch<DeviceBuffer, number>[];

export interface Encoders {
  create(): CommandEncoder;
  check(encoder: unknown, timestamps: readonly TimestampWrites<QuerySet>[]): CommandEncoder;
  record(encoder: CommandEncoder, launches: Launches, timestamps?: TimestampWrites<QuerySet>): void;
  submit(encoder: CommandEncoder): Promise<void>;
}

interface Translation {
  readonly commands: number[];
  /** Held, so that none is collected before the submit. */
  readonly used: Set<DeviceBuffer>;
}

interface Recording extends Translation, Lifetime {
  readonly queries: { readonly querySet: QuerySet; readonly index: number }[];
}

export function createEncoders(
  connection: Connection,
  queue: DeviceQueue,
  buffers: Buffers,
  querySets: QuerySets,
): Encoders {
  const registry = createRegistry<CommandEncoder, Recording>('createCommandEncoder');
  const recordingOf = (encoder: unknown): Recording => {
    connection.checkAlive();
    return registry.stateOf(encoder, 'encoder');
  };
  const append = (encoder: CommandEncoder, command: number[], ...used: DeviceBuffer[]): void => {
    const recording = recordingOf(encoder);
    recording.commands.push(...command);
    for (const buffer of used) recording.used.add(buffer);
  };

  const create = (): CommandEncoder => {
    connection.checkAlive();
    const encoder: CommandEncoder = {
      copyBufferToBuffer(source, sourceOffset, destination, destinationOffset, size) {
        const from = buffers.rangeOf(source, 'source', sourceOffset, size);
        const [, start, length] = from;
        const to = buffers.rangeOf(destination, 'destination', destinationOffset, length);
        if (source === destination && Math.abs(start - to[1]) < length) {
          refuse(
            'OVERLAPPING_BUFFERS',
            `A copy of ${length} bytes from offset ${start} to ${to[1]} overlaps itself; use another buffer`,
          );
        }
        append(encoder, copyCommand(from, to), source, destination);
      },
      clearBuffer(buffer, offset, size) {
        const range = buffers.rangeOf(buffer, 'buffer', offset, size);
        if (range[1] % 4 || range[2] % 4) {
          refuse('MISALIGNED_OFFSET', `offset is ${range[1]} and size is ${range[2]}; use multiples of 4`);
        }
        append(encoder, clearCommand(range), buffer);
      },
    };
    return registry.add(encoder, { commands: [], used: new Set(), queries: [] });
  };

  const translate = (launches: Launches): Translation => {
    const used = new Set<DeviceBuffer>();
    const place = ({ buffer, offset, size }: BufferRange<DeviceBuffer>): Range => {
      used.add(buffer);
      return buffers.rangeOf(buffer, 'A bound buffer', offset, size);
    };
    const commands = launches.flatMap(({ pipeline, parameters, bindings, workgroups }) => {
      const grid = 'buffer' in workgroups ? { indirect: place(workgroups) } : workgroups;
      return dispatchCommand(pipeline, parameters, bindings.map(place), grid);
    });
    return { commands, used };
  };
  // A sorter passes the same array again for the same call. `submit` finds a buffer that was destroyed since.
  const translations = new WeakMap<Launches, Translation>();

  const record: Encoders['record'] = (encoder, launches, timestamps) => {
    const { queries } = recordingOf(encoder);
    const mark = (index: number | undefined, opens: boolean): void => {
      if (!timestamps || index === undefined) return;
      append(encoder, timestampCommand(opens));
      queries.push({ querySet: timestamps.querySet, index });
    };
    const translation = translations.get(launches) ?? translate(launches);
    translations.set(launches, translation);
    mark(timestamps?.beginningOfPassWriteIndex, true);
    append(encoder, translation.commands, ...translation.used);
    mark(timestamps?.endOfPassWriteIndex, false);
  };

  return {
    create,
    record,
    check(encoder, timestamps) {
      recordingOf(encoder);
      for (const { querySet } of timestamps) querySets.timesOf(querySet);
      return encoder as CommandEncoder;
    },
    async submit(encoder) {
      const recording = recordingOf(encoder);
      const { commands, used, queries } = recording;
      for (const buffer of used) buffers.rangeOf(buffer, 'A buffer or a sorter that the encoder uses');
      const targets = queries.map(({ querySet }) => querySets.timesOf(querySet));
      recording.ended = 'submitted';
      await queue.submit(commands, (ticks) => {
        for (const [i, { index }] of queries.entries()) targets[i][index] = querySets.nanoseconds(ticks[i]);
      });
    },
  };
}
