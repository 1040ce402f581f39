import { backendOf } from '@vrdx/webgpu/backend';
import { describeDevice, explainLoss, openDevice } from './device.js';
import { byId, ignoreRepeatedPresses } from './dom.js';

/** Runs a view until `signal` says that the visitor has left it. */
type Enter = (device: GPUDevice, signal: AbortSignal) => void | Promise<void>;

const VIEWS: Record<string, () => Promise<{ enter: Enter }>> = {
  demo: () => import('./demo/view.js'),
  bench: () => import('./bench/view.js'),
  tune: () => import('./tune/view.js'),
};

let visit = new AbortController();

/** Ends the current visit, and shows the named view or none. */
function reveal(shown?: string): void {
  visit.abort();
  visit = new AbortController();
  byId('failure').hidden = shown !== undefined;
  for (const name of Object.keys(VIEWS)) byId(`${name}-view`).hidden = name !== shown;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === `#${shown}` ? 'page' : null;
  }
}

function fail(title: string, detail: string): void {
  reveal();
  byId('failure-title').textContent = title;
  byId('failure-detail').textContent = detail;
  // The focus may have been in the view that is now hidden.
  byId('failure-title').focus();
}

/** With no device, no view can run. */
function end(title: string, detail: string): void {
  window.onhashchange = null;
  byId('views').hidden = true;
  fail(title, detail);
}

async function route(device: GPUDevice): Promise<void> {
  const name = Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? 'demo';
  reveal(name);
  const { signal } = visit;
  try {
    const { enter } = await VIEWS[name]();
    if (!signal.aborted) await enter(device, signal);
  } catch (error) {
    if (!signal.aborted) fail('This view stopped', (error as Error).message);
  }
}

function start(device: GPUDevice): void {
  byId('device').textContent = describeDevice(backendOf(device).info);
  window.onhashchange = () => route(device);
  device.onuncapturederror = ({ error }) => fail('WebGPU reported an error', error.message);
  device.lost.then((info) => end('The device was lost', explainLoss(info)));
  route(device);
}

ignoreRepeatedPresses();
byId('reload').onclick = () => location.reload();
openDevice().then(start, (error: Error) => end('WebGPU is not available', error.message));
