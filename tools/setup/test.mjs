// `npm test` and `npm run test:full`, which between them run every check of the project once.
// The first argument names a project of vitest.config.mjs, and the others go to vitest.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './build.mjs';
import { chromiumPath } from './chromium.mjs';
import { DRIVERS, driverEnv } from './drivers.mjs';
import { notice, run, runScript, SetupError } from './process.mjs';
import { install, pnpm, root } from './workspace.mjs';

const REPORT = join(root, 'node_modules/.vrdx-tests.json');

/**
 * The counts of a vitest JSON report. A file that does not load, or an error outside any test, has
 * no failed test to show for it, and counts as one.
 *
 * @param {{ testResults: { status: string, assertionResults: { status: string }[] }[] } | undefined} report
 * @param {number} exitCode
 */
export function countTests(report, exitCode) {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const file of report?.testResults ?? []) {
    const statuses = file.assertionResults.map((test) => test.status);
    for (const status of statuses) counts[status === 'passed' || status === 'failed' ? status : 'skipped']++;
    if (file.status === 'failed' && !statuses.includes('failed')) counts.failed++;
  }
  if (exitCode !== 0) counts.failed ||= 1;
  return counts;
}

/**
 * @template T
 * @param {string} name
 * @param {() => T} step
 */
async function timed(name, step) {
  const start = performance.now();
  const result = await step();
  notice(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
  return result;
}

/** @param {string[]} args */
async function vitest(args) {
  rmSync(REPORT, { force: true });
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${REPORT}`];
  const command = [
    process.execPath,
    join(root, 'node_modules/vitest/vitest.mjs'),
    'run',
    ...reporters,
    ...args,
  ];
  // The tests assume the software drivers, whichever driver the user's shell selects.
  const exitCode = await run(command, { cwd: root, env: { ...process.env, ...driverEnv('lavapipe-8') } });
  return countTests(existsSync(REPORT) ? JSON.parse(readFileSync(REPORT, 'utf8')) : undefined, exitCode);
}

/** The checks that are scripts of the root package, and what to say when one fails. */
const STATIC_CHECKS = {
  typecheck: 'The scripts in tools/ have type errors: see above.',
  lint: 'Lint failed: see above. `npm run format` mends what it can.',
};

/** @param {string[]} args */
async function check([project, ...args]) {
  await timed('Drivers', () => DRIVERS.map((name) => driverEnv(name)));
  if (project === 'full') await timed('Browser', chromiumPath);
  await timed('Install', install);
  await timed('Build and type check', build);
  const failures = [];
  for (const [script, failure] of project === 'quick' ? Object.entries(STATIC_CHECKS) : []) {
    if ((await timed(`npm run ${script}`, () => pnpm(['run', script]))) !== 0) failures.push(failure);
  }
  const counts = await timed('Tests', () => vitest([`--project=${project}`, ...args]));
  for (const failure of failures) notice(failure);
  return { ...counts, failed: counts.failed + failures.length };
}

await runScript(import.meta.url, async (args) => {
  const { passed, failed, skipped } = await check(args).catch((error) => {
    if (!(error instanceof SetupError)) throw error;
    notice(error.message);
    return countTests(undefined, 1);
  });
  console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
  return failed > 0 ? 1 : 0;
});
