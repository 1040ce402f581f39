import { describeWidths } from './plan.ts';

describeWidths('webgpu');
