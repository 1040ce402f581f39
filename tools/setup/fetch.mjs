// Unpacks programs from conda-forge and from the system's apt sources into the cache. Nothing here
// needs root, and nothing changes the system.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { cached } from './cache.mjs';
import { attempt, capture, findProgram, notice, quote, SetupError } from './process.mjs';

/** @type {string[] | undefined} The apt-get command, once its package lists are fetched. */
let apt;

/**
 * Returns a conda prefix that holds `specs`. Change `name` whenever `specs` change.
 *
 * @param {string} name
 * @param {string[]} specs
 */
export function fromConda(name, specs) {
  return cached(name, (prefix) => {
    const client = ['micromamba', 'mamba', 'conda'].map((program) => findProgram(program)).find(Boolean);
    if (!client) {
      throw new SetupError(
        `Install micromamba (or mamba or conda): it is needed to fetch ${specs.join(', ')} from conda-forge.`,
      );
    }
    notice(`Fetching ${specs.join(', ')} from conda-forge`);
    capture(
      [client, 'create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...specs],
      {
        env: { ...process.env, MAMBA_REGISTER_ENVS: 'false', CONDA_REGISTER_ENVS: 'false' },
      },
    );
  });
}

/**
 * Returns a folder in which Debian's `packages` are unpacked, as they would be under `/`.
 *
 * @param {string} name
 * @param {string[]} packages
 * @param {{ dependencies?: boolean }} [options] `dependencies` adds those that the system lacks.
 */
export function fromDebian(name, packages, { dependencies = false } = {}) {
  return cached(name, (root) => {
    if (!findProgram('apt-get')) {
      throw new SetupError(`Cannot fetch Debian's ${packages.join(', ')}: this system has no apt-get.`);
    }
    notice(`Fetching ${packages.join(', ')} with apt-get`);
    const work = mkdtempSync(join(tmpdir(), 'vrdx-debs-'));
    try {
      apt ??= privateApt();
      const wanted = dependencies ? withMissingDependencies(apt, packages) : packages;
      capture([...apt, 'download', ...wanted], { cwd: work });
      for (const file of readdirSync(work).filter((file) => file.endsWith('.deb'))) {
        capture(['dpkg-deb', '--extract', join(work, file), root]);
      }
    } finally {
      rmSync(work, { recursive: true, force: true });
    }
  });
}

/**
 * Returns a folder for PATH, with a launcher for each of `programs` from one Debian package.
 *
 * @param {string} name The package.
 * @param {string[]} programs Their paths in the package.
 * @param {(root: string) => Record<string, string>} [variables] What else they need to run from `root`.
 */
export function programsFromDebian(name, programs, variables) {
  return cached(`${name}-bin`, (bin) => {
    const root = fromDebian(name, [name], { dependencies: true });
    const env = { LD_LIBRARY_PATH: libraryFolders(root).join(':'), ...variables?.(root) };
    const exports = Object.entries(env).map(
      ([key, value]) => `export ${key}=${quote(value)}"\${${key}:+:$${key}}"`,
    );
    mkdirSync(bin);
    for (const program of programs) {
      const script = ['#!/bin/sh', ...exports, `exec ${quote(join(root, program))} "$@"\n`];
      writeFileSync(join(bin, basename(program)), script.join('\n'), { mode: 0o755 });
    }
  });
}

/** @param {string} root */
function libraryFolders(root) {
  const triplet = `${machine()}-linux-gnu`;
  return ['usr/lib', `usr/lib/${triplet}`, `lib/${triplet}`, `usr/lib/${triplet}/pulseaudio`].map((folder) =>
    join(root, folder),
  );
}

/** The system's package lists may be stale or absent, and only root may refresh them. */
function privateApt() {
  const folder = mkdtempSync(join(tmpdir(), 'vrdx-apt-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'lists', 'partial'), { recursive: true });
  const settings = [`Dir::State::Lists=${folder}/lists`, `Dir::Cache=${folder}`, `Dir::Log=${folder}`];
  const apt = ['apt-get', '-qq', ...settings.flatMap((setting) => ['-o', setting])];
  // One broken source need not stop us: the download fails if it was the one that mattered.
  const failure = attempt(() => capture([...apt, 'update']));
  if (failure instanceof SetupError) notice(failure.message);
  return apt;
}

/**
 * @param {string[]} apt
 * @param {string[]} packages
 */
function withMissingDependencies(apt, packages) {
  const plan = capture([...apt, 'install', '--simulate', '--no-install-recommends', ...packages]);
  return [...new Set([...packages, ...Array.from(plan.matchAll(/^Inst (\S+)/gm), (match) => match[1])])];
}
