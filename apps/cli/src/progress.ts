import { SingleBar } from 'cli-progress';

export interface Progress {
  /** `fraction` runs from 0 to 1; with none, there is no bar. `detail` says what is being done now. */
  update(fraction: number | undefined, detail?: string): void;
  /** Call it in a `finally`, and before printing anything else. */
  stop(): void;
}

/** Work that ends sooner than this shows no progress at all. */
const QUIET_MS = 500;
const LOG_INTERVAL_MS = 5000;

/** A bar on a terminal's stderr, and a line every few seconds in a log. */
export function startProgress(label: string): Progress {
  const bar = new SingleBar({
    format: ({ barsize = 0 }, { progress }, { detail, measured }) => {
      if (!measured) return `${label} ${detail}`;
      const filled = '#'.repeat(Math.round(progress * barsize)).padEnd(barsize, '.');
      return `${label} [${filled}] ${Math.floor(progress * 100)}% ${detail}`.trimEnd();
    },
    barsize: 24,
    stream: process.stderr,
    clearOnComplete: true,
    // Changing the terminal's wrapping would outlast a Ctrl-C.
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: LOG_INTERVAL_MS,
  });
  const started = performance.now();
  return {
    update(fraction, detail = '') {
      const payload = { detail, measured: fraction !== undefined };
      if (bar.isActive) bar.update(fraction ?? 0, payload);
      else if (performance.now() - started > QUIET_MS) bar.start(1, fraction ?? 0, payload);
    },
    stop: () => bar.stop(),
  };
}
