// three.js's loaders decode the splats. They take whole files, so here each format says first how many splats it has,
// and is then cut into small files: that bounds the memory, and shows progress.
import { type BufferGeometry, setConsoleFunction } from 'three';
import { GaussianSplatPLYLoader } from 'three/addons/loaders/GaussianSplatPLYLoader.js';
import { SPLATLoader } from 'three/addons/loaders/SPLATLoader.js';
import { SPZLoader } from 'three/addons/loaders/SPZLoader.js';

// It would log each batch that has a NaN.
setConsoleFunction(() => {});

export interface Source {
  readonly count: number;
  /** Scenes are trained with y down, and only .spz turns them upright. */
  readonly upright: boolean;
  batches(): AsyncGenerator<BufferGeometry>;
}

const BATCH = 2 ** 15;
const LONGEST_HEADER = 2 ** 20;
const CUT_SHORT = 'It is cut short, or damaged.';

/** Rows of one size, from byte `start` on. */
async function* rowsOf(file: Blob, start: number, count: number, rowBytes: number) {
  if (start + count * rowBytes > file.size) throw new Error(CUT_SHORT);
  for (let first = 0; first < count; first += BATCH) {
    yield file.slice(start + first * rowBytes, start + Math.min(count, first + BATCH) * rowBytes);
  }
}

async function openSplat(file: Blob): Promise<Source> {
  const count = Math.ceil(file.size / 32);
  return {
    count,
    upright: false,
    async *batches() {
      for await (const rows of rowsOf(file, 0, count, 32)) {
        yield new SPLATLoader().parse(await rows.arrayBuffer());
      }
    },
  };
}

const PLY_TYPES = {
  1: /^u?(char|int8)$/,
  2: /^u?(short|int16)$/,
  4: /^(u?int|float)(32)?$/,
  8: /^(double|float64)$/,
};
const PLY_NAMES = 'x y z opacity f_dc_0 f_dc_1 f_dc_2 scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3'.split(
  ' ',
);

function bytesOf(type: string): number {
  const [bytes] = Object.entries(PLY_TYPES).find(([, names]) => names.test(type)) ?? [];
  if (!bytes) throw new Error(`Its splats have a property of the type ${type}, which is no number.`);
  return Number(bytes);
}

async function readPlyHeader(file: Blob) {
  const start = new TextDecoder('latin1').decode(await file.slice(0, LONGEST_HEADER).arrayBuffer());
  const [header] = /^ply\r?\n.*?\nend_header\r?\n/s.exec(start) ?? [];
  const format = header?.match(/^format +(ascii|binary_(?:little|big)_endian) /m)?.[1];
  if (!header || !format) throw new Error('It has no PLY header, or a damaged one.');
  const [, first = ''] = header.split(/^element +/m);
  if (first.startsWith('chunk ')) throw new Error('It is a compressed PLY. Export it as a plain one.');
  const count = Number(/^vertex +(\d+)\s/.exec(first)?.[1]);
  const properties = [...first.matchAll(/^property +(\S+) +(\S+)/gm)].map(([, type, name]) => ({
    type,
    name,
  }));
  if (Number.isNaN(count)) throw new Error('It does not start with a list of vertices.');
  const missing = PLY_NAMES.find((wanted) => !properties.some(({ name }) => name === wanted));
  if (missing) throw new Error(`Its vertices have no ${missing}, so they are not Gaussian splats.`);
  return { length: header.length, format, count, properties };
}

/** The lines of an ASCII file from byte `start` on, a few megabytes at a time. */
async function* linesOf(file: Blob, start: number) {
  let rest = '';
  for (let at = start; at < file.size; at += 128 * BATCH) {
    const lines = (rest + (await file.slice(at, at + 128 * BATCH).text())).split('\n');
    rest = at + 128 * BATCH < file.size ? (lines.pop() as string) : '';
    yield lines.filter((line) => line.trim());
  }
}

async function openPly(file: Blob): Promise<Source> {
  const { length, format, count, properties } = await readPlyHeader(file);
  const rowBytes = properties.reduce((sum, { type }) => sum + bytesOf(type), 0);
  // Under one name, the properties that are not drawn cost the loader little.
  const declared = properties.map(
    ({ type, name }) => `property ${type} ${PLY_NAMES.includes(name) ? name : 'unused'}\n`,
  );
  const parse = async (rows: number, body: Blob | string) => {
    const header = `ply\nformat ${format} 1.0\nelement vertex ${rows}\n${declared.join('')}end_header\n`;
    return new GaussianSplatPLYLoader().parse(await new Blob([header, body]).arrayBuffer());
  };
  async function* binary() {
    for await (const rows of rowsOf(file, length, count, rowBytes)) yield parse(rows.size / rowBytes, rows);
  }
  async function* ascii() {
    let left = count;
    for await (const lines of linesOf(file, length)) {
      const rows = lines.slice(0, left);
      if (rows.some((row) => row.trim().split(/\s+/).length !== properties.length)) break;
      left -= rows.length;
      if (rows.length) yield parse(rows.length, rows.join('\n'));
    }
    if (left) throw new Error(CUT_SHORT);
  }
  return { count, upright: false, batches: format === 'ascii' ? ascii : binary };
}

/** Before version 4, the header is compressed too. */
async function readSpzHeader(file: Blob): Promise<DataView> {
  const start = new DataView(await file.slice(0, 12).arrayBuffer());
  if (start.getUint16(0) !== 0x1f8b) return start;
  const reader = file.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const { value = new Uint8Array() } = await reader.read();
  reader.cancel().catch(() => {});
  return new DataView(value.buffer, value.byteOffset, value.byteLength);
}

async function openSpz(file: Blob): Promise<Source> {
  const header = await readSpzHeader(file).catch(() => undefined);
  if (!header || header.byteLength < 12 || header.getUint32(0, true) !== 0x5053474e) {
    throw new Error('It has no SPZ header, or a damaged one.');
  }
  return {
    count: header.getUint32(8, true),
    upright: true,
    async *batches() {
      const bytes = await file.arrayBuffer();
      try {
        yield (await new SPZLoader().parse(bytes)) as BufferGeometry;
      } catch (error) {
        throw new Error(`It cannot be decoded: ${(error as Error).message.replace(/^THREE\.\w+: /, '')}`);
      }
    },
  };
}

/** Reads no more than the header. */
export async function openSource(file: File): Promise<Source> {
  if (/\.ply$/i.test(file.name)) return openPly(file);
  if (/\.splat$/i.test(file.name)) return openSplat(file);
  if (/\.spz$/i.test(file.name)) return openSpz(file);
  throw new Error('Its name does not end in .ply, .splat or .spz.');
}
