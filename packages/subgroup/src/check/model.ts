// What each operation means, in plain JavaScript that shares nothing with the shader text.
import {
  type Combiner,
  type Fold,
  type Move,
  type NumberType,
  partsOf,
  type SubgroupType,
} from '../catalog.js';
import { FIELD, floatBits } from './inputs.js';

/** The input words of invocations, in the order in which the driver placed them. */
export interface Subgroup {
  readonly lanes: readonly Uint32Array[];
  readonly id: number;
  readonly workgroup: readonly Uint32Array[];
  readonly maxSize: number;
}

/** The result words of each lane. */
export type Model = (subgroup: Subgroup) => (lane: number) => readonly number[];

const isOn = (input: Uint32Array): boolean => input[FIELD.on] !== 0;

function maskOf(members: readonly number[]): number[] {
  const mask = [0, 0, 0, 0];
  for (const lane of members) mask[lane >> 5] += 2 ** (lane & 31);
  return mask;
}

function lanesWhere(lanes: Subgroup['lanes'], test: (input: Uint32Array) => boolean): number[] {
  return [...lanes.keys()].filter((lane) => test(lanes[lane]));
}

export const identity: Model =
  ({ lanes, id, workgroup, maxSize }) =>
  (lane) => [workgroup.length / lanes.length, id * lanes.length + lane, maxSize];

export const barrier: Model =
  ({ lanes }) =>
  (lane) => [lanes[(lane + 1) % lanes.length][0]];

export const all: Model =
  ({ lanes }) =>
  () => [Number(lanes.every(isOn))];

export const any: Model =
  ({ lanes }) =>
  () => [Number(lanes.some(isOn))];

export const ballot: Model = ({ lanes }) => {
  const members = lanesWhere(lanes, isOn);
  return (lane) => [
    ...maskOf(members),
    members.length,
    members.filter((member) => member < lane).length,
    members[0] ?? lanes.length,
    Number(isOn(lanes[lane])),
  ];
};

export function match(fixedBits: number | undefined, predicated: boolean): Model {
  return ({ lanes }) => {
    const modulus = 2 ** (fixedBits ?? lanes[0][FIELD.keyBits]);
    const keyOf = (input: Uint32Array): number => input[FIELD.key] % modulus;
    return (lane) => {
      const key = keyOf(lanes[lane]);
      const peers = lanesWhere(lanes, (input) => keyOf(input) === key && (!predicated || isOn(input)));
      const rank = peers.filter((peer) => peer < lane).length;
      return [...maskOf(peers), rank, peers.length, peers[0] ?? lanes.length, peers.at(-1) ?? lanes.length];
    };
  };
}

interface Numbers {
  readonly least: number;
  readonly most: number;
  read(word: number): number;
  write(value: number): number;
}

const NUMBERS: Readonly<Record<NumberType, Numbers>> = {
  i32: { least: -(2 ** 31), most: 2 ** 31 - 1, read: (word) => word | 0, write: (value) => value >>> 0 },
  u32: { least: 0, most: 2 ** 32 - 1, read: (word) => word, write: (value) => value >>> 0 },
  f32: {
    least: -Infinity,
    most: Infinity,
    read: (word) => new Float32Array(Uint32Array.of(word).buffer)[0],
    write: floatBits,
  },
};

export function fold(kind: Fold, combiner: Combiner, type: NumberType, field: number, whole: boolean): Model {
  const { least, most, read, write } = NUMBERS[type];
  const combine = combiner === 'add' ? (a: number, b: number) => a + b : Math[combiner];
  // Kept for the workgroup's later subgroups, which would otherwise make this quadratic.
  let known: { members: Subgroup['lanes']; prefixes: number[] } | undefined;
  return ({ lanes, id, workgroup }) => {
    const members = whole ? workgroup : lanes;
    if (known?.members !== members) {
      const running = [{ add: 0, min: most, max: least }[combiner]];
      for (const input of members) running.push(combine(running[running.length - 1], read(input[field])));
      known = { members, prefixes: running.map(write) };
    }
    const { prefixes } = known;
    return (lane) => {
      const place = whole ? id * lanes.length + lane : lane;
      return [prefixes[{ reduce: members.length, inclusive_scan: place + 1, exclusive_scan: place }[kind]]];
    };
  };
}

/** A component takes one input word, or two. A narrow one comes back extended to a word. */
export function move(kind: Move, type: SubgroupType): Model {
  const { scalar, bits, length } = partsOf(type);
  const spare = Math.max(32 - bits, 0);
  const extend = (word: number): number =>
    scalar[0] === 'i' ? ((word << spare) >> spare) >>> 0 : (word << spare) >>> spare;
  return ({ lanes }) => {
    const argument = lanes[0][FIELD.argument];
    const first = lanes.findIndex(isOn);
    const sourceOf = {
      broadcast: () => argument,
      broadcast_first: () => first,
      shuffle: (lane: number) => lanes[lane][FIELD.pick] % lanes.length,
      shuffle_xor: (lane: number) => (lane ^ argument) >>> 0,
      shuffle_up: (lane: number) => lane - argument,
      shuffle_down: (lane: number) => lane + argument,
    }[kind];
    return (lane) => {
      const from = sourceOf(lane);
      const source = lanes[from >= 0 && from < lanes.length ? from : lane];
      const words: number[] = [];
      for (let i = 0; i < length * Math.ceil(bits / 32); i++) words.push(extend(source[i]));
      return words;
    };
  };
}

/** The first word of each buffer in the array. */
export const ARRAY_WORDS = [0x99999999, 0xaaaaaaaa, 0xbbbbbbbb, 0xcccccccc];

export const bufferArray: Model =
  ({ lanes }) =>
  (lane) => [ARRAY_WORDS[lanes[lane][FIELD.pick] % ARRAY_WORDS.length]];
