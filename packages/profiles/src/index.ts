import type { DeviceIdentity } from '@vrdx/core';
import type { MatchedProfile } from '@vrdx/core/internal';
import { matchPublished } from './match.js';
import { webgpu } from './table.js';

/** The profiles that suit a device, best first. In Node (node.ts), the user's stored ones lead. */
export function profilesFor(identity: DeviceIdentity): MatchedProfile[] {
  return matchPublished(identity, webgpu);
}
