import { VrdxError } from '@vrdx/core';
import {
  ARITHMETIC,
  FEATURES,
  isOneOf,
  MOVES,
  NUMBER_TYPES,
  OPERATIONS,
  SCALAR_TYPES,
  type SubgroupFeature,
  type SubgroupOperation,
  type SubgroupType,
  TYPES,
  WIDTHS,
} from './catalog.js';
import type { Shape } from './shape.js';

export interface SubgroupOptions {
  readonly language: 'wgsl' | 'glsl';
  /** The identity, the barrier and the mask functions come with any list. */
  readonly operations: readonly SubgroupOperation[];
  /** Default `['u32']`. Reduces and scans take those among them that are `i32`, `u32` or `f32`. */
  readonly types?: readonly SubgroupType[];
  /** Invocations in a workgroup: a power of two, or a multiple of the widest subgroup. */
  readonly workgroupSize: number;
  /** The widest subgroup that the driver can give. Default 128; a smaller one makes masks cheaper. */
  readonly maxSize?: number;
  /** Emulates subgroups of this width over workgroup memory, and uses none of the driver's. */
  readonly emulatedSize?: number;
  /** Scalar types that the device has. Without its feature, a type is held in 32-bit words. */
  readonly features?: readonly SubgroupFeature[];
}

export type Checked = Required<Pick<SubgroupOptions, 'language' | 'operations' | 'types' | 'features'>> &
  Shape;

const OPTION_NAMES = [
  'language',
  'operations',
  'types',
  'workgroupSize',
  'maxSize',
  'emulatedSize',
  'features',
];
const TYPE_LIST = `${SCALAR_TYPES.join(', ')}, or a vector of one such as f32x2, f32x3, f32x4`;

function refuse(message: string): never {
  throw new VrdxError('INVALID_OPTION', message);
}

function show(value: unknown): string {
  return typeof value === 'string' ? `'${value}'` : String(value);
}

function one<T>(what: string, value: unknown, valid: readonly T[], list = valid.join(', ')): T {
  return isOneOf(valid, value) ? value : refuse(`Unknown ${what} ${show(value)}. Use one of ${list}.`);
}

function many<T>(what: string, values: unknown, valid: readonly T[], list = valid.join(', ')): T[] {
  if (!Array.isArray(values)) refuse(`${what}s is ${show(values)}. Use an array of ${list}.`);
  return Array.from(values, (value) => one(what, value, valid, list));
}

export function makesFullSubgroups({ workgroupSize, maxSize, emulatedSize }: Shape): boolean {
  const whole =
    Number.isInteger(workgroupSize) && workgroupSize > 0 && workgroupSize % (emulatedSize ?? maxSize) === 0;
  // A workgroup below the driver's width is one subgroup, and sg_size() says how narrow.
  return whole || (emulatedSize === undefined && isOneOf(WIDTHS, workgroupSize));
}

function checkShape({ workgroupSize, maxSize = 128, emulatedSize }: SubgroupOptions): Shape {
  one('maxSize', maxSize, WIDTHS);
  if (emulatedSize !== undefined) one('emulatedSize', emulatedSize, WIDTHS);
  const width = emulatedSize ?? maxSize;
  if (!makesFullSubgroups({ workgroupSize, maxSize, emulatedSize })) {
    const valid = emulatedSize
      ? `a multiple of emulatedSize, ${width}`
      : `a power of two from 4, or a multiple of maxSize, ${width}`;
    refuse(`workgroupSize is ${show(workgroupSize)}, which does not make full subgroups. Use ${valid}.`);
  }
  return { workgroupSize, maxSize, emulatedSize };
}

/** A request that would silently give nothing for an operation or a type is a mistake. */
function checkPairing(operations: readonly SubgroupOperation[], types: readonly SubgroupType[]): void {
  const arithmetic = operations.find((operation) => isOneOf(ARITHMETIC, operation));
  const move = operations.find((operation) => isOneOf(MOVES, operation));
  if ((arithmetic || move) && !types.length) {
    refuse(`types is empty, and ${arithmetic ?? move} needs one. Use ${TYPE_LIST}.`);
  }
  const others = types.filter((type) => !isOneOf(NUMBER_TYPES, type));
  if (arithmetic && (move ? others.length === types.length : others.length > 0)) {
    refuse(`There is no ${arithmetic} for ${others.join(', ')}. Use one of ${NUMBER_TYPES.join(', ')}.`);
  }
}

export function checkOptions(options: SubgroupOptions): Checked {
  if (typeof options !== 'object' || options === null) {
    refuse(`The options are ${show(options)}. Use an object with language, operations and workgroupSize.`);
  }
  for (const name of Object.keys(options)) one('option', name, OPTION_NAMES);
  const language = one('language', options.language, ['wgsl', 'glsl'] as const);
  const operations = many('operation', options.operations, OPERATIONS);
  const types = many('type', options.types ?? ['u32'], TYPES, TYPE_LIST);
  const features = many('feature', options.features ?? [], FEATURES);
  checkPairing(operations, types);
  if (language === 'wgsl') {
    if (operations.includes('buffer_array')) {
      throw new VrdxError(
        'UNSUPPORTED',
        "WGSL has no arrays of buffers. Use buffer_array with language 'glsl'.",
      );
    }
    const lacking = features.find((feature) => feature !== 'float16');
    if (lacking) {
      throw new VrdxError(
        'UNSUPPORTED',
        `WGSL has no ${lacking}; its only feature is float16. Leave ${lacking} out, and its types are held in words.`,
      );
    }
  }
  return { language, operations, types, features, ...checkShape(options) };
}
