import type { Combiner, Fold, NumberType } from '../catalog.js';
import type { Dialect, Unit } from '../dialect.js';

const IDENTITY_BITS: Readonly<Record<Combiner, Record<NumberType, string>>> = {
  add: { i32: '0u', u32: '0u', f32: '0u' },
  min: { i32: '0x7fffffffu', u32: '0xffffffffu', f32: '0x7f800000u' },
  max: { i32: '0x80000000u', u32: '0u', f32: '0xff800000u' },
};

const BUILTIN_FOLDS = { reduce: '', inclusive_scan: 'Inclusive', exclusive_scan: 'Exclusive' } as const;
const BUILTIN_COMBINERS = { add: 'Add', min: 'Min', max: 'Max' } as const;

/** How many leading lanes an emulated fold takes in. */
const FOLD_ENDS = {
  reduce: 'sg_size()',
  inclusive_scan: 'sg_lane() + 1u',
  exclusive_scan: 'sg_lane()',
} as const;

function combine(combiner: Combiner, a: string, b: string): string {
  return combiner === 'add' ? `${a} + ${b}` : `${combiner}(${a}, ${b})`;
}

/** Lines that combine `word`, for `i` from `start` up to `end`, into `total`. */
function accumulate(
  d: Dialect,
  combiner: Combiner,
  type: NumberType,
  word: string,
  start: string,
  step: string,
): string[] {
  const { name, fromBits } = d.scalar(type);
  return [
    d.variable(name, 'total', `sg_identity_${combiner}_${type}()`),
    `for (${d.variable(d.word, 'i', start)} i < end; i += ${step}) {`,
    `  total = ${combine(combiner, 'total', fromBits(word))};`,
    '}',
  ];
}

const EXTENSION: Unit = { name: 'arithmetic', needs: [], text: (d) => d.extension('arithmetic') };

function base(combiner: Combiner, type: NumberType): Unit {
  const suffix = `${combiner}_${type}`;
  return {
    name: `fold_${suffix}`,
    needs: [EXTENSION],
    text(d) {
      const { name, toBits, fromBits } = d.scalar(type);
      // The bits pass through a variable, because WGSL refuses an infinity in a constant expression.
      const identity = d.fn(`sg_identity_${suffix}`, {}, name, [
        d.variable(d.word, 'bits', IDENTITY_BITS[combiner][type]),
        `return ${fromBits('bits')};`,
      ]);
      const fold = d.fn(`sg_fold_${suffix}`, { value: name, end: d.word }, name, [
        `sg_post(${toBits('value')});`,
        ...accumulate(d, combiner, type, 'sg_posted(i)', '0u', '1u'),
        'return total;',
      ]);
      return identity + d.byForm('', fold);
    },
  };
}

/** WGSL has built-in scans for sums alone, so the others take log2(size) shuffles. */
function shuffledScan(fold: Fold, combiner: Combiner, type: NumberType): string[] {
  const result =
    fold === 'inclusive_scan'
      ? 'total'
      : `select(subgroupShuffleUp(total, 1u), sg_identity_${combiner}_${type}(), sg_lane() == 0u)`;
  return [
    'var total = value;',
    'for (var delta = 1u; delta < sg_size(); delta *= 2u) {',
    `  total = select(total, ${combiner}(total, subgroupShuffleUp(total, delta)), sg_lane() >= delta);`,
    '}',
    `return ${result};`,
  ];
}

export function subgroupFold(fold: Fold, combiner: Combiner, type: NumberType): Unit {
  const name = `sg_${fold}_${combiner}_${type}`;
  return {
    name,
    needs: [base(combiner, type)],
    text(d) {
      const held = d.scalar(type).name;
      const native =
        d.language === 'wgsl' && fold !== 'reduce' && combiner !== 'add'
          ? shuffledScan(fold, combiner, type)
          : [`return subgroup${BUILTIN_FOLDS[fold]}${BUILTIN_COMBINERS[combiner]}(value);`];
      const emulated = [`return sg_fold_${combiner}_${type}(value, ${FOLD_ENDS[fold]});`];
      return d.byForm(d.fn(name, { value: held }, held, native), d.fn(name, { value: held }, held, emulated));
    },
  };
}

/** One word for each subgroup at the smallest width. */
const TOTALS: Unit = {
  name: 'totals',
  needs: [],
  text: (d) => d.workgroupWords('sg_totals', 'SG_WORKGROUP_SIZE / 4'),
};

/** Combines the first `end` subgroups. Lanes stride over their totals, so there may be any number of them. */
function subgroupsBefore(combiner: Combiner, type: NumberType): Unit {
  const suffix = `${combiner}_${type}`;
  return {
    name: `before_${suffix}`,
    needs: [TOTALS, subgroupFold('reduce', combiner, type)],
    text(d) {
      const { name, toBits } = d.scalar(type);
      return d.fn(`sg_before_${suffix}`, { value: name, end: d.word }, name, [
        d.variable(name, 'own', `sg_reduce_${suffix}(value)`),
        // The previous call may still be reading the totals.
        d.workgroupBarrier,
        `if (sg_lane() == 0u) { sg_totals[sg_id()] = ${toBits('own')}; }`,
        d.workgroupBarrier,
        ...accumulate(d, combiner, type, 'sg_totals[i]', 'sg_lane()', 'sg_size()'),
        `return sg_reduce_${suffix}(total);`,
      ]);
    },
  };
}

export function workgroupFold(fold: Fold, combiner: Combiner, type: NumberType): Unit {
  const suffix = `${combiner}_${type}`;
  const name = `sg_workgroup_${fold}_${suffix}`;
  const result =
    fold === 'reduce'
      ? `sg_before_${suffix}(value, sg_count())`
      : combine(combiner, `sg_before_${suffix}(value, sg_id())`, `sg_${fold}_${suffix}(value)`);
  return {
    name,
    needs: [subgroupsBefore(combiner, type), subgroupFold(fold, combiner, type)],
    text(d) {
      const held = d.scalar(type).name;
      return d.fn(name, { value: held }, held, [`return ${result};`]);
    },
  };
}
