import type { DeviceIdentity } from '@vrdx/core';

/** Product names whose architecture is beyond doubt, spelled as browsers spell architectures. */
const NVIDIA: readonly (readonly [RegExp, string])[] = [
  [/\b(g?b[123]00|rtx.50[5-9]0)\b/i, 'blackwell'],
  [/\b(g?h[128]00|h20)\b/i, 'hopper'],
  [/\b(l4|l40s?|rtx.40[5-9]0)\b/i, 'lovelace'],
  [/\b(a100|a10g?|a30|a40|rtx.30[5-9]0)\b/i, 'ampere'],
  [/\b(t4|rtx.20[6-8]0)\b/i, 'turing'],
];

/** Vulkan reports no architecture, and Dawn has none for some GPUs, such as the H200. Their names tell it. */
export function withArchitecture(identity: DeviceIdentity): DeviceIdentity {
  if (identity.architecture || identity.vendor !== 'nvidia') return identity;
  return { ...identity, architecture: NVIDIA.find(([name]) => name.test(identity.device))?.[1] ?? '' };
}
