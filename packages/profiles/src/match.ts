import type { DeviceIdentity } from '@vrdx/core';
import type { Entry, MatchedProfile } from '@vrdx/core/internal';

/** A published profile of one backend, without its evidence. */
export interface Published extends Pick<DeviceIdentity, 'vendor' | 'architecture' | 'device'> {
  readonly workloads: readonly Entry[];
}

/** Profiles for the device, then for its architecture. A name that the platform hides matches nothing. */
export function matchPublished(identity: DeviceIdentity, table: readonly Published[]): MatchedProfile[] {
  const sharing = (field: 'device' | 'architecture', source: MatchedProfile['source']) =>
    table
      .filter((entry) => entry.vendor === identity.vendor && entry[field] && entry[field] === identity[field])
      .map(({ workloads }) => ({ source, workloads }));
  return [...sharing('device', 'published'), ...sharing('architecture', 'architecture')];
}
