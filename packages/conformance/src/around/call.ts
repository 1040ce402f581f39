import type { Runner } from '@vrdx/core/internal';
import type { Context } from '../case.js';
import { expectWords, within } from '../expect.js';
import { Region } from '../region.js';

/** One buffer argument of a call. */
export interface Operand {
  /** The words that the call may reach. */
  readonly room: number;
  /** What it starts with. The rest is noise. */
  readonly data?: ArrayLike<number>;
  /** What it must start with afterwards. All other words must stay as they were. */
  readonly result?: ArrayLike<number>;
  /** In place of a `result`: no word of its room may be above this afterwards. */
  readonly atMost?: number;
  /** It may lie at any multiple of 4. */
  readonly word?: boolean;
  /** More fields of its reference. */
  readonly fields?: object;
}

/** A string names another operand, whose very place this one has. */
export type Operands = Readonly<Record<string, Operand | string | undefined>>;

export type AnyRunner = Runner<object, unknown, never>;

/** How many items a call has. */
export interface Counted {
  readonly count: number;
  /** Puts this in a GPU buffer: `count`, or more where it is to be clamped. */
  readonly gpuCount?: number;
  /** The items that the arrays need room for. */
  readonly room: number;
}

/** Each count from the host and from the GPU, and then one on the GPU that has to be clamped. */
export function everyWay(counts: readonly number[], maxCount: number): Counted[] {
  return [
    ...counts.flatMap((count) => [
      { count, room: count },
      { count, gpuCount: count, room: maxCount },
    ]),
    { count: maxCount, gpuCount: 0xffffffff, room: maxCount },
  ];
}

const TAIL = 1024;

/** Runs one call with guard words around every buffer, or now and then with none to spare, and checks it. */
export async function checkCall(
  { backend, random }: Pick<Context, 'backend' | 'random'>,
  runner: AnyRunner,
  { count, gpuCount }: Counted,
  given: Operands,
): Promise<void> {
  const { alignment, size: scratchSize } = runner.storageRequirements;
  const tight = random.below(4) === 0;
  const operands: Operands = {
    ...given,
    count: gpuCount === undefined ? undefined : { room: 1, data: [gpuCount], word: true },
    scratch: { room: scratchSize / 4, atMost: 0xffffffff },
  };
  const call: Record<string, unknown> = { count };
  const placed: [name: string, operand: Operand, region: Region][] = [];
  for (const [name, operand] of Object.entries(operands)) {
    if (typeof operand !== 'object') continue;
    const step = operand.word ? 4 : alignment;
    const offset = tight ? 0 : step * (1 + random.below((3 * alignment) / step));
    const extent = { offset, size: 4 * operand.room, tail: tight ? 0 : TAIL };
    const region = await Region.create(backend, random, extent, new Uint32Array(operand.data ?? []));
    call[name] = { buffer: region.buffer, offset, ...operand.fields };
    placed.push([name, operand, region]);
  }
  for (const [name, other] of Object.entries(operands))
    if (typeof other === 'string') call[name] = call[other];

  try {
    await within(JSON.stringify({ count, gpuCount, tight, given: Object.keys(call) }), async () => {
      const encoder = backend.createEncoder();
      runner.encode(encoder, call as never);
      await backend.submit(encoder);
      for (const [name, { room, result, atMost }, region] of placed) {
        const found = await region.read(result?.length ?? (atMost === undefined ? 0 : room), name);
        expectWords(
          found,
          result ? new Uint32Array(result) : found.map((word) => Math.min(word, atMost ?? 0)),
          name,
        );
      }
    });
  } finally {
    for (const [, , { buffer }] of placed) buffer.destroy();
  }
}

/** Gives a runner to `use`, and names its options in a failure. */
export async function withRunner<const Options extends object>(
  create: (backend: Context['backend'], options: NoInfer<Options>) => Promise<AnyRunner>,
  { backend }: Pick<Context, 'backend'>,
  options: Options,
  use: (runner: AnyRunner) => Promise<void>,
): Promise<void> {
  await within(JSON.stringify(options), async () => {
    const runner = await create(backend, { scratch: 'caller', ...options });
    await use(runner).finally(runner.destroy);
  });
}
