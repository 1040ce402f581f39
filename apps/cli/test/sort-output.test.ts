import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { BIN, scratch, start, vrdx } from './run.js';

const SORT = ['sort', '--backend', 'cpu'];
const long = () => '0.25\n-1.5\n'.repeat(1_000_000);

/** Runs a shell command in which `vrdx` is the command, and `sort` its sort on the CPU. */
function shell(command, cwd) {
  const prelude = 'vrdx() { "$0" "$BIN" "$@"; }; sort() { vrdx sort --backend cpu "$@"; };';
  const env = { ...process.env, BIN };
  return spawnSync('sh', ['-c', prelude + command, process.execPath], { cwd, env, encoding: 'utf8' });
}

function folderWith(content, options = {}) {
  const cwd = scratch();
  writeFileSync(join(cwd, 'a.txt'), content, options);
  return { cwd, read: () => readFileSync(join(cwd, 'a.txt'), 'utf8') };
}

test('sorting in place through a link keeps the link and the permissions', async () => {
  const { cwd, read } = folderWith('2\n1\n', { mode: 0o600 });
  symlinkSync('a.txt', join(cwd, 'link'));
  const { code, stdout } = await vrdx([...SORT, 'link', '-o', 'link'], { cwd });
  expect([code, stdout, read()]).toEqual([0, '', '1\n2\n']);
  expect(lstatSync(join(cwd, 'link')).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, 'a.txt')).mode & 0o777).toBe(0o600);
  expect(readdirSync(cwd)).toEqual(['a.txt', 'link']);
});

test('a link to a file that does not exist yet is followed', async () => {
  const { cwd } = folderWith('2\n1\n');
  symlinkSync('new.txt', join(cwd, 'link'));
  expect((await vrdx([...SORT, 'a.txt', '-o', 'link'], { cwd })).code).toBe(0);
  expect(readFileSync(join(cwd, 'new.txt'), 'utf8')).toBe('1\n2\n');
  expect(lstatSync(join(cwd, 'link')).isSymbolicLink()).toBe(true);
});

test.each([
  ['a.txt/x', 'not a directory'],
  ['loop', 'too many symbolic links encountered'],
])('the output %s is refused with its cause', async (output, cause) => {
  const { cwd } = folderWith('2\n1\n');
  symlinkSync('loop', join(cwd, 'loop'));
  const { code, stderr } = await vrdx([...SORT, 'a.txt', '-o', output], { cwd });
  expect([code, stderr]).toEqual([1, `error: Cannot write ${output}: ${cause}.\n`]);
});

test('a bad line leaves the input as it was', async () => {
  const { cwd, read } = folderWith('2\n1\nx\n');
  expect((await vrdx([...SORT, 'a.txt', '-o', 'a.txt'], { cwd })).code).toBe(1);
  expect(read()).toBe('2\n1\nx\n');
});

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s while writing leaves the input and nothing else',
  async (signal) => {
    const { cwd, read } = folderWith(long());
    const child = start([...SORT, 'a.txt', '-o', 'a.txt'], { cwd });
    const watcher = watch(cwd);
    await once(watcher, 'change');
    watcher.close();
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readdirSync(cwd)).toEqual(['a.txt']);
    expect(read() === long()).toBe(true);
  },
);

test('a write that fails half-way leaves the input and nothing else', () => {
  const content = '2\n1\n'.repeat(10_000);
  const { cwd, read } = folderWith(content);
  const { status, stderr } = shell('ulimit -f 8; sort a.txt -o a.txt', cwd);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write a.txt: file too large')]);
  expect(readdirSync(cwd)).toEqual(['a.txt']);
  expect(read()).toBe(content);
});

test('standard input to standard output', async () => {
  expect(await vrdx([...SORT, '-', '-o', '-', '--column', 'n'], { input: 'id,n\na,2\nb,1\n' })).toMatchObject(
    {
      code: 0,
      stdout: 'id,n\nb,1\na,2\n',
    },
  );
});

test.each(['/dev/stdout >>', '/dev/fd/1 >>', 'link >>', '/proc/self/fd/3 3>>'])(
  '-o %s log appends',
  (output) => {
    const { cwd } = folderWith('2\n1\n');
    symlinkSync('/dev/fd/1', join(cwd, 'link'));
    expect(shell(`echo kept >log; sort a.txt -o ${output}log; cat log`, cwd).stdout).toBe('kept\n1\n2\n');
  },
);

test.each([
  ['ulimit -f 1; sort a.txt -o - >b', 'standard output: file too large'],
  ['ulimit -f 1; vrdx sort --help >b', 'standard output: file too large'],
  ['sort a.txt -o - >/dev/full', 'standard output: no space left on device'],
  ['sort - -o b <.', 'standard input: it is a folder'],
])('%s fails', (command, cause) => {
  const { status, stderr } = shell(command, folderWith('2\n1\n'.repeat(1000)).cwd);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

test.each(['a.txt -o link', '- -o a.txt <a.txt', 'a.txt -o - >>a.txt'])(
  '--argsort %s is refused',
  (files) => {
    const { cwd, read } = folderWith('30\n10\n');
    symlinkSync('a.txt', join(cwd, 'link'));
    const { status, stderr } = shell(`sort --argsort ${files}`, cwd);
    expect([status, stderr, read()]).toEqual([2, expect.stringContaining('over the keys'), '30\n10\n']);
  },
);

test.each([`yes ${'1'.repeat(999)} | sort -`, 'sort - --type u32 </dev/zero'])(
  'more on standard input than memory holds is refused (%#)',
  (command) => {
    const { status, stderr } = shell(`ulimit -d 390000; ${command} -o b`, scratch());
    expect([status, stderr]).toEqual([1, expect.stringContaining('do not fit in memory. Split it.')]);
  },
);

test('a reader that leaves early is no failure', async () => {
  const child = start([...SORT, 'a.txt', '-o', '-'], folderWith(long()));
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect(stderr).not.toMatch(/error/i);
  expect(code).toBe(0);
});

test.each([
  [['missing.txt', '-o', 'b'], 1, 'Cannot read missing.txt: no such file'],
  [['.', '-o', 'b'], 1, 'it is a folder'],
  [['a.txt', '-o', 'missing/b'], 1, 'Cannot write missing/b: no such file'],
  [['a.txt', '-o', '.'], 1, 'it names a folder'],
  [['a.txt', '-o', 'b.npy'], 2, 'the name b.npy says npy'],
  [['a.txt'], 2, "required option '-o, --output <file>'"],
  [['a.txt', '-o', 'b', '--order', 'up'], 2, 'ascending, descending'],
  [['a.txt', '-o', '-', '--json'], 2, 'both write to standard output'],
  [['a.txt', '-o', 'b', '--device', '0'], 2, '--device has no meaning'],
])('%j exits with %i', async (args, code, message) => {
  const { cwd } = folderWith('1\n');
  expect(await vrdx([...SORT, ...args], { cwd })).toEqual({
    code,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(cwd)).toEqual(['a.txt']);
});
