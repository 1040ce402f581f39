import type { KeyArray } from '@vrdx/core';
import type { OnProgress } from '../types.js';
import { type Decimal, formatFloat, formatFloat32 } from './numbers.js';

const LINES_PER_CHUNK = 2 ** 14;

function formatLines(keys: KeyArray): string {
  if (keys instanceof Float64Array) return Array.from(keys, formatFloat).join('\n');
  if (keys instanceof Float32Array) return Array.from(keys, formatFloat32).join('\n');
  return keys.join('\n');
}

export function* encodeText(keys: KeyArray, onProgress: OnProgress, decimal?: Decimal): Iterable<string> {
  for (let start = 0; start < keys.length; start += LINES_PER_CHUNK) {
    const part = keys.subarray(start, start + LINES_PER_CHUNK);
    const lines = `${formatLines(part)}\n`;
    onProgress((start + part.length) / keys.length);
    yield decimal === 'comma' ? lines.replaceAll('.', ',') : lines;
  }
}
