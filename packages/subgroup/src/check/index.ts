// Runs the library on a driver against a CPU model, for `vrdx doctor`. Not a public interface.
import type { SubgroupFeature, SubgroupOperation, SubgroupType } from '../catalog.js';
import { probeInput, SCENARIOS } from './inputs.js';
import { judge, splitInput } from './judge.js';
import { ARRAY_WORDS } from './model.js';
import { BUFFER_ARRAY_PROBE, PROBES, type Probe } from './probes.js';
import { OUTPUT_WORDS, probeWgsl, variantName } from './shaders.js';
import { SPIRV } from './spirv.js';

export { OPERATIONS, SCALAR_TYPES, WIDTHS } from '../catalog.js';

/** One dispatch. Its bindings are the input, the output, and then the rest. */
export interface Job {
  readonly usesSubgroups: boolean;
  readonly input: Uint32Array;
  readonly outputWords: number;
  readonly rest: readonly Uint32Array[];
  readonly workgroups: readonly [number, number, number];
  wgsl(): string;
  /** Gzipped and in base64. */
  readonly spirv: string;
  readonly specialization: Uint32Array;
}

export interface Driver {
  readonly language: 'wgsl' | 'glsl';
  readonly subgroups?: { readonly min: number; readonly max: number };
  readonly features: Readonly<Partial<Record<SubgroupFeature | NonNullable<Probe['needs']>, boolean>>>;
  /** Resolves to the output. It is called again before earlier calls settle. */
  run(job: Job): Promise<Uint32Array>;
}

export interface Form {
  readonly workgroupSize: number;
  readonly emulatedSize?: number;
}

export interface Outcome {
  readonly operation: SubgroupOperation;
  readonly type?: SubgroupType;
  readonly status: 'passed' | 'failed' | 'unsupported';
  /** Why it failed or is unsupported. */
  readonly detail?: string;
}

function obstacle(driver: Driver, probe: Probe, emulated: boolean, spirv: string): string | undefined {
  if (driver.language === 'wgsl' && probe === BUFFER_ARRAY_PROBE) return 'WGSL has no arrays of buffers';
  if (driver.language === 'glsl' && !spirv) {
    return 'vrdx was built without glslang, so it has no SPIR-V for this check; install glslang and build again';
  }
  if (!emulated && !driver.subgroups) return 'the device has no usable subgroup operations';
  if (!emulated && probe.needs && !driver.features[probe.needs]) return `the device lacks ${probe.needs}`;
}

async function runProbe(driver: Driver, probe: Probe, form: Form, input: Uint32Array): Promise<Outcome[]> {
  const { workgroupSize, emulatedSize } = form;
  const variant = { emulated: !!emulatedSize, declared: !!probe.feature && !!driver.features[probe.feature] };
  const spirv = SPIRV[variantName(probe, variant)] ?? '';
  const everyCase = (status: Outcome['status'], detail: string): Outcome[] =>
    probe.cases.map(({ operation, type }) => ({ operation, type, status, detail }));

  const reason = obstacle(driver, probe, variant.emulated, spirv);
  if (reason) return everyCase('unsupported', reason);

  const minSize = emulatedSize ?? driver.subgroups?.min ?? 0;
  const maxSize = emulatedSize ?? driver.subgroups?.max ?? 0;
  const caseWords = SCENARIOS.length * workgroupSize * OUTPUT_WORDS;
  let output: Uint32Array;
  try {
    output = await driver.run({
      usesSubgroups: !emulatedSize,
      input,
      outputWords: caseWords * probe.cases.length,
      rest: probe === BUFFER_ARRAY_PROBE ? ARRAY_WORDS.map((word) => Uint32Array.of(word)) : [],
      workgroups: [SCENARIOS.length, probe.cases.length, 1],
      wgsl: () => probeWgsl(probe, { ...form, maxSize }, variant.declared),
      spirv,
      specialization: Uint32Array.of(workgroupSize, maxSize),
    });
  } catch (error) {
    return everyCase('failed', `the ${probe.name} shader did not run: ${(error as Error).message}`);
  }
  const inputs = splitInput(input);
  return probe.cases.map((entry, i) => {
    const detail = judge(entry, inputs, output.subarray(i * caseWords), { workgroupSize, minSize, maxSize });
    return { operation: entry.operation, type: entry.type, status: detail ? 'failed' : 'passed', detail };
  });
}

/** One promise for each shader, so that a caller can show progress. None rejects. */
export function checkForm(driver: Driver, form: Form): Promise<Outcome[]>[] {
  const input = probeInput(form.workgroupSize);
  return PROBES.map((probe) => runProbe(driver, probe, form, input));
}
