import { isSearchOf } from '@vrdx/profiles/merge';
import { autotune, describeWorkload, type Profile, type Search } from '@vrdx/tuner';
import { describeCount } from '@vrdx/tuner/measure';
import { backendOf } from '@vrdx/webgpu/backend';
import { byId, createFigure, element, fillSelect, fillTable, formatNumber } from '../dom.js';
import { forget, keep, loadKept } from '../kept.js';
import { runOnSubmit, type Task } from '../task.js';
import { heatMaps, type Shape } from './heat-map.js';
import { outcomeOf, suitsPage, warningsOf } from './report.js';

type Entry = Profile['workloads'][number];

const SORTS = {
  all: {},
  splats: { keyBits: 32, values: true },
  '32-keys': { keyBits: 32, values: false },
  '64-pairs': { keyBits: 64, values: true },
  '64-keys': { keyBits: 64, values: false },
} as const;

const searchInput = byId<HTMLSelectElement>('search');
const formatGain = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' }).format;
/** What the map offers, and the entries that came of it: none while a search runs. */
let mapped: { searches: readonly Search[]; entries: readonly Entry[] } = { searches: [], entries: [] };
let searching = false;

const describeShape = ({ tuning }: Entry): string => `${tuning.workgroupSize} × ${tuning.partitionDivision}`;

const drawMap = createFigure(byId('map-plot'), (width) => {
  const search = mapped.searches[searchInput.selectedIndex];
  const entry = mapped.entries.find((each) => isSearchOf(each, search));
  byId('map-choice').textContent = entry
    ? `Outlined is your profile's shape, ${describeShape(entry)}. It comes from the final, which times whole tunings on more inputs, and keeps the default unless another is clearly faster.`
    : '';
  return heatMaps(search, entry?.tuning as Shape | undefined, width);
});

function showSearches(searches: readonly Search[] = [], entries: readonly Entry[] = []): void {
  mapped = { searches, entries };
  byId('map').hidden = !searches.length;
  fillSelect(
    searchInput,
    searches.map((search) => new Option(describeWorkload(search))),
  );
  drawMap();
}

function rowOf(entry: Entry): string[] {
  const { count, ms, defaultMs } = entry.evidence;
  // A later search took the counts below.
  const above = count < entry.minCount ? `, used above ${describeCount(entry.minCount - 1)}` : '';
  return [
    `${describeWorkload({ ...entry, count })}${above}`,
    describeShape(entry),
    formatNumber(defaultMs),
    formatNumber(ms),
    formatGain(defaultMs / ms - 1),
  ];
}

function showKept(device: GPUDevice): void {
  const kept = loadKept(device);
  if (!searching) showSearches(kept?.searches, kept?.profile.workloads);
  byId('profile').hidden = !kept;
  if (!kept) {
    // The last search's outcome says that its profile is kept.
    if (byId('tune-status').textContent?.startsWith('Done')) byId('tune-status').textContent = '';
    return;
  }
  byId('warnings').replaceChildren(...kept.warnings.filter(suitsPage).map((text) => element('li', text)));
  const header = ['Sort', 'Shape', 'Default, ms', 'Tuned, ms', 'Gain'];
  fillTable(byId('profile-table'), header, kept.profile.workloads.map(rowOf));
}

function download(device: GPUDevice): void {
  const link = document.createElement('a');
  link.href = `data:application/json,${encodeURIComponent(`${JSON.stringify(loadKept(device)?.profile, null, 2)}\n`)}`;
  link.download = 'vrdx-profile.json';
  link.click();
}

async function search(device: GPUDevice, { signal, report }: Task): Promise<string> {
  const quick = byId<HTMLSelectElement>('effort').value === 'quick';
  const sorts = byId<HTMLSelectElement>('workloads').value as keyof typeof SORTS;
  const earlier = loadKept(device);
  searching = true;
  showSearches();
  try {
    const result = await autotune(backendOf(device), {
      quick,
      ...SORTS[sorts],
      // The earlier winners compete, so that a quick search cannot undo a full one.
      hints: earlier ? [earlier.profile] : [],
      signal,
      onProgress({ fraction, detail, searches }) {
        report(fraction, `Tuning ${detail}…`);
        if (searches.length !== mapped.searches.length) showSearches(searches);
      },
    });
    const { profile, searches } = result;
    const warnings = warningsOf(result, quick, sorts === 'all');
    return outcomeOf(result, keep(device, { profile, searches, warnings }));
  } finally {
    searching = false;
    showKept(device);
  }
}

/** Tabs take turns: two searches at once would disturb each other's times, and miss each other's winners. */
async function tune(device: GPUDevice, task: Task): Promise<string> {
  let turn: Promise<string> | undefined;
  task.report(0, 'Waiting for any search in another tab…');
  await navigator.locks
    .request('vrdx tune', { signal: task.signal }, () => {
      turn = search(device, task);
      return turn;
    })
    .catch(() => task.signal.throwIfAborted());
  // A browser that denies storage also denies locks, and then tabs share nothing.
  return turn ?? search(device, task);
}

function offerUndo(device: GPUDevice, undo: () => void): void {
  byId('forgotten').hidden = false;
  byId('undo').focus();
  byId('undo').onclick = () => {
    undo();
    byId('forgotten').hidden = true;
    showKept(device);
    byId('download').focus();
  };
}

export function enter(device: GPUDevice, signal: AbortSignal): void {
  showKept(device);
  // Sent when another tab changes what is kept.
  window.addEventListener('storage', () => showKept(device), { signal });
  searchInput.onchange = drawMap;
  byId('download').onclick = () => download(device);
  byId('forget').onclick = () => {
    offerUndo(device, forget(device));
    showKept(device);
  };
  runOnSubmit(byId('tune-form'), signal, (task) => tune(device, task));
}
