import { type Loaded, loadScene } from './load.js';

export interface Order {
  readonly file: File;
  readonly most: number;
}

/** The fraction that is done, why the file is refused, or its scene. */
export type Reply = number | string | Loaded;

self.onmessage = ({ data: { file, most } }: MessageEvent<Order>) =>
  loadScene(file, most, (fraction) => postMessage(fraction)).then(
    (loaded) => postMessage(loaded, { transfer: [loaded.scene.splats.buffer] }),
    (error: Error) => postMessage(error.message),
  );
