import { compactionCases } from './around/compaction.js';
import { gatherCases } from './around/gather.js';
import { rangeCases } from './around/ranges.js';
import { aroundRefusalCases } from './around/refusals.js';
import { scanCases } from './around/scan.js';
import { togetherCases } from './around/together.js';
import type { Case } from './case.js';
import { adaptiveCases } from './cases/adaptive.js';
import { defaultCases, hardwareCases } from './cases/defaults.js';
import { gpuHostCases } from './cases/host-on-gpu.js';
import { keptKeyCases } from './cases/kept-keys.js';
import { largeCases } from './cases/large.js';
import { limitCases } from './cases/limits.js';
import { narrowCases } from './cases/narrow.js';
import { plainCases } from './cases/plain.js';
import { quickStartCases } from './cases/quick-start.js';
import { refusalCases } from './cases/refusals.js';
import { reuseCases } from './cases/reuse.js';
import { segmentCases } from './cases/segments.js';
import { segmentRefusalCases } from './cases/segments-refusals.js';
import { shapeCases } from './cases/shapes.js';
import { singleCases } from './cases/single.js';
import { skippingCases } from './cases/skipping.js';
import { timestampCases } from './cases/timestamps.js';
import { topKCases } from './cases/top-k.js';

export const CASES: readonly Case[] = [
  ...singleCases,
  ...plainCases,
  ...skippingCases,
  ...adaptiveCases,
  ...keptKeyCases,
  ...segmentCases,
  ...segmentRefusalCases,
  ...topKCases,
  ...narrowCases,
  ...reuseCases,
  ...quickStartCases,
  ...limitCases,
  ...gpuHostCases,
  ...timestampCases,
  ...refusalCases,
  ...scanCases,
  ...compactionCases,
  ...gatherCases,
  ...rangeCases,
  ...togetherCases,
  ...aroundRefusalCases,
  ...shapeCases,
  ...defaultCases,
  ...hardwareCases,
  ...largeCases,
];
