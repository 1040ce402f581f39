// Turns words into the lines of text that c/src/unpack.c reads.

/** A digit holds five bits of a number, lowest first, and a sixth that says whether more follow. */
const DIGITS = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** C99 promises string literals of 4,095 characters. */
const LINE = 4000;
const SHORTEST_MATCH = 4;
const CANDIDATES = 48;

/** @param {number} number */
function digitsOf(number) {
  let text = '';
  for (; number >= 32; number >>>= 5) text += DIGITS[32 + (number & 31)];
  return text + DIGITS[number];
}

/**
 * LZ77: the number of words, then in turn a run of literals, and the length and distance of a repeat.
 *
 * @param {number[]} words
 */
function squeeze(words) {
  const numbers = [words.length];
  const latest = new Int32Array(1 << 20).fill(-1);
  const earlier = new Int32Array(words.length);
  let literals = 0;
  for (let at = 0; at < words.length; at++) {
    let hash = 0;
    for (let i = 0; i < SHORTEST_MATCH; i++) hash = Math.imul(hash + (words[at + i] ?? 0), 0x9e3779b1);
    earlier[at] = latest[hash >>> 12];
    latest[hash >>> 12] = at;
    if (at < literals) continue;
    let [longest, distance] = [0, 0];
    for (let from = earlier[at], tried = 0; from >= 0 && tried < CANDIDATES; from = earlier[from], tried++) {
      let length = 0;
      while (at + length < words.length && words[from + length] === words[at + length]) length++;
      if (length > longest) [longest, distance] = [length, at - from];
    }
    if (longest < SHORTEST_MATCH) continue;
    numbers.push(at - literals, ...words.slice(literals, at), longest, distance);
    literals = at + longest;
  }
  return [...numbers, words.length - literals, ...words.slice(literals), 0, 0];
}

/**
 * @param {string} name
 * @param {number[]} words
 */
export function packedArray(name, words) {
  const text = squeeze(words).map(digitsOf).join('');
  const lines = text.match(new RegExp(`.{1,${LINE}}`, 'g')) ?? [];
  return `static const char* const ${name}[] = {\n${lines.map((line) => `"${line}",\n`).join('')}};\n`;
}

/**
 * Replaces each operand of a SPIR-V module with its difference from that of the last instruction of its kind.
 * Code that modules share then repeats, although they number their ids differently.
 *
 * @param {Uint32Array} module
 */
export function differences(module) {
  const words = [...module];
  const last = new Uint32Array(2048);
  for (let at = 5; at < module.length; at += module[at] >>> 16) {
    const [length, opcode] = [module[at] >>> 16, module[at] & 0xffff];
    words[at] = length * 8192 + opcode;
    for (let i = 1; i < length; i++) {
      const place = (4 * opcode + Math.min(i - 1, 3)) % last.length;
      const difference = (module[at + i] - last[place]) | 0;
      words[at + i] = ((difference << 1) ^ (difference >> 31)) >>> 0;
      last[place] = module[at + i];
    }
  }
  return words;
}
