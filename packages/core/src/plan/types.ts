/** How a kernel uses a binding. The caller's buffers and the scratch are always `write`. */
export type Access = 'uniform' | 'read' | 'write';

export interface Kernel {
  /** Names the file in shaders/wgsl and shaders/glsl. */
  readonly name: string;
  readonly constants: Readonly<Record<string, number>>;
  /** Bindings 1 and up. Binding 0 holds the dispatch's parameters. */
  readonly access: readonly Access[];
  readonly usesSubgroups: boolean;
}

/** A byte range, relative to where the named buffer's own range starts. */
export interface Binding {
  /**
   * `state` is a small buffer of the sorter's own. `count` starts at the count's offset rounded down to
   * the alignment.
   */
  readonly buffer: 'keys' | 'values' | 'scratch' | 'state' | 'count';
  readonly offset: number;
  readonly size: number;
}

export type Workgroups = readonly [number, number, number];

export interface Dispatch {
  /** One of `Plan.stages`. A stage has at most one dispatch. */
  readonly stage: string;
  /** An index into `Plan.kernels`. */
  readonly kernel: number;
  readonly bindings: readonly Binding[];
  /** `PARAMETER_WORDS` words. */
  readonly parameters: Uint32Array;
  /** The grid, or the byte offset in `state` of its three words. */
  readonly workgroups: Workgroups | number;
}

/** A count known to the host, or the index of its word in the `count` binding. */
export type Count = number | { readonly word: number };

export interface Plan {
  readonly scratchSize: number;
  readonly stateSize: number;
  readonly kernels: readonly Kernel[];
  /** Every stage that any count can need, in running order. */
  readonly stages: readonly string[];
  /** Each dispatch must see all that the earlier ones wrote. */
  dispatches(count: Count): Dispatch[];
}
