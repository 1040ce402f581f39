// What a user does in an empty project outside the checkout.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { shell } from '../../setup/test/helpers.mjs';
import { root } from '../../setup/workspace.mjs';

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

export async function typeCheck(project, scope) {
  const source = (backend) => `${program(scope, backend)}
    // @ts-expect-error: this would pass if the types had not been found.
    sort('keys');`;
  const files = ['cpu', 'webgpu', 'vulkan'].map((backend) => {
    writeFileSync(join(project, `${backend}.ts`), source(backend));
    return `${backend}.ts`;
  });
  const tsc = [process.execPath, join(root, 'node_modules/typescript/bin/tsc')];
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  const { stdout } = await shell(project, [...tsc, ...options, ...files]).catch((failure) => failure);
  expect(stdout).toBe('');
}
