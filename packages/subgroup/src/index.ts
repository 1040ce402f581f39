export type { SubgroupFeature, SubgroupOperation, SubgroupType } from './catalog.js';
export type { SubgroupOptions } from './options.js';
export { subgroupSource } from './source.js';
