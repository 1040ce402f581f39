// The controls that open a visitor's file. It is read in a worker, and sent nowhere.
import { byId } from '../../dom.js';
import { type Scene, SPLAT_WORDS } from '../scene.js';
import type { Loaded } from './load.js';
import type { Order, Reply } from './load.worker.js';

export interface Stage {
  /** Rejects if the scene cannot be shown. Once `cancelled`, it shows nothing. */
  open(scene: Scene, cancelled: AbortSignal): Promise<void>;
  close(): void;
  isOpen(): boolean;
}

const picker = byId<HTMLInputElement>('scene-file');
const progress = byId<HTMLProgressElement>('scene-progress');
const status = byId('scene-status');
const closer = byId('close-scene');
const INVITATION = status.textContent;

function loadInWorker(order: Order, signal: AbortSignal): Promise<Loaded> {
  const worker = new Worker(new URL('./load.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Loaded>((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    worker.onerror = ({ message }) => reject(new Error(message ?? 'The reader did not load.'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (typeof data === 'number') progress.value = data;
      else if (typeof data === 'string') reject(new Error(data));
      else resolve(data);
    };
    worker.postMessage(order);
  }).finally(() => worker.terminate());
}

function describe(file: File, { scene, damaged }: Loaded): string {
  const count = (scene.splats.length / SPLAT_WORDS).toLocaleString('en');
  return `Done: ${file.name} has ${count} splats${damaged ? `, with ${damaged} damaged and not drawn` : ''}.`;
}

/** Takes files of up to `most` splats until the visit ends. A new file cancels the one before. */
export function acceptScenes(visit: AbortSignal, most: number, stage: Stage): void {
  let loading: AbortController | undefined;
  const tell = (text: string | null) => {
    status.textContent = text;
    progress.hidden = !loading;
    closer.textContent = loading ? 'Cancel' : 'Close';
    if (!loading && !stage.isOpen() && document.activeElement === closer) byId('open-scene').focus();
    closer.hidden = !loading && !stage.isOpen();
  };
  const cancel = () => {
    if (!loading) return;
    loading.abort();
    loading = undefined;
    tell('Cancelled.');
  };

  const load = async (files?: FileList | null) => {
    if (!files?.length) return;
    cancel();
    if (files.length > 1) return tell(`Failed: these are ${files.length} files. Drop one at a time.`);
    const [file] = files;
    loading = new AbortController();
    const { signal } = loading;
    progress.value = 0;
    tell(`Loading ${file.name}…`);
    status.scrollIntoView({ block: 'nearest' });
    let outcome: string;
    try {
      const loaded = await loadInWorker({ file, most }, signal);
      await stage.open(loaded.scene, signal);
      outcome = describe(file, loaded);
    } catch (error) {
      outcome = `Failed to open ${file.name}. ${(error as Error).message}`;
    }
    if (signal.aborted) return;
    loading = undefined;
    tell(outcome);
  };

  byId('open-scene').onclick = () => picker.click();
  picker.onchange = () => {
    load(picker.files);
    // Or the same file could not be chosen again.
    picker.value = '';
  };
  closer.onclick = () => {
    if (loading) return cancel();
    stage.close();
    tell(INVITATION);
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') load(event.dataTransfer.files);
  };
  window.addEventListener('dragover', onDrag, { signal: visit });
  window.addEventListener('drop', onDrag, { signal: visit });
  visit.addEventListener('abort', cancel);
}
