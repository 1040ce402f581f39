import { type Move, partsOf, type SubgroupType } from '../catalog.js';
import type { Dialect, Unit } from '../dialect.js';
import { BALLOT } from './lanes.js';

const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, i) => make(i));

/** Splits a value into words, shuffles each, and joins them. Narrow components share a word. */
function shuffleText(d: Dialect, type: SubgroupType, declared: boolean): string {
  const { scalar, bits, length } = partsOf(type);
  const { name, vector, toBits, fromBits } = d.scalar(scalar, declared);
  const alias = d.alias(`sg_${type}`, length > 1 ? vector(length) : name);
  if (type === 'u32') return alias;

  const components = times(length, (i) => toBits(length > 1 ? `value[${i}]` : 'value'));
  const perWord = 32 / bits;
  const shift = (i: number): string => `${(i % perWord) * bits}u`;
  let words = components;
  let received = (i: number): string => `word${i}`;
  if (bits === 64) {
    words = components.flatMap((pair) => [`${pair}.x`, `${pair}.y`]);
    received = (i) => `${d.pair}(word${2 * i}, word${2 * i + 1})`;
  } else if (bits < 32) {
    const fields = components.map((component, i) => `((${component} & ${2 ** bits - 1}u) << ${shift(i)})`);
    words = times(Math.ceil(length / perWord), (i) =>
      fields.slice(i * perWord, (i + 1) * perWord).join(' | '),
    );
    received = (i) => `(word${Math.floor(i / perWord)} >> ${shift(i)})`;
  }
  const joined = times(length, (i) => fromBits(received(i))).join(', ');
  return (
    alias +
    d.fn(`sg_shuffle_${type}`, { value: `sg_${type}`, lane: d.word }, `sg_${type}`, [
      ...words.map((word, i) => d.variable(d.word, `word${i}`, `sg_shuffle_u32(${word}, lane)`)),
      `return ${length > 1 ? `sg_${type}(${joined})` : joined};`,
    ])
  );
}

function shuffle(type: SubgroupType): Unit {
  const { feature } = partsOf(type);
  return {
    name: `sg_shuffle_${type}`,
    needs: [],
    text: (d) =>
      feature
        ? d.byFeature(feature, (declared) => shuffleText(d, type, declared))
        : shuffleText(d, type, true),
  };
}

type Derived = Exclude<Move, 'shuffle'>;

/** Each other move is a shuffle from a lane that it works out. Where no such lane exists, it takes its own. */
const SOURCES: Readonly<Record<Derived, { parameter: string; lane: string; exists: string }>> = {
  broadcast: { parameter: 'lane', lane: 'lane', exists: 'lane < sg_size()' },
  broadcast_first: { parameter: 'on', lane: 'sg_mask_first(sg_ballot(on))', exists: 'source < sg_size()' },
  shuffle_xor: { parameter: 'flip', lane: 'sg_lane() ^ flip', exists: 'flip < sg_size()' },
  shuffle_up: { parameter: 'delta', lane: 'sg_lane() - delta', exists: 'delta <= sg_lane()' },
  shuffle_down: { parameter: 'delta', lane: 'sg_lane() + delta', exists: 'delta < sg_size() - sg_lane()' },
};

function parameterOf(d: Dialect, move: Derived): Record<string, string> {
  return { [SOURCES[move].parameter]: move === 'broadcast_first' ? 'bool' : d.word };
}

function sourceLane(move: Derived): Unit {
  const { lane, exists } = SOURCES[move];
  return {
    name: `source_${move}`,
    needs: move === 'broadcast_first' ? [BALLOT] : [],
    text: (d) =>
      d.fn(`sg_source_${move}`, parameterOf(d, move), d.word, [
        d.variable(d.word, 'source', lane),
        `return ${d.choose(exists, 'source', 'sg_lane()')};`,
      ]),
  };
}

export function moveUnit(move: Move, type: SubgroupType): Unit {
  if (move === 'shuffle') return shuffle(type);
  const name = `sg_${move}_${type}`;
  return {
    name,
    needs: [shuffle(type), sourceLane(move)],
    text: (d) =>
      d.fn(name, { value: `sg_${type}`, ...parameterOf(d, move) }, `sg_${type}`, [
        `return sg_shuffle_${type}(value, sg_source_${move}(${SOURCES[move].parameter}));`,
      ]),
  };
}
