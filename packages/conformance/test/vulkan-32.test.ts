import { describeVariants } from './plan.ts';

describeVariants('vulkan', 32);
