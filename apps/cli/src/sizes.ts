import { InvalidArgumentError } from 'commander';

const MAX_SIZE = 2 ** 32 - 1;

function parseSize(text: string): number {
  const power = /^2(?:\^|\*\*)(\d+)$/.exec(text);
  const size = power ? 2 ** Number(power[1]) : /^[1-9][\d.]*(e\d+)?$/i.test(text) ? Number(text) : 0;
  if (Number.isInteger(size) && size >= 1 && size <= MAX_SIZE && !/\.\d{3}$/.test(text)) return size;
  throw new InvalidArgumentError(
    `"${text}" is not a count from 1 to 2^32 - 1. Write counts as in 2^20,1000000,1e7, with no separators between thousands.`,
  );
}

/** Reads the argument of `--sizes`, such as `2^20,1000000`. */
export function parseSizes(text: string): number[] {
  return text.split(',').map((part) => parseSize(part.trim()));
}
