import type { DeviceInfo } from '@vrdx/core';
import { type CaseResult, runConformance } from '../run.js';
import { open, type Setup } from './setup.js';

export interface Assignment {
  readonly setup: Setup;
  readonly names: readonly string[];
}

export type Message = { readonly device: DeviceInfo } | { readonly result: CaseResult };

// Sending is asynchronous, so the next case waits for it: a crash must not take an earlier result with it.
const send = (message: Message): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

process.once('message', async ({ setup, names }: Assignment) => {
  const { backend, close } = await open(setup);
  await send({ device: backend.info });
  await runConformance(backend, {
    filter: { test: (name) => names.includes(name) },
    large: true,
    shape: setup.shape,
    seed: setup.seed,
    onResult: (result) => send({ result }),
  });
  close();
  process.disconnect();
});
