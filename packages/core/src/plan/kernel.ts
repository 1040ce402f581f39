export type Constants = Readonly<Record<string, number>>;

/** An operation's shaders, which the build generates from its folders in shaders/wgsl and shaders/glsl. */
export interface Shaders {
  readonly folder: string;
  /** Names the code of both languages, with all that it includes. */
  readonly hash: string;
  /** For each kernel, the texts of its file and of all that it includes. */
  readonly wgsl: Readonly<Record<string, readonly string[]>>;
}

/** What WGSL sees in an array; by default, words. A `key` is the `StoredKey` of lib/stored, and a `unit` the kernel's own `Unit`. */
export type Element = 'atomic' | 'key' | 'unit' | 'vec4';

export interface BindingDeclaration {
  /** A `uniform` is a state, read so that WGSL accepts barriers after a branch on it. */
  readonly access: 'read' | 'write' | 'uniform';
  readonly element?: Element;
  /** Of a uniform. */
  readonly words?: number;
  /** The array may pass 2 GiB. GLSL then gets its address, for the functions of lib/arrays. */
  readonly long?: boolean;
  /** Bound only where all these constants are 1. */
  readonly when?: readonly string[];
}

export type Bindings = Readonly<Record<string, BindingDeclaration>>;

/**
 * All that a kernel and its planners share. The headers of both languages are generated from it, and from
 * the `constants.ts` beside it.
 */
export interface KernelDeclaration<
  Constant extends string = string,
  Parameter extends string = string,
  Bound extends Bindings = Bindings,
> {
  readonly shaders: Shaders;
  /** The file in the shaders' folder. */
  readonly name: string;
  /**
   * Compiled into a pipeline. Every kernel also has `WORKGROUP_SIZE`, and gets `GRID_SIDE` and `HUGE` from the
   * builder. With `SUBGROUPS` at 1, it uses the subgroup library.
   */
  readonly constants: readonly Constant[];
  /** Words that each dispatch passes, as `parameters.<name>`. */
  readonly parameters: readonly Parameter[];
  readonly bindings: Bound;
  /** The workgroup arrays whose length is a constant. */
  readonly memory?: Readonly<
    Record<string, { readonly length: Constant; readonly element?: 'atomic' | 'vec4' }>
  >;
  /** A bound on the workgroup memory that the shader declares itself. */
  readonly otherWords?: number;
}

/** A declaration with its constants: one pipeline. */
export interface Kernel {
  readonly name: string;
  readonly declaration: KernelDeclaration;
  readonly constants: Constants;
  readonly usesSubgroups: boolean;
}

/** Keeps the names in the type, so that a dispatch that leaves one out does not compile. */
export function declareKernel<
  const Constant extends string,
  const Parameter extends string,
  const Bound extends Bindings,
>(declaration: KernelDeclaration<Constant, Parameter, Bound>): KernelDeclaration<Constant, Parameter, Bound> {
  return declaration;
}

/** Equal for kernels that are one pipeline. */
export function kernelKey({ declaration, constants }: Kernel): string {
  return `${declaration.shaders.folder}/${declaration.name} ${Object.values(constants)}`;
}

/** The bindings that a kernel has with these constants, in order. */
export function bindingsOf(
  { bindings }: KernelDeclaration,
  constants: Constants,
): [name: string, binding: BindingDeclaration][] {
  return Object.entries(bindings).filter(([, { when = [] }]) => when.every((name) => constants[name]));
}

/** The subgroup library keeps a few words of its own. */
const SUBGROUP_WORDS = 4;

export function workgroupBytes(
  { memory = {}, otherWords = 0 }: KernelDeclaration,
  constants: Constants,
): number {
  let words = otherWords + (constants.SUBGROUPS ? SUBGROUP_WORDS : 0);
  for (const { length, element } of Object.values(memory)) {
    words += constants[length] * (element === 'vec4' ? 4 : 1);
  }
  return 4 * words;
}
