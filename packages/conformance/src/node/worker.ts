import type { DeviceInfo } from '@vrdx/core';
import { type CaseResult, caseNames, runConformance } from '../run.js';
import { open, type Setup } from './setup.js';

export interface Assignment {
  readonly setup: Setup;
  readonly names: readonly string[];
}

/** First the device, with the cases that suit it in running order, then their results. */
export type Message =
  { readonly device: DeviceInfo; readonly names: readonly string[] } | { readonly result: CaseResult };

// Sending is asynchronous, so the next case waits for it: a crash must not take an earlier result with it.
const send = (message: Message): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

process.once('message', async ({ setup, names: offered }: Assignment) => {
  const { backend, close } = await open(setup);
  const hardware = backend.info.hardware || setup.asHardware;
  const filter = {
    test: (name: string) => offered.includes(name) && (hardware || !name.startsWith('hardware/')),
  };
  await send({ device: backend.info, names: caseNames({ filter }) });
  await runConformance(backend, {
    filter,
    shape: setup.shape,
    seed: setup.seed,
    onResult(result, done) {
      // Whatever a backend forgot to keep alive goes now.
      if (done % 8 === 1) globalThis.gc?.();
      return send({ result });
    },
  });
  if (!setup.leaveOpen) close();
  process.disconnect();
});
