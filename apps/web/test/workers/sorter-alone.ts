import { createSorter } from '@vrdx/webgpu';

Object.assign(globalThis, { createSorter });
