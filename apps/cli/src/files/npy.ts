import type { KeyArray, Order } from '@vrdx/core';
import { KEY_ARRAYS } from '@vrdx/core/internal';
import { UsageError } from '../exit.js';
import { formatCount } from '../output.js';
import { encodeBinary, readItems } from './binary.js';
import { badFile, type Input, quote } from './input.js';
import { allocate } from './memory.js';
import { type NpyType, npyTypeOf } from './npy-types.js';
import { checkTop, sortRows, transposed } from './rows.js';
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

function parseDictionary(
  input: Input,
  dictionary: string,
): { descr: string; type: NpyType; shape: number[]; fortran: boolean } {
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
  if (lengths.length === 0) throw refuse('the shape "()" has no axis to sort along. Save array.ravel().');
  const fortran = /['"]fortran_order['"]\s*:\s*True/.test(dictionary);
  return { descr: descr[1], type, shape: lengths, fortran };
}

/** By default the last, or the one along which a vector such as (n, 1) runs. */
function axisOf(shape: number[], asked?: number): number {
  const long = shape.flatMap((length, axis) => (length === 1 ? [] : axis));
  if (asked === undefined) return long.length === 1 ? long[0] : shape.length - 1;
  if (asked >= -shape.length && asked < shape.length) return (asked + shape.length) % shape.length;
  const choices = `${-shape.length} to ${shape.length - 1}`;
  throw new UsageError(`--axis is ${asked}, and the shape is ${tupleOf(shape)}. Use ${choices}.`);
}

const tupleOf = (shape: number[]): string => `(${shape.length === 1 ? `${shape[0]},` : shape.join(', ')})`;
const product = (lengths: number[]): number => lengths.reduce((all, length) => all * length, 1);

function headerOf(descr: string, fortran: boolean, shape: number[]): Buffer {
  const dictionary = `{'descr': '${descr}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': ${tupleOf(shape)}, }`;
  const textStart = VERSION_END + 2;
  const size = Math.ceil((textStart + dictionary.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const header = Buffer.alloc(size, ' ');
  header.set([...MAGIC, 1, 0]);
  header.writeUInt16LE(size - textStart, VERSION_END);
  header.write(dictionary, textStart);
  header.write('\n', size - 1);
  return header;
}

export async function readNpy(input: Input, options: ReadOptions): Promise<KeyFile> {
  const { type: askedType, argsort, top } = options;
  const { dictionary, start } = readDictionary(input);
  const { descr, type, shape, fortran } = parseDictionary(input, dictionary);
  const { Type, keyType, convert } = type;
  const bigEndian = descr.startsWith('>');
  const count = product(shape);
  const axis = axisOf(shape, options.axis);
  const length = shape[axis];
  checkTop(options, length, `axis ${axis} of ${input.name}`);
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
      // Neighbours along the axis are this many items apart.
      const apart = product(fortran ? shape.slice(0, axis) : shape.slice(axis + 1));
      const rows = transposed(input, toKeys(order), length, apart);
      const sorted = await sortRows(
        sorter,
        rows,
        { order, rowLength: count > length ? length : undefined },
        options,
      );
      const result = transposed(input, sorted, apart, top ?? length);
      const converts = convert && !argsort;
      const written = converts ? items.subarray(0, result.length) : result;
      if (converts) convert.toItems(result, written, order);
      const header =
        argsort || top !== undefined
          ? headerOf(argsort ? '<u4' : descr, fortran, shape.with(axis, top ?? length))
          : input.head.subarray(0, start);
      return function* (onProgress) {
        yield header;
        yield* encodeBinary(written, onProgress, bigEndian && !argsort);
      };
    },
  };
}
