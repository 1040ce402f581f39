import type { Shape } from '@vrdx/conformance';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { runIsolated, type WorkerReport } from '../dist/node/isolate.js';
import type { Setup } from '../dist/node/setup.js';
import type { CaseResult } from '../dist/run.js';

/** A driver, and the way that the suite is shown it. */
export interface Configuration extends Omit<Setup, 'backend' | 'shape'> {
  readonly driver: string;
  /** The subgroup sizes that the device must report, so that a row cannot quietly test another. */
  readonly widths: readonly [min: number, max: number] | undefined;
  readonly shape?: Partial<Shape>;
}

const native = (driver: string, width: number): Configuration => ({ driver, widths: [width, width] });
const emulated = (width: number): Configuration => ({ ...native('lavapipe-8', width), subgroups: width });

export const CONFIGURATIONS = {
  SwiftShader: native('swiftshader', 4),
  'lavapipe at 4 lanes': { ...native('lavapipe-4', 4), shape: { writes: 'sectors' } },
  'lavapipe at 8 lanes': native('lavapipe-8', 8),
  'lavapipe at 16 lanes': native('lavapipe-16', 16),
  'the lavapipe that lies': {
    ...native('lavapipe-lying', 32),
    shape: { ranking: 'barrier', writes: 'sectors' },
  },
  '4 emulated lanes': emulated(4),
  '32 emulated lanes': { ...emulated(32), shape: { writes: 'sectors' } },
  '64 emulated lanes': emulated(64),
  '128 emulated lanes': emulated(128),
  'a range of widths': { driver: 'lavapipe-8', subgroups: 'range', widths: [4, 32] },
  'no subgroups': { driver: 'lavapipe-8', subgroups: 'none', widths: undefined },
  'default limits': { driver: 'lavapipe-8', defaultLimits: true, widths: undefined },
} satisfies Record<string, Configuration>;

export type ConfigurationName = keyof typeof CONFIGURATIONS;

/** Declares a test for each of the cases, which run in one process. Vulkan always runs under validation. */
export function describeCases(backend: Setup['backend'], name: ConfigurationName, names: string[]): void {
  const { driver, widths, ...view }: Configuration = CONFIGURATIONS[name];
  // The process has to end by itself. Validation would report what is left open.
  const setup: Setup = { backend, ...view, leaveOpen: backend === 'webgpu' };

  describe(`${backend} with ${name}`, () => {
    const results = new Map<string, CaseResult>();
    let report: WorkerReport;
    beforeAll(async () => {
      const env = { ...inject('drivers')[driver], ...(backend === 'vulkan' && inject('validation')) };
      const onResult = (result: CaseResult) => results.set(result.name, result);
      report = await runIsolated({ setup, names }, { env, timeout: 180, onResult });
    }, 1_800_000);

    test('runs on that device, prints nothing and exits', () => {
      expect(names).not.toEqual([]);
      expect(report.device.identity.device).toMatch(driver === 'swiftshader' ? /swiftshader/i : /llvmpipe/);
      expect(report.device.limits.subgroups).toEqual(widths && { min: widths[0], max: widths[1] });
      expect(report.complaints).toEqual([]);
    });

    test.each(names)('%s', (each) => {
      expect(results.get(each)?.error).toBeUndefined();
      expect(results.has(each)).toBe(true);
    });
  });
}
