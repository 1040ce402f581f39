import { autotune, describeWorkload, type Search } from '@vrdx/tuner';
import { backendOf } from '@vrdx/webgpu/backend';
import { byId, createFigure, element, fillSelect, fillTable, formatNumber } from '../dom.js';
import { type Kept, keep, loadKept, mergeKept } from '../kept.js';
import { runOnSubmit, type Task } from '../task.js';
import { heatMaps } from './heat-map.js';

const searchInput = byId<HTMLSelectElement>('search');
const formatGain = new Intl.NumberFormat('en', { style: 'percent', signDisplay: 'exceptZero' }).format;
let searches: readonly Search[] = [];
let kept: Kept | undefined;

const drawMap = createFigure(byId('map-plot'), (width) =>
  heatMaps(searches[searchInput.selectedIndex], width),
);

function showSearches(shown: readonly Search[] = []): void {
  searches = shown;
  byId('map').hidden = !searches.length;
  fillSelect(
    searchInput,
    searches.map((search) => new Option(describeWorkload(search))),
  );
  drawMap();
}

function showKept(): void {
  showSearches(kept?.searches);
  byId('profile').hidden = !kept;
  if (!kept) return;
  byId('warnings').replaceChildren(...kept.warnings.map((warning) => element('li', warning)));
  fillTable(
    byId('profile-table'),
    ['Sort', 'Shape', 'Default, ms', 'Tuned, ms', 'Gain'],
    kept.profile.workloads.map(({ keyBits, values, tuning, evidence: { count, ms, defaultMs } }) => [
      describeWorkload({ keyBits, values, count }),
      `${tuning.workgroupSize} × ${tuning.partitionDivision}`,
      formatNumber(defaultMs),
      formatNumber(ms),
      formatGain(defaultMs / ms - 1),
    ]),
  );
}

function download(): void {
  const link = document.createElement('a');
  link.href = `data:application/json,${encodeURIComponent(`${JSON.stringify(kept?.profile, null, 2)}\n`)}`;
  link.download = 'vrdx-profile.json';
  link.click();
}

async function tune(device: GPUDevice, { signal, report }: Task): Promise<string> {
  showSearches();
  try {
    const {
      profile,
      searches: found,
      warnings,
      dropped,
    } = await autotune(backendOf(device), {
      quick: byId<HTMLSelectElement>('effort').value === 'quick',
      ...(byId<HTMLSelectElement>('workloads').value === 'splats' && { keyBits: 32, values: true }),
      signal,
      onProgress(progress) {
        report(progress.fraction, `Tuning ${progress.detail}…`);
        if (progress.searches.length !== searches.length) showSearches(progress.searches);
      },
    });
    const drops = new Set(dropped.map(({ reason }) => `A candidate was dropped: ${reason}`));
    kept = mergeKept({ profile, searches: found, warnings: [...warnings, ...drops] }, kept);
    return keep(device, kept)
      ? 'Done. The profile is kept in this browser.'
      : 'Done, but this browser does not let the page keep the profile. Download it.';
  } finally {
    showKept();
  }
}

export function enter(device: GPUDevice, signal: AbortSignal): void {
  kept = loadKept(device) ?? kept;
  showKept();
  searchInput.onchange = drawMap;
  byId('download').onclick = download;
  byId('forget').onclick = () => {
    kept = undefined;
    keep(device, kept);
    showKept();
    byId('tune-start').focus();
  };
  runOnSubmit(byId('tune-form'), signal, (task) => tune(device, task));
}
