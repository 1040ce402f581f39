// Scan, compaction, gather and ranges, beside CUB and a copy.
import { measureCudaCopy } from '@vrdx/peers';
import { inputBytes, type OperationSpec, operationData, timeOf, timeOperation } from '@vrdx/tuner/measure';
import { runCub } from './contest.js';
import { backendNamed } from './devices.js';
import { attempt, type Result } from './result.js';

export async function runOperation(spec: OperationSpec): Promise<Result[]> {
  const data = operationData(spec);
  const { input, flags } = data.inputs;
  const results = [
    ...(input ? await runCub('scan', 'u32', input) : []),
    ...(flags ? await runCub('select', 'u32', flags) : []),
    ...(await attempt('cuda', 'copy', async () => [
      { device: 'cuda', subject: 'copy', ...timeOf((await measureCudaCopy(inputBytes(spec))).timing) },
    ])),
  ];
  for (const device of ['vulkan', 'webgpu'] as const) {
    const run = async (): Promise<Result[]> => {
      const { copy, ...own } = await timeOperation(await backendNamed(device), data, { stages: true });
      return [
        { device, subject: 'default', ...own },
        { device, subject: 'copy', ...copy },
      ];
    };
    results.push(...(await attempt(device, 'all', run)));
  }
  return results;
}
