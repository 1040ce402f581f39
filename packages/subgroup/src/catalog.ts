export const SCALAR_TYPES = [
  'i8',
  'u8',
  'i16',
  'u16',
  'f16',
  'i32',
  'u32',
  'f32',
  'i64',
  'u64',
  'f64',
] as const;
export type ScalarType = (typeof SCALAR_TYPES)[number];
/** A scalar, or a vector such as `f32x3`. */
export type SubgroupType = ScalarType | `${ScalarType}x${2 | 3 | 4}`;

export const TYPES: readonly SubgroupType[] = SCALAR_TYPES.flatMap(
  (scalar) => [scalar, `${scalar}x2`, `${scalar}x3`, `${scalar}x4`] as const,
);

export const NUMBER_TYPES = ['i32', 'u32', 'f32'] as const;
export type NumberType = (typeof NUMBER_TYPES)[number];

export const COMBINERS = ['add', 'min', 'max'] as const;
export type Combiner = (typeof COMBINERS)[number];

export const FOLDS = ['reduce', 'inclusive_scan', 'exclusive_scan'] as const;
export type Fold = (typeof FOLDS)[number];

export const ARITHMETIC = [...FOLDS, ...FOLDS.map((fold) => `workgroup_${fold}` as const)];

export const MOVES = [
  'broadcast',
  'broadcast_first',
  'shuffle',
  'shuffle_xor',
  'shuffle_up',
  'shuffle_down',
] as const;
export type Move = (typeof MOVES)[number];

export const OPERATIONS = [
  'identity',
  'barrier',
  'all',
  'any',
  'ballot',
  'match',
  ...ARITHMETIC,
  ...MOVES,
  'buffer_array',
] as const;
export type SubgroupOperation = (typeof OPERATIONS)[number];

export const WIDTHS = [4, 8, 16, 32, 64, 128] as const;

export const FEATURES = ['int8', 'int16', 'int64', 'float16', 'float64'] as const;
/** A scalar type that the device lets shaders declare. */
export type SubgroupFeature = (typeof FEATURES)[number];

export interface TypeParts {
  readonly scalar: ScalarType;
  readonly bits: number;
  readonly length: number;
  /** What a shader needs to declare the scalar. Absent for 32 bits. */
  readonly feature?: SubgroupFeature;
}

export function partsOf(type: SubgroupType): TypeParts {
  const [scalar, length = '1'] = type.split('x') as [ScalarType, string?];
  const bits = Number(scalar.slice(1));
  const feature = FEATURES.find((name) => name === `${scalar[0] === 'f' ? 'float' : 'int'}${bits}`);
  return { scalar, bits, length: Number(length), feature };
}

export function isOneOf<T>(valid: readonly T[], value: unknown): value is T {
  return valid.includes(value as T);
}
