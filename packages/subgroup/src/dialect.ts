import type { NumberType, ScalarType, SubgroupFeature } from './catalog.js';

/** How a language holds a scalar. Its bits are a word, or a pair of words with the low one first. */
export interface Scalar {
  readonly name: string;
  vector(length: number): string;
  toBits(value: string): string;
  /** Ignores whatever lies above a narrow scalar in its word. */
  fromBits(bits: string): string;
}

/** Parameter names and their types. */
export type Parameters = Readonly<Record<string, string>>;

/** The spellings in which WGSL and GLSL differ. Operations are written once, on top of this. */
export interface Dialect {
  readonly language: 'wgsl' | 'glsl';
  readonly word: string;
  readonly pair: string;
  readonly mask: string;
  readonly workgroupBarrier: string;
  /** `declared` asks for the scalar's own type, in place of the 32-bit one that stands in for it. */
  scalar(type: ScalarType, declared?: boolean): Scalar;
  fn(name: string, parameters: Parameters, returns: string, body: readonly string[]): string;
  variable(type: string, name: string, value: string): string;
  alias(name: string, type: string): string;
  workgroupWords(name: string, length: string): string;
  choose(condition: string, yes: string, no: string): string;
  /** Makes the built-in functions of a Vulkan subgroup feature available to the native form. */
  extension(feature: 'vote' | 'arithmetic'): string;
  byForm(native: string, emulated: string): string;
  byFeature(feature: SubgroupFeature, text: (declared: boolean) => string): string;
}

/** A piece of shader text that appears once, after the pieces that it needs. */
export interface Unit {
  readonly name: string;
  readonly needs: readonly Unit[];
  text(dialect: Dialect): string;
}

export function flatten(units: readonly Unit[], into = new Map<string, Unit>()): Map<string, Unit> {
  for (const unit of units) {
    if (!into.has(unit.name)) flatten(unit.needs, into).set(unit.name, unit);
  }
  return into;
}

export function block(head: string, body: readonly string[]): string {
  return body.length === 1 ? `${head} { ${body[0]} }\n` : `${head} {\n  ${body.join('\n  ')}\n}\n`;
}

/** An 8 or 16-bit scalar held in a 32-bit one: sign-extended if it is signed, and as raw bits otherwise. */
export function widened(type: ScalarType, held: (type: NumberType) => Scalar): Scalar {
  const bits = Number(type.slice(1));
  const signed = type[0] === 'i';
  const wide = held(signed ? 'i32' : 'u32');
  return {
    ...wide,
    fromBits: (word) =>
      signed
        ? `(${wide.fromBits(`${word} << ${32 - bits}u`)} >> ${32 - bits}u)`
        : `(${word} & ${2 ** bits - 1}u)`,
  };
}
