import { QUICK, runConformance } from '@vrdx/conformance';
import { deviceRequirements } from '@vrdx/webgpu';
import { backendOf } from '@vrdx/webgpu/backend';

/** Where a browser differs from Dawn in Node: it maps buffers across processes, and validates more. */
const ALSO =
  /^(host\/int32-pairs\/(every|subarrays)|reuse\/int32-pairs\/(keys|a thousand)|timestamps\/int32-pairs\/both)/;
const PLAIN = /^plain\/int32-pairs\/every type/;

async function run(requirementsOf, filter) {
  const adapter = await navigator.gpu.requestAdapter();
  const device = await adapter.requestDevice(requirementsOf(adapter));
  const backend = backendOf(device);
  const { results } = await runConformance(backend, { filter });
  device.destroy();
  return { subgroups: backend.info.limits.subgroups !== undefined, results };
}

const best = (adapter) => {
  const { requiredFeatures, requiredLimits } = deviceRequirements(adapter);
  return { requiredFeatures: [...requiredFeatures, 'timestamp-query'], requiredLimits };
};
postMessage([
  await run(best, { test: (name) => QUICK.test(name) || ALSO.test(name) }),
  await run(() => ({}), PLAIN),
]);
