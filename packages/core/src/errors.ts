export type VrdxErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_OPTION'
  | 'INVALID_TUNING'
  | 'INVALID_PROFILE'
  | 'INVALID_FILE'
  | 'COUNT_TOO_LARGE'
  | 'BUFFER_TOO_SMALL'
  | 'MISALIGNED_OFFSET'
  | 'MISSING_USAGE'
  | 'OVERLAPPING_BUFFERS'
  | 'LENGTH_MISMATCH'
  | 'DESTROYED'
  | 'NO_DEVICE'
  | 'UNSUPPORTED'
  | 'OUT_OF_MEMORY'
  | 'DEVICE_LOST'
  | 'DRIVER_FAULT';

/** Every error that vrdx raises. `code` is stable; the message names the cause and the remedy. */
export class VrdxError extends Error {
  override readonly name = 'VrdxError';
  readonly code: VrdxErrorCode;

  constructor(code: VrdxErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
