/** What one invocation reads: eight words of raw data, then these. */
export const FIELD = {
  integer: 8,
  /** A float whose sums are exact in any order. */
  addend: 9,
  float: 10,
  on: 11,
  /** Differs between lanes. */
  pick: 12,
  /** The same in the whole workgroup: a lane, a distance, or bits to flip. */
  argument: 13,
  key: 14,
  keyBits: 15,
} as const;

export const INPUT_WORDS = 16;

interface Scenario {
  /** The sparse ones put the first active lane in each word of a 128-lane mask. */
  on(index: number, random: number): boolean;
  readonly argument: number;
  readonly keyBits: number;
  /** With one sign throughout, a wrong identity shows in every minimum or maximum. */
  readonly sign?: 0 | 1;
}

/** Each runs as one workgroup. */
export const SCENARIOS: readonly Scenario[] = [
  { on: (_, random) => random % 2 === 0, argument: 1, keyBits: 32 },
  { on: () => true, argument: 0, keyBits: 0, sign: 0 },
  { on: () => false, argument: 3, keyBits: 1, sign: 1 },
  { on: (index) => index === 127 || index === 198 || index === 250, argument: 21, keyBits: 5 },
  { on: (index) => index === 41 || index === 90 || index === 228, argument: 101, keyBits: 13 },
  { on: (index) => index !== 127 && index !== 130, argument: 0xffffffff, keyBits: 31 },
];

/** Quiet and signalling NaNs with payloads, subnormals, -0 and extremes, for f16, f32 and the top of an f64. */
const AWKWARD_WORDS = [
  0x7fc12345, 0xff812345, 0x7ff81234, 0xfff01234, 0x7e557d55, 0xfd01fe01, 0x00000001, 0x80000000, 0x80008000,
  0x7f7f7f7f, 0x80808080, 0xffffffff, 0,
];

export function floatBits(value: number): number {
  return new Uint32Array(Float32Array.of(value).buffer)[0];
}

/** The same words on every run, so that a bug report can be reproduced. */
export function probeInput(workgroupSize: number): Uint32Array<ArrayBuffer> {
  let state = 0x2545f491;
  const random = (): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  const keys = [0, 0xffffffff, random()];
  const input = new Uint32Array(SCENARIOS.length * workgroupSize * INPUT_WORDS);
  SCENARIOS.forEach((scenario, group) => {
    for (let index = 0; index < workgroupSize; index++) {
      const own = input.subarray((group * workgroupSize + index) * INPUT_WORDS);
      for (let word = 0; word < 8; word++) {
        own[word] = random() % 3 ? random() : AWKWARD_WORDS[random() % AWKWARD_WORDS.length];
      }
      const sign = scenario.sign ?? random() % 2;
      own[FIELD.integer] = (sign << 31) | (random() >>> 1);
      own[FIELD.addend] = floatBits(((sign ? -1 : 1) * (1 + (random() % 16383))) / 4);
      own[FIELD.float] = (sign << 31) | ((1 + (random() % 254)) << 23) | (random() >>> 9);
      own[FIELD.on] = Number(scenario.on(index, random()));
      own[FIELD.pick] = random();
      own[FIELD.argument] = scenario.argument;
      // Many keys are equal, and many differ in a single bit.
      own[FIELD.key] = keys[random() % keys.length] ^ (random() % 2 ? 1 << (random() % 32) : 0);
      own[FIELD.keyBits] = scenario.keyBits;
    }
  });
  return input;
}
