/** What the planner needs to know of a device. Sizes are in bytes. */
export interface Limits {
  readonly workgroupSize: number;
  readonly workgroupMemory: number;
  readonly workgroupsPerDimension: number;
  readonly bindingSize: number;
  readonly bufferSize: number;
  /** Of buffer offsets: a power of two, at least 16. */
  readonly alignment: number;
  /** Up to this many workgroups, starting idle ones costs less than an indirect dispatch. Default 1,024. */
  readonly directWorkgroups?: number;
  /** Kernels pay for a check of each index, as in WGSL. That moves what is fastest. */
  readonly boundsChecked?: boolean;
  /** The widths that a pipeline can get. Absent with no usable subgroup operations. */
  readonly subgroups?: { readonly min: number; readonly max: number };
}

/** Names a device. A field that the platform hides is empty. */
export interface DeviceIdentity {
  readonly backend: 'webgpu' | 'vulkan';
  readonly vendor: string;
  readonly architecture: string;
  readonly device: string;
  readonly driver: string;
}

export interface DeviceInfo {
  readonly identity: DeviceIdentity;
  readonly limits: Limits;
  /** False for a software driver. */
  readonly hardware: boolean;
  readonly timestamps: boolean;
}

export function withoutSubgroups(limits: Limits): Limits {
  return { ...limits, subgroups: undefined };
}
