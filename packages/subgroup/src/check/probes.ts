import {
  COMBINERS,
  FEATURES,
  FOLDS,
  type Fold,
  MOVES,
  type Move,
  NUMBER_TYPES,
  partsOf,
  type SubgroupFeature,
  type SubgroupOperation,
  type SubgroupType,
  TYPES,
} from '../catalog.js';
import type { Dialect } from '../dialect.js';
import { FIELD } from './inputs.js';
import * as model from './model.js';

/** One call of the library, and what it must give. */
export interface Case {
  readonly operation: SubgroupOperation;
  readonly type?: SubgroupType;
  /** The function under test. */
  readonly name: string;
  /** Statements, and then an expression for each of up to eight result words. */
  code(dialect: Dialect, declared: boolean): { steps?: string[]; results: string[] };
  readonly model: model.Model;
}

/** The cases of one shader. Drivers compile several small shaders faster than a large one, and side by side. */
export interface Probe {
  readonly name: string;
  /** With it the shader declares its types; without it, they are held in words. */
  readonly feature?: SubgroupFeature;
  /** What the native form needs of a Vulkan driver, besides basic, ballot and shuffle operations. */
  readonly needs?: 'subgroupVote' | 'subgroupArithmetic';
  /** The one word of each buffer in an array of them. */
  readonly buffers?: readonly number[];
  readonly cases: readonly Case[];
}

const given = (field: number): string => `inputs.words[given + ${field}u]`;
const ON = `${given(FIELD.on)} != 0u`;
const maskWords = (mask: string): string[] => [...'xyzw'].map((word) => `${mask}.${word}`);

function matchCase(name: string, fixedBits?: number): Case {
  const predicated = name === 'sg_match_if';
  const rest = [fixedBits ? `${fixedBits}u` : given(FIELD.keyBits), ...(predicated ? [ON] : [])];
  return {
    operation: 'match',
    name,
    code: (d) => ({
      steps: [d.variable('SgMatch', 'found', `${name}(${given(FIELD.key)}, ${rest.join(', ')})`)],
      results: [
        ...maskWords('found.mask'),
        'found.rank',
        'found.count',
        'min(found.leader, sg_size())',
        'min(found.last, sg_size())',
      ],
    }),
    model: model.match(fixedBits, predicated),
  };
}

function voteCase(operation: 'all' | 'any'): Case {
  return {
    operation,
    name: `sg_${operation}`,
    code: (d) => ({ results: [`${d.word}(sg_${operation}(${ON}))`] }),
    model: operation === 'all' ? model.all : model.any,
  };
}

const LANE_CASES: readonly Case[] = [
  {
    operation: 'identity',
    name: 'sg_count, sg_index, sg_max_size',
    code: () => ({ results: ['sg_count()', 'sg_index()', 'sg_max_size()'] }),
    model: model.identity,
  },
  {
    operation: 'barrier',
    name: 'sg_barrier',
    code: () => ({
      steps: [`notes[sg_index()] = ${given(0)};`, 'sg_barrier();'],
      results: ['notes[sg_id() * sg_size() + (sg_lane() + 1u) % sg_size()]'],
    }),
    model: model.barrier,
  },
  {
    operation: 'ballot',
    name: 'sg_ballot',
    code: (d) => ({
      steps: [d.variable(d.mask, 'mask', `sg_ballot(${ON})`)],
      results: [
        ...maskWords('mask'),
        'sg_mask_count(mask)',
        'sg_mask_count(mask & sg_mask_below(sg_lane()))',
        'min(sg_mask_first(mask), sg_size())',
        `${d.word}(sg_mask_has(mask, sg_lane()))`,
      ],
    }),
    model: model.ballot,
  },
  matchCase('sg_match', 8),
  matchCase('sg_match'),
  matchCase('sg_match_if'),
];

function foldCases(fold: Fold, whole: boolean): Case[] {
  const operation = whole ? (`workgroup_${fold}` as const) : fold;
  return NUMBER_TYPES.flatMap((type) =>
    COMBINERS.map((combiner): Case => {
      const name = `sg_${operation}_${combiner}_${type}`;
      const field = type !== 'f32' ? FIELD.integer : combiner === 'add' ? FIELD.addend : FIELD.float;
      return {
        operation,
        type,
        name,
        code(d) {
          const { toBits, fromBits } = d.scalar(type);
          return { results: [toBits(`${name}(${fromBits(given(field))})`)] };
        },
        model: model.fold(fold, combiner, type, field, whole),
      };
    }),
  );
}

function foldProbe(name: string, whole: boolean): Probe {
  return { name, needs: 'subgroupArithmetic', cases: FOLDS.flatMap((fold) => foldCases(fold, whole)) };
}

const MOVE_ARGUMENTS: Partial<Record<Move, string>> = {
  shuffle: `${given(FIELD.pick)} % sg_size()`,
  broadcast_first: ON,
};

function moveCase(move: Move, type: SubgroupType): Case {
  const name = `sg_${move}_${type}`;
  const { scalar, bits, length } = partsOf(type);
  const argument = MOVE_ARGUMENTS[move] ?? given(FIELD.argument);
  return {
    operation: move,
    type,
    name,
    code(d, declared) {
      const { toBits, fromBits } = d.scalar(scalar, declared);
      const indices = [...Array(length).keys()];
      const sent = indices.map((i) =>
        fromBits(bits === 64 ? `${d.pair}(${given(2 * i)}, ${given(2 * i + 1)})` : given(i)),
      );
      const received = indices.map((i) => toBits(length > 1 ? `moved[${i}]` : 'moved'));
      return {
        steps: [d.variable(`sg_${type}`, 'moved', `${name}(sg_${type}(${sent.join(', ')}), ${argument})`)],
        results: received.flatMap((word) => (bits === 64 ? [`${word}.x`, `${word}.y`] : word)),
      };
    },
    model: model.move(move, type),
  };
}

function moveProbe(feature?: SubgroupFeature): Probe {
  const types = TYPES.filter((type) => partsOf(type).feature === feature);
  return {
    name: `moves-${feature ?? 'words'}`,
    feature,
    cases: types.flatMap((type) => MOVES.map((move) => moveCase(move, type))),
  };
}

const BUFFER_ARRAY_PROBE: Probe = {
  name: 'buffer-array',
  buffers: model.ARRAY_WORDS,
  cases: [
    {
      operation: 'buffer_array',
      name: 'sg_buffer_at',
      // Push constants take only uniform indices, so the addresses are copied first. They are no
      // array there, because glslang 12 would give the copy its stride, which makes the SPIR-V invalid.
      code: () => ({
        steps: [`Words buffers[] = { ${model.ARRAY_WORDS.map((_, i) => `member${i}`)} };`],
        results: [`sg_buffer_at(buffers, ${given(FIELD.pick)} % ${model.ARRAY_WORDS.length}u).words[0]`],
      }),
      model: model.bufferArray,
    },
  ],
};

export const PROBES: readonly Probe[] = [
  { name: 'lanes', cases: LANE_CASES },
  { name: 'votes', needs: 'subgroupVote', cases: [voteCase('all'), voteCase('any')] },
  foldProbe('arithmetic', false),
  foldProbe('workgroup', true),
  ...[undefined, ...FEATURES].map(moveProbe),
  BUFFER_ARRAY_PROBE,
];
