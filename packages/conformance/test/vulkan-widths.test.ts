import { describeWidths } from './plan.ts';

describeWidths('vulkan');
