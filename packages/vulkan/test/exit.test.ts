import { expect, test } from 'vitest';
import { inProcess } from './helpers.js';

/** Resolves, with no `destroy`, while the driver is busy. It becomes the text of a script. */
async function startWork({ openDevice, sort }, work) {
  const device = await openDevice();
  if (work === 'compiling') {
    sort(device, new Uint32Array(100));
  } else {
    const [from, to] = [0, 1].map(() => device.createBuffer({ size: 2 ** 24 }));
    const encoder = device.createCommandEncoder();
    for (let i = 0; i < 16; i++) encoder.copyBufferToBuffer(from, 0, to, 0, from.size);
    device.submit(encoder);
    to.read(new Uint8Array(to.size));
  }
  await new Promise((resolve) => setTimeout(resolve, 5));
}

const inMain = (work, ending) => `(vrdx) => (${startWork})(vrdx, '${work}').then(() => { ${ending} })`;

/** Only the workers load the addon. The second starts when the first has ended. */
const inWorkers = (work, ending, parentEnding = '') => `async (_, entry) => {
  const { Worker } = require('node:worker_threads');
  const body = ${JSON.stringify(inMain(work, `require('node:worker_threads').parentPort.postMessage(0); ${ending}`))};
  for (let i = 0; i < 2; i++) {
    const worker = new Worker('import(' + JSON.stringify(entry) + ').then(' + body + ')', { eval: true });
    worker.on('message', () => { ${parentEnding} });
    await require('node:events').once(worker, 'exit');
  }
  process.exitCode = 5;
}`;

const COLD = { env: { MESA_SHADER_CACHE_DISABLE: 'true' } };

test.each(
  ['compiling', 'copying'].flatMap((work) => [
    ['process.exit', work, inMain(work, 'process.exit(5)')],
    [
      'an uncaught error',
      work,
      inMain(work, "process.on('exit', () => { process.exitCode = 5; }); throw 0;"),
    ],
    ['process.exit in a worker', work, inWorkers(work, 'process.exit()')],
    ['terminating a worker', work, inWorkers(work, '', 'worker.terminate()')],
    ['process.exit beside a worker', work, inWorkers(work, '', 'process.exit(5)')],
  ]),
)('%s while %s ends cleanly', async (_how, _work, script) => {
  expect(await inProcess(script, COLD)).toMatchObject({ status: 5, stdout: '' });
});

test('a script that drops its device in mid-work runs to its end, and exits', async () => {
  const script = inMain('copying', "gc(); process.on('beforeExit', () => console.log('ended'));");
  expect(await inProcess(script)).toEqual({ status: 0, stdout: 'ended\n', stderr: '' });
});
