import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { inject } from 'vitest';

export const run = promisify(execFile);

export const inPackage = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Runs Node on a driver, where it can import the published packages. Resolves to its stdout. */
export async function nodeOn(driver: string, args: string[]) {
  const options = { cwd: inPackage('../../apps/cli'), env: { ...process.env, ...inject('drivers')[driver] } };
  return (await run(process.execPath, args, options)).stdout;
}

export const DOCS = readFileSync(inPackage('../../docs/subgroup.md'), 'utf8');

export const sampleIn = (language: string) => DOCS.split(`\`\`\`${language}\n`)[1].split('```')[0];
