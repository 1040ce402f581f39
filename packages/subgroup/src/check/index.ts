// Runs the library on a driver against a CPU model, for `vrdx doctor`. Not a public interface.
import type { Backend } from '@vrdx/core';
import type { BufferRange } from '@vrdx/core/internal';
import { type SubgroupOperation, type SubgroupType, WIDTHS } from '../catalog.js';
import { type Driver, driverOf } from './drivers.js';
import { probeInput, SCENARIOS } from './inputs.js';
import { judge, UNWRITTEN } from './judge.js';
import { PROBES, type Probe } from './probes.js';
import { resultOffset } from './shaders.js';

export { OPERATIONS, partsOf, SCALAR_TYPES, WIDTHS } from '../catalog.js';

export interface Form {
  readonly workgroupSize: number;
  /** One emulated width, or every one. Absent for the native form. */
  readonly emulated?: number | 'every';
}

export interface Outcome {
  readonly operation: SubgroupOperation;
  readonly type?: SubgroupType;
  /** What the shader called. */
  readonly name: string;
  readonly emulatedSize?: number;
  readonly status: 'passed' | 'failed' | 'unsupported';
  /** Why it failed or is unsupported. */
  readonly detail?: string;
}

/** Its bindings are the input, the output, and then the probe's own buffers. */
async function dispatch(
  backend: Backend,
  pipeline: unknown,
  contents: readonly Uint32Array[],
  rows: number,
): Promise<void> {
  const bindings: BufferRange[] = [];
  try {
    for (const words of contents) {
      const buffer = await backend.createBuffer(words.byteLength);
      bindings.push({ buffer, offset: 0, size: words.byteLength });
      await backend.write(buffer, words);
    }
    const encoder = backend.createEncoder();
    const parameters = new Uint32Array();
    backend.record(encoder, [{ pipeline, bindings, parameters, workgroups: [SCENARIOS.length, rows, 1] }]);
    await backend.submit(encoder);
    await backend.read(bindings[1].buffer, contents[1]);
  } finally {
    for (const { buffer } of bindings) buffer.destroy();
  }
}

async function runProbe(backend: Backend, driver: Driver, probe: Probe, form: Form): Promise<Outcome[]> {
  const { workgroupSize, emulated } = form;
  const { subgroups } = backend.info.limits;
  const rows: readonly (number | undefined)[] = emulated === 'every' ? WIDTHS : [emulated];
  const outcomes = (status: Outcome['status'], details: (row: number) => string | (string | undefined)[]) =>
    rows.flatMap((emulatedSize, row) => {
      const found = details(row);
      return probe.cases.map(({ operation, type, name }, i): Outcome => {
        const detail = typeof found === 'string' ? found : found[i];
        return { operation, type, name, emulatedSize, status: detail ? status : 'passed', detail };
      });
    });

  let obstacle = driver.obstacle(probe);
  if (!emulated && !subgroups) obstacle ??= 'the device has no usable subgroup operations';
  if (!emulated && probe.needs && !driver.features[probe.needs])
    obstacle ??= `the device lacks ${probe.needs}`;
  if (obstacle) return outcomes('unsupported', () => obstacle);

  const claimsOf = (row: number) => ({
    workgroupSize,
    minSize: rows[row] ?? subgroups?.min ?? 0,
    maxSize: rows[row] ?? subgroups?.max ?? 0,
  });
  const input = probeInput(workgroupSize);
  const rowWords = SCENARIOS.length * workgroupSize * resultOffset(probe.cases.length);
  const output = new Uint32Array(rows.length * rowWords).fill(UNWRITTEN);
  try {
    const pipeline = await driver.compile(
      probe,
      { emulated: !!emulated, declared: !!probe.feature && !!driver.features[probe.feature] },
      { workgroupSize, width: claimsOf(0).maxSize, doubling: emulated === 'every' },
    );
    const buffers = (probe.buffers ?? []).map((word) => Uint32Array.of(word));
    await dispatch(backend, pipeline, [input, output, ...buffers], rows.length);
  } catch (error) {
    return outcomes('failed', () => `the ${probe.name} shader did not run: ${(error as Error).message}`);
  }
  return outcomes('failed', (row) =>
    judge(probe.cases, input, output.subarray(row * rowWords), claimsOf(row)),
  );
}

/** One promise for each shader, so that a caller can show progress. None rejects. */
export function checkSubgroups(backend: Backend, form: Form, probes = PROBES): Promise<Outcome[]>[] {
  const driver = driverOf(backend);
  return probes.map((probe) => runProbe(backend, driver, probe, form));
}
