import { backendOf } from '@vrdx/webgpu/backend';
import { byId, formatMs } from '../dom.js';
import { loadKept } from '../kept.js';
import { createCloud } from './cloud.js';
import { acceptScenes } from './files/accept.js';
import { type Camera, createOrbit } from './orbit.js';
import { createRenderer, mostSplats, type Renderer, STEPS } from './renderer.js';
import { type Scene, SPLAT_WORDS } from './scene.js';
import { createTimer, type Timer } from './timer.js';

const canvas = byId<HTMLCanvasElement>('canvas');
const countInput = byId<HTMLInputElement>('count');
const sortingInput = byId<HTMLInputElement>('sorting');
const context = canvas.getContext('webgpu') as GPUCanvasContext;
const format = navigator.gpu.getPreferredCanvasFormat();
const SOFTWARE_COUNT_BITS = 13;

/** The visitor's own scene, which outlasts a look at the other views. */
let opened: Scene | undefined;

/** That scene, or else how many splats the knot has. */
const chosen = (): Scene | number => opened ?? 2 ** countInput.valueAsNumber;
const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

function showCount(): void {
  const choice = chosen();
  const count = typeof choice === 'number' ? choice : choice.splats.length / SPLAT_WORDS;
  countInput.disabled = !!opened;
  countInput.ariaValueText = count.toLocaleString('en');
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

/** Draws frames for as long as they are `wanted`. */
async function animate(
  device: GPUDevice,
  renderer: Renderer,
  wanted: () => boolean,
  camera: (elapsedMs: number) => Camera,
  timer?: Timer,
): Promise<void> {
  const readouts = STEPS.map((step) => createReadout(`${step}-time`));
  const showFrame = createReadout('frame-time');
  let before = await nextFrame();
  let previous: Promise<unknown> | undefined;

  for (let now = await nextFrame(); wanted(); now = await nextFrame()) {
    fitCanvas();
    const sorted = sortingInput.checked;
    const encoder = device.createCommandEncoder();
    renderer.encode(encoder, {
      camera: camera(Math.min(now - before, 100)),
      target: context.getCurrentTexture(),
      sorted,
      timestamps: timer?.timestamps,
    });
    device.queue.submit([encoder.finish()]);

    const showSteps = (times?: number[]) => {
      for (const [i, step] of STEPS.entries()) {
        if (step === 'sort' && !(sorted && sortingInput.checked)) byId('sort-time').textContent = 'off';
        else if (times) readouts[i](times[i]);
        else if (!timer) byId(`${step}-time`).textContent = 'no timer';
      }
    };
    showSteps();
    timer?.read().then(showSteps, () => {});
    showFrame(now - before);
    before = now;
    // Two frames in flight at most, or a slow device would fall ever further behind the controls.
    await previous;
    if (previous && wanted()) byId('preparing').hidden = true;
    previous = device.queue.onSubmittedWorkDone();
  }
}

export async function enter(device: GPUDevice, signal: AbortSignal): Promise<void> {
  const { hardware, timestamps } = backendOf(device).info;
  const most = mostSplats(device);
  countInput.max = String(Math.min(Number(countInput.max), Math.floor(Math.log2(most))));
  if (!hardware && !countInput.oninput) countInput.valueAsNumber = SOFTWARE_COUNT_BITS;
  countInput.oninput = showCount;
  showCount();
  context.configure({ device, format, alphaMode: 'premultiplied' });
  const camera = createOrbit(canvas, byId('zoom'), signal);
  const timer = timestamps ? createTimer(device) : undefined;

  const rendererFor = (scene: Scene) => createRenderer(device, format, scene, loadKept(device)?.profile);
  const prepare = async (choice: Scene | number) => {
    byId('preparing').hidden = false;
    // Making the cloud blocks the page, so the notice is painted first.
    await nextFrame().then(nextFrame);
    return rendererFor(typeof choice === 'number' ? createCloud(choice) : choice);
  };
  // A file's renderer is made beside the running one, so that a failure leaves the scene as it was.
  let ready: Renderer | undefined;
  const choose = (scene?: Scene, renderer?: Renderer) => {
    ready?.destroy();
    [opened, ready] = [scene, renderer];
    showCount();
  };
  acceptScenes(signal, most, {
    async open(scene, cancelled) {
      const renderer = await rendererFor(scene);
      if (cancelled.aborted) renderer.destroy();
      else choose(scene, renderer);
    },
    close: () => choose(),
    isOpen: () => !!opened,
  });

  while (!signal.aborted) {
    const [choice, made] = [chosen(), ready];
    ready = undefined;
    const renderer = made ?? (await prepare(choice));
    await animate(device, renderer, () => !signal.aborted && chosen() === choice, camera, timer);
    renderer.destroy();
  }
  ready?.destroy();
  timer?.destroy();
}
