// The operations around a sort.
import type * as core from '@vrdx/core';
import { createCompactorOn, createGathererOn, createRangeFinderOn, createScanOn } from '@vrdx/core/internal';
import { backendOf } from './backend.js';
import type { CommandEncoder, Device, DeviceBuffer, QuerySet } from './types.js';

export type {
  ChunkTuning,
  CompactorOptions,
  GathererOptions,
  RangeFinderOptions,
  ScanOptions,
  TileTuning,
} from '@vrdx/core';

export type Scan = core.Scan<DeviceBuffer, CommandEncoder, QuerySet>;
export type ScanEncodeOptions = core.ScanEncodeOptions<DeviceBuffer, QuerySet>;

/** Prepares prefix sums of up to `maxCount` u32, modulo 2^32. */
export async function createScan(device: Device, options: core.ScanOptions): Promise<Scan> {
  return createScanOn(backendOf(device), options);
}

export type Compactor = core.Compactor<DeviceBuffer, CommandEncoder, QuerySet>;
export type CompactorEncodeOptions = core.CompactorEncodeOptions<DeviceBuffer, QuerySet>;

/** Prepares to list the positions of the flags that are not 0, in order. */
export async function createCompactor(device: Device, options: core.CompactorOptions): Promise<Compactor> {
  return createCompactorOn(backendOf(device), options);
}

export type Gatherer = core.Gatherer<DeviceBuffer, CommandEncoder, QuerySet>;
export type GathererEncodeOptions = core.GathererEncodeOptions<DeviceBuffer, QuerySet>;

/** Prepares to copy items of `stride` bytes by index. */
export async function createGatherer(device: Device, options: core.GathererOptions): Promise<Gatherer> {
  return createGathererOn(backendOf(device), options);
}

export type RangeFinder = core.RangeFinder<DeviceBuffer, CommandEncoder, QuerySet>;
export type RangeFinderEncodeOptions = core.RangeFinderEncodeOptions<DeviceBuffer, QuerySet>;

/** Prepares to find where each range starts in sorted keys. */
export async function createRangeFinder(
  device: Device,
  options: core.RangeFinderOptions,
): Promise<RangeFinder> {
  return createRangeFinderOn(backendOf(device), options);
}
