import { describeVariants } from './plan.ts';

describeVariants('webgpu', 32);
