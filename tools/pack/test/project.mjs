// What a user does in an empty project outside the checkout.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'rolldown';
import { expect } from 'vitest';
import { shell } from '../../setup/test/helpers.mjs';
import { readManifest } from '../../setup/workspace.mjs';

export async function installInNewProject(project, specs, env) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await shell(project, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs], env);
}

export async function sortFile(project, backend) {
  const output = `sorted-by-${backend}.txt`;
  writeFileSync(join(project, 'keys.txt'), '30\n-2\n7\n100\n');
  const vrdx = join(project, 'node_modules/.bin/vrdx');
  await shell(project, [vrdx, 'sort', 'keys.txt', '-o', output, '--backend', backend]);
  expect(readFileSync(join(project, output), 'utf8')).toBe('-2\n7\n30\n100\n');
}

/** A program that is both JavaScript and TypeScript. `scope` is `@vrdx` or `vrdx`. */
function program(scope, backend) {
  const keys = 'const keys = Float32Array.of(3, -1, 2.5, 0);';
  const print = 'console.log(keys.join());';
  if (backend === 'cpu') return `import { sort } from '${scope}/cpu'; ${keys} await sort(keys); ${print}`;
  return `
    import { sort } from '${scope}/${backend}';
    import { openDevice } from '${scope}/${backend === 'webgpu' ? 'webgpu/node' : backend}';
    const device = await openDevice();
    ${keys} await sort(device, keys); ${print}
    device.destroy();`;
}

export async function sortWith(project, scope, backend) {
  writeFileSync(join(project, `${backend}.js`), program(scope, backend));
  const { stdout } = await shell(project, [process.execPath, `${backend}.js`]);
  expect(stdout).toBe('-1,0,2.5,3\n');
}

/** The entries that are meant for users, without a scope. */
const ENTRIES = Object.keys(readManifest().exports)
  .filter((subpath) => !subpath.endsWith('.json'))
  .map((subpath) => subpath.slice('./'.length));

export async function importAll(project, scope) {
  const script = `
    import { createRequire } from 'node:module';
    for (const entry of ${JSON.stringify(ENTRIES)}) {
      if (Object.keys(await import('${scope}/' + entry)).length) console.log(entry);
    }
    console.log(createRequire(import.meta.url)('${scope}/profiles/profile.schema.json').type);`;
  const { stdout } = await shell(project, [process.execPath, '--input-type=module', '-e', script]);
  expect(stdout.trim().split('\n')).toEqual([...ENTRIES, 'object']);
}

export const COMPILERS = ['typescript', 'typescript-5'];

/** With the compiler's own libraries, no other types, and no `skipLibCheck`. */
export async function typeCheck(project, scope, compiler) {
  const source = (backend) => `${program(scope, backend)}
    // @ts-expect-error: this would pass if the types had not been found.
    sort('keys');
    import { argsort } from '${scope}/${backend}';
    declare const order: Awaited<ReturnType<typeof argsort>>, queue: GPUQueue, buffer: GPUBuffer;
    queue.writeBuffer(buffer, 0, order);`;
  const files = {
    ...Object.fromEntries(['cpu', 'webgpu', 'vulkan'].map((backend) => [`${backend}.ts`, source(backend)])),
    'entries.ts': ENTRIES.map((entry, i) => `export * as entry${i} from '${scope}/${entry}';`).join('\n'),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  const tsc = [process.execPath, createRequire(import.meta.url).resolve(`${compiler}/bin/tsc`)];
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  const { stdout, code = 0 } = await shell(project, [...tsc, ...options, ...Object.keys(files)]).catch(
    (failure) => failure,
  );
  expect([stdout, code]).toEqual(['', 0]);
}

/** Bundles the program that `sortWith` runs into a folder of its own, and runs that. */
export async function sortBundled(project, scope, backend, external) {
  const [input, file] = [`${backend}-entry.js`, 'out/bundle.js'].map((name) => join(project, name));
  writeFileSync(input, program(scope, backend));
  await build({
    input,
    external,
    platform: 'node',
    output: { file, codeSplitting: false },
    logLevel: 'silent',
  });
  return (await shell(project, [process.execPath, file])).stdout;
}
