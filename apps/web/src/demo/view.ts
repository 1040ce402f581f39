import { backendOf } from '@vrdx/webgpu/backend';
import { byId, formatMs } from '../dom.js';
import { loadKept } from '../kept.js';
import { createCloud, splatRadius } from './cloud.js';
import { type Camera, createOrbit } from './orbit.js';
import { createRenderer } from './renderer.js';
import { createTimer, type Timer } from './timer.js';

const canvas = byId<HTMLCanvasElement>('canvas');
const countInput = byId<HTMLInputElement>('count');
const sortingInput = byId<HTMLInputElement>('sorting');
const context = canvas.getContext('webgpu') as GPUCanvasContext;
const format = navigator.gpu.getPreferredCanvasFormat();
const SOFTWARE_COUNT_BITS = 13;

const chosenCount = (): number => 2 ** countInput.valueAsNumber;
const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function showCount(): void {
  countInput.ariaValueText = chosenCount().toLocaleString('en');
  byId('count-text').textContent = countInput.ariaValueText;
}

/** Shows means over half a second, which are readable, and finer than a browser's rounded timestamps. */
function createReadout(id: string): (ms: number) => void {
  let [sum, samples, due] = [0, 0, 0];
  return (ms) => {
    sum += ms;
    samples++;
    if (performance.now() < due) return;
    byId(id).textContent = formatMs(sum / samples);
    [sum, samples, due] = [0, 0, performance.now() + 500];
  };
}

function fitCanvas(): void {
  const density = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
    (size) => Math.ceil(size * density) || 1,
  );
  if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
}

/** Draws frames until the visitor leaves or chooses another count. */
async function animate(
  device: GPUDevice,
  signal: AbortSignal,
  camera: (elapsedMs: number) => Camera,
  timer?: Timer,
): Promise<void> {
  const count = chosenCount();
  byId('preparing').hidden = false;
  // Making the cloud blocks the page, so the notice is painted first.
  await nextFrame().then(nextFrame);
  const renderer = await createRenderer(device, format, createCloud(count), loadKept(device)?.profile);
  const showSort = createReadout('sort-time');
  const showFrame = createReadout('frame-time');
  let before = await nextFrame();
  let previous: Promise<unknown> | undefined;

  for (let now = await nextFrame(); !signal.aborted && count === chosenCount(); now = await nextFrame()) {
    fitCanvas();
    const sorted = sortingInput.checked;
    const { viewProjection, scale } = camera(Math.min(now - before, 100));
    const encoder = device.createCommandEncoder();
    renderer.encode(encoder, {
      uniforms: Float32Array.of(...viewProjection, ...scale.map((s) => s * splatRadius(count)), +sorted),
      target: context.getCurrentTexture().createView(),
      sorted,
      timestampWrites: timer?.timestampWrites,
    });
    device.queue.submit([encoder.finish()]);

    if (!sorted || !timer) byId('sort-time').textContent = sorted ? 'no timer here' : 'off';
    else
      timer.read().then(
        (ms) => sortingInput.checked && showSort(ms),
        () => {},
      );
    showFrame(now - before);
    before = now;
    // Two frames in flight at most, or a slow device would fall ever further behind the controls.
    await previous;
    if (previous && !signal.aborted) byId('preparing').hidden = true;
    previous = device.queue.onSubmittedWorkDone();
  }
  renderer.destroy();
}

export async function enter(device: GPUDevice, signal: AbortSignal): Promise<void> {
  const { hardware, timestamps } = backendOf(device).info;
  if (!hardware && !countInput.oninput) countInput.valueAsNumber = SOFTWARE_COUNT_BITS;
  countInput.oninput = showCount;
  showCount();
  context.configure({ device, format, alphaMode: 'premultiplied' });
  const camera = createOrbit(canvas, byId('zoom'), signal);
  const timer = timestamps ? createTimer(device) : undefined;
  while (!signal.aborted) await animate(device, signal, camera, timer);
  timer?.destroy();
}
