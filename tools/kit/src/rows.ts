// Rows, segments and top-k, beside CUB, PyTorch and jax-js.
import {
  type CudaTiming,
  hasPyTorch,
  measureCubSegments,
  measureCubTopK,
  measureJaxTopK,
  measurePyTorch,
} from '@vrdx/peers';
import {
  NO_PROFILE,
  type OperationData,
  prepareOperation,
  type RowSpec,
  timeOf,
  timeOperation,
} from '@vrdx/tuner/measure';
import { type Contest, compileAhead, runContest } from './contest.js';
import { makeOperationData } from './data.js';
import { backendNamed } from './devices.js';
import { attempt, type Result } from './result.js';
import { isMix } from './row-workloads.js';

const DEVICES = ['vulkan', 'webgpu'] as const;
/** jax-js sorts each row whole, so a larger k would only repeat its time. */
const LARGEST_JAX_K = 100;
/** Each takes a core for seconds, and hundreds of megabytes. */
const MADE_AHEAD = 6;

const coming: { readonly spec: RowSpec; data?: Promise<OperationData> }[] = [];

function makeAhead(): void {
  for (const next of coming.slice(0, MADE_AHEAD)) {
    next.data ??= makeOperationData(next.spec);
    // The job that wants it meets the failure again.
    next.data.catch(() => {});
  }
}

/** The sort of the same pairs as one array. */
const wholeSortOf = ({ count }: RowSpec): Contest => ({
  ...{ keyType: 'f32', count, distribution: 'normal', values: 'u32' },
  tunings: { whole: 'default' },
});

/** Names the workloads that `runRows` will get, in order. It ends their self-checks before anything is timed. */
export async function prepareRows(specs: readonly RowSpec[]): Promise<void> {
  coming.push(...specs.map((spec) => ({ spec })));
  makeAhead();
  await Promise.allSettled([
    compileAhead(specs.filter(isMix).map(wholeSortOf)),
    ...DEVICES.flatMap((device) =>
      specs.map(async (spec) => prepareOperation(await backendNamed(device), spec, { profile: NO_PROFILE })),
    ),
  ]);
}

function onCuda(subject: string, measure: () => Promise<CudaTiming | undefined>): Promise<Result[]> {
  return attempt('cuda', subject, async () => {
    const found = await measure();
    return found ? [{ device: 'cuda', subject, ...timeOf(found.timing), note: found.device }] : [];
  });
}

async function runPeers(
  spec: RowSpec,
  { inputs: { keys, segments }, expected }: OperationData,
): Promise<Result[]> {
  if (isMix(spec)) return runContest(wholeSortOf(spec));
  if (spec.operation === 'segments') return onCuda('cub', () => measureCubSegments(keys, segments));
  const length = spec.rowLength ?? keys.length;
  const pytorch = (k?: number) =>
    onCuda('pytorch', async () => ((await hasPyTorch()) ? measurePyTorch(keys, length, k) : undefined));
  if (spec.operation === 'rows') {
    const offsets = new Uint32Array(keys.length / length + 1).map((_, row) => row * length);
    return [...(await onCuda('cub', () => measureCubSegments(keys, offsets))), ...(await pytorch())];
  }
  if (spec.distribution !== 'uniform') return [];
  const jax = async (): Promise<Result[]> => {
    const timing = await measureJaxTopK(await backendNamed('webgpu'), keys, length, expected.outputKeys);
    return [{ device: 'webgpu', subject: 'jax-js', ...timeOf(timing) }];
  };
  return [
    // CUB has no top-k of rows.
    ...(spec.rowLength ? [] : await onCuda('cub', () => measureCubTopK(keys, spec.k))),
    ...(await pytorch(spec.k)),
    ...(spec.k > LARGEST_JAX_K ? [] : await attempt('webgpu', 'jax-js', jax)),
  ];
}

export async function runRows(spec: RowSpec): Promise<Result[]> {
  const making = coming.shift()?.data ?? makeOperationData(spec);
  makeAhead();
  const data = await making;
  const results = await runPeers(spec, data);
  for (const device of DEVICES) {
    const run = async (): Promise<Result[]> => {
      const { copy, ...own } = await timeOperation(await backendNamed(device), data, {
        profile: NO_PROFILE,
        stages: true,
      });
      return [{ device, subject: 'default', ...own, segments: data.numbers?.segmentCount }];
    };
    results.push(...(await attempt(device, 'default', run)));
  }
  return results;
}
