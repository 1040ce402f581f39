import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defaultTuning, resolveTuning } from '@vrdx/core/internal';
import { profilesFor } from '@vrdx/profiles';
import { parseProfile } from '@vrdx/profiles/schema';
import { profileName, readProfileFile, readPublished, readStore, storeFolder } from '@vrdx/profiles/store';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { profilesFor as profilesInBrowser } from '../dist/index.js';
import { withArchitecture } from '../src/architecture.js';
import { matchPublished } from '../src/match.js';
import { DEVICE, exampleOperation, exampleProfile } from './example.js';

const GOOD = exampleProfile();
const TEXT = JSON.stringify(GOOD, null, 2);
const withEntry = (change: object) => ({ ...GOOD, workloads: [{ ...GOOD.workloads[0], ...change }] });

function put(name: string, content: string | Buffer) {
  writeFileSync(join(storeFolder(), name), content);
  return join(storeFolder(), name);
}

beforeEach(() => {
  rmSync(storeFolder(), { recursive: true, force: true });
  mkdirSync(storeFolder());
});

describe('format', () => {
  const schemaFile = createRequire(import.meta.url).resolve('@vrdx/profiles/profile.schema.json');
  const conforms = new Ajv().compile(JSON.parse(readFileSync(schemaFile, 'utf8')));

  test('the shipped JSON Schema and the parser accept a profile, and the parser drops unknown fields', () => {
    expect(conforms({ ...GOOD, host: 'mine' })).toBe(true);
    expect(parseProfile({ ...GOOD, host: 'mine' })).toEqual(GOOD);
  });

  test('both accept the entries of other operations, even unknown ones, with or without sorts', () => {
    const operations = [exampleOperation(), exampleOperation('of a later release')];
    for (const json of [
      { ...GOOD, operations },
      { ...GOOD, workloads: [], operations },
    ]) {
      expect(conforms(json)).toBe(true);
      expect(parseProfile(json)).toEqual(json);
    }
  });

  test.each([
    [{ ...GOOD, operations: [{ ...exampleOperation(), kernels: undefined }] }, /operations\[0\]\.kernels/],
    [{ ...GOOD, workloads: [], operations: [] }, /no entries/],
    [null, /top level/],
    [{ ...GOOD, version: 2 }, /newer profile format 2.*update vrdx/],
    [{ ...GOOD, workloads: [] }, /workloads/],
    [exampleProfile({ backend: 'cuda' }), /device\.backend/],
    [withEntry({ keyBits: 16 }), /workloads\[0\]\.keyBits/],
    [withEntry({ tuning: { workgroupSize: {} } }), /tuning\.workgroupSize/],
    [withEntry({ evidence: undefined }), /evidence/],
  ])('both refuse case %#', (json, message) => {
    expect(conforms(json)).toBe(false);
    expect(() => parseProfile(json)).toThrow(message);
  });

  test.each([
    ['a BOM and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['exactly 1 MB', TEXT.padEnd(1_000_000)],
  ])('a file with %s is read', (_, content) => {
    expect(readProfileFile(put('a.json', content))).toEqual(GOOD);
  });

  test.each([
    ['is empty', ''],
    ['is truncated', TEXT.slice(0, 200)],
    ['is too large', TEXT.padEnd(1_000_001)],
    ['is not a vrdx profile', '{}'],
  ])('a file that %s is refused by name', (cause, content) => {
    const path = put('a.json', content);
    expect(() => readProfileFile(path)).toThrow(`${path} ${cause}`);
  });

  test('any device gets a name that is safe in a path and a package name', () => {
    const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 256 }), fc.constant('../../<b> $(x)'));
    const safe = (vendor: string, device: string) => {
      expect(profileName({ ...DEVICE, vendor, device })).toMatch(/^webgpu(-[a-z0-9]+)+$/);
    };
    fc.assert(fc.property(text, text, safe), { seed: 1 });
    expect(profileName({ ...DEVICE, device: '显卡甲' })).not.toBe(
      profileName({ ...DEVICE, device: '显卡乙' }),
    );
  });
});

describe('matching', () => {
  const divisions = (matched) => matched.map(({ workloads }) => workloads[0].tuning.partitionDivision);

  test("the store gives the device's own profile, then a browser's for its architecture", () => {
    const profiles = [
      { device: '', driver: '' },
      { driver: 'older' },
      { backend: 'vulkan' },
      { device: 'Acme 200' },
    ];
    for (const [i, device] of profiles.entries()) {
      put(`${i}.json`, JSON.stringify(exampleProfile(device, { partitionDivision: i })));
    }
    expect(divisions(profilesFor(DEVICE))).toEqual([1, 0]);
    expect(profilesInBrowser(DEVICE)).toEqual([]);
  });

  test('bad files in the store are skipped and named', () => {
    put('bad.json', '{');
    mkdirSync(join(storeFolder(), 'folder.json'));
    put('good.json', TEXT);
    expect(profilesFor(DEVICE)).toHaveLength(1);
    expect(readStore().skipped.map(({ problem }) => problem)).toEqual([
      expect.stringContaining('bad.json is truncated'),
      expect.stringContaining('folder.json is not a file'),
    ]);
  });

  test('a published profile for the device leads those for its architecture; hidden names match nothing', () => {
    const table = [{ device: 'Acme 200' }, {}, { vendor: 'other' }, { architecture: '', device: '' }].map(
      (device, i) => {
        const profile = exampleProfile(device, { partitionDivision: i });
        return { ...profile.device, workloads: profile.workloads };
      },
    );
    expect(divisions(matchPublished(DEVICE, table))).toEqual([1, 0, 1]);
    expect(matchPublished({ ...DEVICE, device: '' }, table).map(({ source }) => source)).toEqual([
      'architecture',
      'architecture',
    ]);
    expect(matchPublished({ ...DEVICE, device: '', architecture: '' }, table)).toEqual([]);
  });

  test.each([
    ['nvidia-h200', 'hopper'],
    ['NVIDIA H100 80GB HBM3', 'hopper'],
    ['NVIDIA GeForce RTX 4090', 'lovelace'],
    ['NVIDIA RTX A1000', ''],
  ])('%s has the architecture "%s"', (device, architecture) => {
    expect(withArchitecture({ ...DEVICE, vendor: 'nvidia', architecture: '', device }).architecture).toBe(
      architecture,
    );
  });

  test('each shipped profile matches its device, and a browser on its architecture', () => {
    const { profiles, skipped } = readPublished();
    expect(skipped).toEqual([]);
    for (const { profile } of profiles) {
      const workloads = [...profile.workloads, ...(profile.operations ?? [])].map(
        ({ evidence, kernels, ...rest }) => rest,
      );
      expect(profilesFor(profile.device)[0]).toEqual({ source: 'published', workloads });
      const hidden = { ...withArchitecture(profile.device), device: '', driver: '' };
      if (hidden.backend !== 'webgpu' || !hidden.architecture) continue;
      expect(profilesInBrowser(hidden)).toContainEqual({ source: 'architecture', workloads });
    }
  });
});

describe('resolving', () => {
  const limits = {
    workgroupSize: 256,
    workgroupMemory: 16384,
    workgroupsPerDimension: 65535,
    bindingSize: 2 ** 27,
    bufferSize: 2 ** 28,
    alignment: 256,
  };
  const request = { keyType: 'f32', maxCount: 1000, values: 'none', order: 'ascending', bits: [0, 32] };
  const matched = (source: string, tuning: object) => ({
    source,
    workloads: withEntry({ tuning }).workloads,
  });
  const backend = {
    profiles: [
      matched('stored', { workgroupSize: 1024 }),
      matched('published', { partitionDivision: 5, future: 1 }),
    ],
  };

  test.each([
    ['what does not fit is passed over', {}, {}, 'published', { partitionDivision: 5 }],
    [
      "the caller's profile replaces the matched ones",
      {},
      { profile: GOOD },
      'profile',
      { partitionDivision: 3 },
    ],
    [
      "the caller's parameters go on top",
      {},
      { tuning: { workgroupSize: 64 }, profile: GOOD },
      'caller',
      { workgroupSize: 64, partitionDivision: 3 },
    ],
    ['a sort that no entry covers takes the default', { values: 'indices' }, {}, 'default', {}],
  ])('%s', (_, sort, options, source, changes) => {
    const sorted = { ...request, ...sort };
    expect(resolveTuning(backend, sorted, limits, options)).toEqual({
      source,
      tuning: { ...defaultTuning(sorted, limits), ...changes },
    });
  });

  test('a tile for the sample sort is not taken for the passes of a few bits', () => {
    const sourceOf = (end, adaptiveFrom) => {
      const profiles = [matched('stored', { algorithm: 'adaptive', adaptiveFrom })];
      return resolveTuning({ profiles }, { ...request, bits: [0, end] }, limits).source;
    };
    const { maxCount } = request;
    expect([sourceOf(16, maxCount), sourceOf(17, maxCount), sourceOf(16, maxCount + 1)]).toEqual([
      'default',
      'stored',
      'stored',
    ]);
  });

  test.each([
    null,
    TEXT,
    { ...GOOD, version: 2 },
    { ...GOOD, workloads: [null] },
    { ...GOOD, operations: {} },
  ])('the option refuses case %#', (profile) => {
    expect(() => resolveTuning({}, request, limits, { profile })).toThrow(
      expect.objectContaining({ code: 'INVALID_PROFILE' }),
    );
  });
});
