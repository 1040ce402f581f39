import type { DeviceIdentity } from '@vrdx/core';
import type { MatchedProfile } from '@vrdx/core/internal';
import { withArchitecture } from './architecture.js';
import { matchPublished } from './match.js';
import { storedProfilesFor } from './store.js';
import { vulkan, webgpu } from './table.js';

/** What index.ts exports, for Node: it adds the store, and the Vulkan backend's table. */
export function profilesFor(identity: DeviceIdentity): MatchedProfile[] {
  return [
    ...storedProfilesFor(identity).map(({ profile }) => ({
      source: 'stored' as const,
      workloads: [...profile.workloads, ...(profile.operations ?? [])],
    })),
    ...matchPublished(withArchitecture(identity), { webgpu, vulkan }[identity.backend]),
  ];
}
