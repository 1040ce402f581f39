import type { KeyArray, Order } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import { formatCount } from '../output.js';
import { encodeBinary, readItems } from './binary.js';
import { badFile, type Input, quote } from './input.js';
import { allocate } from './memory.js';
import { type NpyType, npyTypeOf } from './npy-types.js';
import type { KeyFile, ReadOptions } from './types.js';

const MAGIC = Buffer.from('\x93NUMPY', 'latin1');
const VERSION_END = MAGIC.length + 2;
/** All that version 1 can hold. Only record types, which cannot be sorted, need more. */
const MAX_HEADER_BYTES = 0xffff;
const HEADER_ALIGNMENT = 64;

export function hasNpyMagic(input: Input): boolean {
  return input.head.subarray(0, MAGIC.length).equals(MAGIC);
}

/** The Python dictionary that describes the array, and the byte at which the keys start. */
function readDictionary(input: Input): { dictionary: string; start: number } {
  const { head } = input;
  const need = (bytes: number): void => {
    if (head.length >= bytes) return;
    throw badFile(input, 'the file is truncated inside its .npy header.', `byte ${head.length}`);
  };
  if (!head.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, head.length))) {
    const problem = 'it does not start as a .npy file does. Save it with numpy.save, or give --format.';
    throw badFile(input, problem, 'byte 0');
  }
  need(VERSION_END);
  const [major, minor] = head.subarray(MAGIC.length);
  if (major < 1 || major > 3 || minor !== 0) {
    const problem = `.npy version ${major}.${minor} is not supported. Use version 1.0, 2.0 or 3.0.`;
    throw badFile(input, problem, `byte ${MAGIC.length}`);
  }
  const lengthBytes = major === 1 ? 2 : 4;
  need(VERSION_END + lengthBytes);
  const length = head.readUIntLE(VERSION_END, lengthBytes);
  if (length > MAX_HEADER_BYTES) {
    const problem = `a header of ${formatCount(length)} bytes is too long for an array of numbers.`;
    throw badFile(input, problem, `byte ${VERSION_END}`);
  }
  const start = VERSION_END + lengthBytes + length;
  need(start);
  return { dictionary: head.toString(major === 3 ? 'utf8' : 'latin1', start - length, start).trim(), start };
}

/** `fortran_order` is ignored, since it makes no difference to a vector. */
function parseDictionary(
  input: Input,
  dictionary: string,
): { descr: string; type: NpyType; shape: number[] } {
  const refuse = (problem: string): Error => badFile(input, problem, 'header');
  const descr = /['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|\[)/.exec(dictionary);
  const shape = /['"]shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(dictionary)?.[1];
  // NumPy on Python 2 wrote lengths as `10L`.
  const lengths = shape?.match(/\d+/g)?.map(Number) ?? [];
  if (!descr || shape === undefined) throw refuse(`${quote(dictionary)} gives no valid type and shape.`);

  const type = npyTypeOf(descr[1] ?? '');
  if (!type) {
    const found = descr[1] === undefined ? 'a record type' : `the type ${quote(descr[1])}`;
    throw refuse(
      `${found} is not supported. Convert it with astype to an integer, float, boolean or time of at most 64 bits.`,
    );
  }
  if (lengths.length === 0 || (lengths.filter((length) => length !== 1).length > 1 && !lengths.includes(0))) {
    throw refuse(`the shape ${quote(`(${shape})`)} is not that of a vector. Save array.ravel().`);
  }
  return { descr: descr[1], type, shape: lengths };
}

function indicesHeader(shape: number[]): Buffer {
  const lengths = shape.length === 1 ? `${shape[0]},` : shape.join(', ');
  const dictionary = `{'descr': '<u4', 'fortran_order': False, 'shape': (${lengths}), }`;
  const textStart = VERSION_END + 2;
  const size = Math.ceil((textStart + dictionary.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const header = Buffer.alloc(size, ' ');
  header.set([...MAGIC, 1, 0]);
  header.writeUInt16LE(size - textStart, VERSION_END);
  header.write(dictionary, textStart);
  header.write('\n', size - 1);
  return header;
}

export async function readNpy(input: Input, { type: askedType, argsort }: ReadOptions): Promise<KeyFile> {
  const { dictionary, start } = readDictionary(input);
  const { descr, type, shape } = parseDictionary(input, dictionary);
  const { Type, keyType, convert } = type;
  const bigEndian = descr.startsWith('>');
  const count = shape.reduce((product, length) => product * length);
  const name = convert ? quote(descr) : keyType;
  if (askedType && askedType !== name) {
    throw badFile(input, `it holds ${name} keys, but --type is ${askedType}. Leave out --type.`, 'header');
  }
  const expected = count * Type.BYTES_PER_ELEMENT;
  const items = await readItems(input, {
    Type,
    start,
    bigEndian,
    checkLength(bytes) {
      if (bytes === expected) return;
      const sizes = `${formatCount(count)} ${name} keys take ${formatCount(expected)} bytes, and ${formatCount(bytes)} follow the header`;
      const problem =
        bytes < expected
          ? `the file is truncated: ${sizes}.`
          : `there is more data after the array: ${sizes}. Save one array to a file.`;
      throw badFile(input, problem, `byte ${start + Math.min(bytes, expected)}`);
    },
  });
  const toKeys = (order: Order): KeyArray => {
    const Keys = KEY_ARRAYS[keyType];
    const keys = items instanceof Keys ? items : allocate<KeyArray>(input, Keys, count);
    convert?.toKeys(items, keys, order);
    return keys;
  };
  return {
    keyType,
    count,
    header: [],
    notices: [],
    keys: toKeys,
    async sort(sorter, order) {
      const keys = toKeys(order);
      if (argsort) {
        const indices = await sorter.argsort(keys, { order });
        return function* (onProgress) {
          yield indicesHeader(shape);
          yield* encodeBinary(indices, onProgress);
        };
      }
      await sorter.sort(keys, { order });
      convert?.toItems(keys, items, order);
      return function* (onProgress) {
        yield input.head.subarray(0, start);
        yield* encodeBinary(items, onProgress, bigEndian);
      };
    },
  };
}
