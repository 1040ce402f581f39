import type { Shape } from '../case.js';
import { expectEqual } from '../expect.js';
import { type Distribution, distinct, edges, fromBits, ordinaryPattern, varying } from '../keys.js';
import { around, skipping, tileOf } from '../paths.js';
import type { Trace } from '../trace.js';
import { runTrials, type Trial } from '../trial.js';
import { pathCases } from './common.js';

const count = (shape: Shape): number => 3 * tileOf(shape) + 67;

const runs =
  (expected: number) =>
  ({ passes }: Trace): void =>
    expectEqual(passes, expected, 'the number of passes');

/** Keys in which the listed digits vary. */
function varyingDigits(digits: readonly number[]): Distribution {
  const mask = digits.reduce((bits, digit) => bits | (0x0fn << BigInt(8 * digit)), 0n);
  return (type, length, random) => {
    const shared = ordinaryPattern(type, random) & ~mask;
    return fromBits(type, length, () => shared | (random.bits(64) & mask));
  };
}

function oddOneOut(position: number, bit: number): Distribution {
  return (type, length, random) => {
    const shared = ordinaryPattern(type, random);
    return fromBits(type, length, (i) => (i === position ? shared ^ (1n << BigInt(bit)) : shared));
  };
}

export const skippingCases = pathCases(
  'skipping',
  { tuning: skipping, count },
  {
    'every set of shared digits': (context, variant) => {
      const { shape, random } = context;
      const places = Array.from({ length: variant.width / 8 }, (_, digit) => digit);
      const wide = [0, 1, 2, 0x10, 0x80, 0x18, 0x81, 0x07, 0x0f, 0xf0, 0x1f, 0x7e, 0x7f, 0xfe, 0xff];
      const sets = variant.width === 32 ? [...Array(16).keys()] : [...wide, random.below(256)];
      return runTrials(
        context,
        variant,
        sets.map((set) => {
          const digits = places.filter((digit) => (set >> digit) & 1);
          return {
            label: `digits [${digits}] vary`,
            keys: varyingDigits(digits),
            count: count(shape),
            tuning: random.below(2) ? skipping(shape) : { ...skipping(shape), spinelessUpTo: 2 ** 20 },
            inspect: runs(digits.length),
          };
        }),
      );
    },

    'one odd key out': (context, variant) => {
      const { shape, random } = context;
      const length = 9 * tileOf(shape) + 3;
      const positions = [0, 1, tileOf(shape) - 1, 8 * tileOf(shape), length - 3, length - 1];
      return runTrials(
        context,
        variant,
        positions.flatMap((position) =>
          [random.below(variant.width), variant.width - 1].map((bit) => ({
            label: `key ${position} differs in bit ${bit}`,
            keys: oddOneOut(position, bit),
            count: length,
            tuning: skipping(shape),
            // A float's sign, or its turning NaN, changes all its digits.
            inspect: variant.float ? undefined : runs(1),
          })),
        ),
      );
    },

    'all equal in every value mode': (context, variant) =>
      runTrials(
        context,
        variant,
        variant.flavours.map((flavour) => ({
          ...flavour,
          label: 'all equal',
          keys: distinct(1),
          count: count(context.shape),
          tuning: skipping(context.shape),
          inspect: runs(0),
        })),
      ),

    'both sides of the switch to skipping': (context, variant) => {
      const skipFrom = count(context.shape);
      const tuning = { ...skipping(context.shape), skipFrom };
      const first = variant.float && variant.width === 32 ? 4 * skipFrom : skipFrom;
      return runTrials(
        context,
        variant,
        around(first).flatMap((each): Trial[] => [
          { label: 'edge patterns', keys: edges, count: each, tuning },
          {
            label: 'bits 8 to 15 vary',
            keys: varying(8, 16),
            count: each,
            tuning,
            inspect: each < first ? undefined : runs(1),
          },
        ]),
      );
    },
  },
);
