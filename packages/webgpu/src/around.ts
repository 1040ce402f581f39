// The operations around a sort.
import type * as core from '@vrdx/core';
import { createCompactorOn, createGathererOn, createRangeFinderOn, createScanOn } from '@vrdx/core/internal';
import { runnerBackend } from './runner-backend.js';

type Encoder = GPUCommandEncoder | GPUComputePassEncoder;

export type {
  ChunkTuning,
  CompactorOptions,
  GathererOptions,
  RangeFinderOptions,
  ScanOptions,
  TileTuning,
} from '@vrdx/core';

export type Scan = core.Scan<GPUBuffer, Encoder, GPUQuerySet>;
export type ScanEncodeOptions = core.ScanEncodeOptions<GPUBuffer, GPUQuerySet>;

/** Prepares prefix sums of up to `maxCount` u32, modulo 2^32. */
export async function createScan(device: GPUDevice, options: core.ScanOptions): Promise<Scan> {
  return createScanOn(runnerBackend(device), options);
}

export type Compactor = core.Compactor<GPUBuffer, Encoder, GPUQuerySet>;
export type CompactorEncodeOptions = core.CompactorEncodeOptions<GPUBuffer, GPUQuerySet>;

/** Prepares to list the positions of the flags that are not 0, in order. */
export async function createCompactor(device: GPUDevice, options: core.CompactorOptions): Promise<Compactor> {
  return createCompactorOn(runnerBackend(device), options);
}

export type Gatherer = core.Gatherer<GPUBuffer, Encoder, GPUQuerySet>;
export type GathererEncodeOptions = core.GathererEncodeOptions<GPUBuffer, GPUQuerySet>;

/** Prepares to copy items of `stride` bytes by index. */
export async function createGatherer(device: GPUDevice, options: core.GathererOptions): Promise<Gatherer> {
  return createGathererOn(runnerBackend(device), options);
}

export type RangeFinder = core.RangeFinder<GPUBuffer, Encoder, GPUQuerySet>;
export type RangeFinderEncodeOptions = core.RangeFinderEncodeOptions<GPUBuffer, GPUQuerySet>;

/** Prepares to find where each range starts in sorted keys. */
export async function createRangeFinder(
  device: GPUDevice,
  options: core.RangeFinderOptions,
): Promise<RangeFinder> {
  return createRangeFinderOn(runnerBackend(device), options);
}
