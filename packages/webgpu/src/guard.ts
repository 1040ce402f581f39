import { VrdxError, type VrdxErrorCode } from '@vrdx/core';

/** Turns what WebGPU reports on the side, in error scopes and `device.lost`, into thrown errors. */
export interface Guard {
  checkAlive(): void;
  /** Catches the errors of the calls that `work` makes before it first waits. `blame` is for invalid calls. */
  run<T>(doing: string, work: () => T | Promise<T>, blame?: VrdxErrorCode): Promise<T>;
}

const SCOPES = ['out-of-memory', 'internal', 'validation'] as const;

export function createGuard(device: GPUDevice): Guard {
  let lost: GPUDeviceLostInfo | undefined;
  device.lost.then((info) => {
    lost = info;
  });
  const lostError = (cause?: unknown) =>
    new VrdxError(
      'DEVICE_LOST',
      `The device is lost (${lost?.message || 'no reason given'}); open another.`,
      {
        cause,
      },
    );
  const checkAlive = () => {
    if (lost) throw lostError();
  };

  return {
    checkAlive,
    async run(doing, work, blame = 'INVALID_ARGUMENT') {
      checkAlive();
      for (const scope of SCOPES) device.pushErrorScope(scope);
      const running = (async () => work())();
      const popping = Promise.all(SCOPES.map(() => device.popErrorScope().catch(() => null)));
      const [[outcome], [invalid, internal, memory]] = await Promise.all([
        Promise.allSettled([running]),
        popping,
      ]);
      checkAlive();

      if (memory) {
        const message = `The GPU ran out of memory while ${doing}; sort fewer keys, or free other buffers.`;
        throw new VrdxError('OUT_OF_MEMORY', message, { cause: memory });
      }
      const thrown = outcome.status === 'rejected' ? outcome.reason : undefined;
      const cause = invalid ?? internal ?? thrown;
      if (!cause) return running;
      if (cause instanceof VrdxError) throw cause;
      // A mapping can hear of the loss before `device.lost` does.
      if (cause.name === 'AbortError') throw lostError(cause);
      const code = invalid ? blame : 'DRIVER_FAULT';
      throw new VrdxError(code, `WebGPU failed while ${doing}: ${cause.message}`, { cause });
    },
  };
}
