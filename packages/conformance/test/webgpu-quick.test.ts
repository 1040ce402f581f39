import { describeQuick } from './plan.ts';

describeQuick('webgpu');
