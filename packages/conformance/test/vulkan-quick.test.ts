import { describeQuick } from './plan.ts';

describeQuick('vulkan');
