import type { KeyType } from '@vrdx/core';
import { keyBytes } from '@vrdx/core/internal';
import { formatCount } from '../output.js';
import { encodeBinary, readKeys } from './binary.js';
import { badFile, type Input, quote } from './input.js';
import type { KeyFile } from './types.js';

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

/** `fortran_order` is ignored, since it makes no difference in one dimension. */
function parseDictionary(
  input: Input,
  dictionary: string,
): { keyType: KeyType; bigEndian: boolean; count: number } {
  const refuse = (problem: string): Error => badFile(input, problem, 'header');
  const descr = /['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|\[)/.exec(dictionary);
  const shape = /['"]shape['"]\s*:\s*\(([\d\s,L]*)\)/.exec(dictionary)?.[1];
  // NumPy on Python 2 wrote lengths as `10L`.
  const lengths = shape?.match(/\d+/g) ?? [];
  if (!descr || shape === undefined) throw refuse(`${quote(dictionary)} gives no valid type and shape.`);

  const type = /^([<>=|]?)([uif])([48])$/.exec(descr[1] ?? '');
  if (!type) {
    const found = descr[1] === undefined ? 'a record type' : `the type ${quote(descr[1])}`;
    throw refuse(
      `${found} is not supported. Convert it with astype to uint32, int32, float32, uint64, int64 or float64.`,
    );
  }
  if (lengths.length !== 1) {
    throw refuse(
      `the shape ${quote(`(${shape})`)} has ${lengths.length} dimensions, and only one is supported. Save array.ravel().`,
    );
  }
  const keyType = `${type[2]}${Number(type[3]) * 8}` as KeyType;
  return { keyType, bigEndian: type[1] === '>', count: Number(lengths[0]) };
}

function indicesHeader(count: number): Buffer {
  const dictionary = `{'descr': '<u4', 'fortran_order': False, 'shape': (${count},), }`;
  const textStart = VERSION_END + 2;
  const size = Math.ceil((textStart + dictionary.length + 1) / HEADER_ALIGNMENT) * HEADER_ALIGNMENT;
  const header = Buffer.alloc(size, ' ');
  header.set([...MAGIC, 1, 0]);
  header.writeUInt16LE(size - textStart, VERSION_END);
  header.write(dictionary, textStart);
  header.write('\n', size - 1);
  return header;
}

export async function readNpy(input: Input, askedType?: KeyType): Promise<KeyFile> {
  const { dictionary, start } = readDictionary(input);
  const { keyType, bigEndian, count } = parseDictionary(input, dictionary);
  if (askedType && askedType !== keyType) {
    throw badFile(input, `it holds ${keyType} keys, but --type is ${askedType}. Leave out --type.`, 'header');
  }
  const expected = count * keyBytes(keyType);
  const keys = await readKeys(input, {
    keyType,
    start,
    bigEndian,
    checkLength(bytes) {
      if (bytes === expected) return;
      const sizes = `${formatCount(count)} ${keyType} keys take ${formatCount(expected)} bytes, and ${formatCount(bytes)} follow the header`;
      const problem =
        bytes < expected
          ? `the file is truncated: ${sizes}.`
          : `there is more data after the array: ${sizes}. Save one array to a file.`;
      throw badFile(input, problem, `byte ${start + Math.min(bytes, expected)}`);
    },
  });
  return {
    keyType,
    keys,
    header: [],
    *encodeKeys(onProgress) {
      yield input.head.subarray(0, start);
      yield* encodeBinary(keys, onProgress, bigEndian);
    },
    *encodeIndices(indices, onProgress) {
      yield indicesHeader(indices.length);
      yield* encodeBinary(indices, onProgress);
    },
  };
}
