import type { Adapter } from './addon.js';

// VkSubgroupFeatureFlagBits.
const [BASIC, VOTE, ARITHMETIC, BALLOT, SHUFFLE] = [0x1, 0x2, 0x4, 0x8, 0x10];
const NEEDED_OPERATIONS = BASIC | BALLOT | SHUFFLE;

const ALLOW_VARYING_SIZE = 0x1;
const REQUIRE_FULL_SUBGROUPS = 0x2;

const [NARROWEST, WIDEST] = [4, 128];
/** The widest whose ballot is one word. */
const PREFERRED_WIDTH = 32;

/** How pipelines that use subgroups are made. Their workgroup size must be a multiple of `widths.max`. */
export interface SubgroupPolicy {
  readonly widths: { readonly min: number; readonly max: number };
  /** `VkPipelineShaderStageCreateFlags`. */
  readonly flags: number;
  /** The width to ask for, or 0. */
  readonly pinned: number;
}

/** Undefined where the kernels cannot use the device's subgroups. */
export function subgroupPolicy(
  adapter: Pick<Adapter, 'subgroups' | 'workgroupSize'>,
): SubgroupPolicy | undefined {
  const { operations, min, max, rangeKnown, canPin, canFill, maxPinnedPerWorkgroup } = adapter.subgroups;
  if ((operations & NEEDED_OPERATIONS) !== NEEDED_OPERATIONS) return undefined;
  const full = canFill ? REQUIRE_FULL_SUBGROUPS : 0;
  const width = Math.min(Math.max(PREFERRED_WIDTH, min), max);

  let policy: SubgroupPolicy;
  if (!rangeKnown) {
    // Such drivers have been known to run narrower subgroups than they report.
    policy = { widths: { min: Math.min(NARROWEST, max), max }, flags: full, pinned: 0 };
  } else if (canPin && width * maxPinnedPerWorkgroup >= adapter.workgroupSize) {
    policy = { widths: { min: width, max: width }, flags: full, pinned: width };
  } else {
    // Only with this flag does a shader learn the width that it really runs at.
    policy = { widths: { min, max }, flags: full | (min < max ? ALLOW_VARYING_SIZE : 0), pinned: 0 };
  }
  return policy.widths.min >= NARROWEST && policy.widths.max <= WIDEST ? policy : undefined;
}

export type OptionalOperations = Readonly<Record<'subgroupVote' | 'subgroupArithmetic', boolean>>;

/** The operations that the sort does without. */
export function optionalOperations({ subgroups }: Adapter): OptionalOperations {
  return {
    subgroupVote: !!(subgroups.operations & VOTE),
    subgroupArithmetic: !!(subgroups.operations & ARITHMETIC),
  };
}
