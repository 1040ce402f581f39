// Usage: probe.mjs <backend> <jobs as JSON>. Prints the outcomes of each job. A process sees only one driver.
import { checkSubgroups } from '../dist/check/index.js';
import { PROBES } from '../dist/check/probes.js';

const [name, jobs] = process.argv.slice(2);
const { openDevice } = await import(`../../${name}/dist/${name === 'webgpu' ? 'node' : 'index'}.js`);
const { backendOf } = await import(`../../${name}/dist/backend.js`);

const device = await openDevice();
const results = [];
for (const { probes, ...form } of JSON.parse(jobs)) {
  const chosen = PROBES.filter((probe) => !probes || probes.includes(probe.name));
  results.push((await Promise.all(checkSubgroups(backendOf(device), form, chosen))).flat());
}
console.log(JSON.stringify({ widths: backendOf(device).info.limits.subgroups, results }));
device.destroy();
