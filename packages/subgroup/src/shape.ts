/** The sizes that shader text depends on, already checked. */
export interface Shape {
  readonly workgroupSize: number;
  /** The widest subgroup that the driver can give. Ignored when emulating. */
  readonly maxSize: number;
  readonly emulatedSize?: number;
}
