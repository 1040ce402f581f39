// A process of its own, which tells `hasWebGpuHardware` what Dawn finds.
import { loadBackend } from './backends.js';

const devices = await loadBackend('webgpu')
  .then(({ list }) => list())
  .catch(() => []);
process.send?.(
  devices.some(({ hardware }) => hardware),
  () => process.exit(),
);
