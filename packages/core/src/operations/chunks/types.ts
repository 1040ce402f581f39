import type { BufferAt } from '../../operation.js';

export interface TotalOptions<Buffer> {
  /** Receives the total: a u32 at any multiple of 4. */
  readonly total?: BufferAt<Buffer>;
  /** Receives the three u32 of an indirect dispatch, in workgroups of this size, that covers the total. */
  readonly dispatch?: {
    readonly buffer: Buffer;
    readonly offset?: number;
    readonly size?: number;
    readonly workgroupSize: number;
  };
}
