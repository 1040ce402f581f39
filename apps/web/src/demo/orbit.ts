import { mat4 } from 'wgpu-matrix';

const RADIANS_PER_PIXEL = 0.008;
const IDLE_RADIANS_PER_MS = 0.0002;
/** A key turns the camera as a drag of this many pixels does. */
const KEY_DRAGS: Record<string, [number, number]> = {
  ArrowLeft: [-20, 0],
  ArrowRight: [20, 0],
  ArrowUp: [0, -20],
  ArrowDown: [0, 20],
};

export interface Camera {
  readonly view: Float32Array;
  /** The focal length, in pixels. */
  readonly focal: number;
}

/** Returns a function that gives the camera, after `elapsedMs` more of its idle turning. */
export function createOrbit(
  canvas: HTMLCanvasElement,
  zoom: HTMLInputElement,
  signal: AbortSignal,
): (elapsedMs: number) => Camera {
  let [yaw, pitch] = [-0.4, 0.25];
  let idle = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  let last = { x: 0, y: 0 };
  const turn = (right: number, down: number) => {
    idle = false;
    yaw += right * RADIANS_PER_PIXEL;
    pitch = Math.max(-1.5, Math.min(1.5, pitch + down * RADIANS_PER_PIXEL));
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    react: (event: HTMLElementEventMap[Type]) => void,
  ) => canvas.addEventListener(type, react, { signal });

  on('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary) last = event;
  });
  on('pointermove', (event) => {
    if (!event.isPrimary || !canvas.hasPointerCapture(event.pointerId)) return;
    turn(event.x - last.x, event.y - last.y);
    last = event;
  });
  const onKey = (event: KeyboardEvent) => {
    // Sliders use the arrows themselves, and the browser has shortcuts such as Alt+Left.
    const taken =
      (event.target as HTMLInputElement).type === 'range' || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || !KEY_DRAGS[event.key]) return;
    event.preventDefault();
    turn(...KEY_DRAGS[event.key]);
  };
  window.addEventListener('keydown', onKey, { signal });

  return (elapsedMs) => {
    if (idle) yaw += elapsedMs * IDLE_RADIANS_PER_MS;
    const view = mat4.translation([0, 0, -6 * 0.985 ** zoom.valueAsNumber]);
    return {
      view: mat4.rotateY(mat4.rotateX(view, pitch), yaw),
      focal: 1.25 * Math.min(canvas.width, canvas.height),
    };
  };
}
