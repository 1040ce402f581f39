import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Adapter } from './addon.js';

/** Tuning compiles many kernels that never run again. Past this size the cache starts afresh. */
const MAX_BYTES = 2 ** 25;
const DIGEST_BYTES = 32;

export interface PipelineCache {
  /** Empty unless this device and driver wrote the file, and it is whole. */
  readonly data: Uint8Array;
  save(getData: () => Uint8Array): void;
}

/**
 * The file is a digest, then the driver's data. Drivers may crash on data that is damaged or not theirs, so
 * the digest covers both, and also catches a file that two processes wrote at once.
 */
export function openPipelineCache(adapter: Adapter): PipelineCache {
  const { vendorId, deviceId, driverName, driverVersion, driverInfo, cacheUuid } = adapter;
  const name = [vendorId, deviceId, driverName.replace(/\W/g, '')].join('-');
  const home = process.env.VRDX_HOME || envPaths('vrdx', { suffix: '' }).cache;
  const path = resolve(home, 'pipelines', `${name}.bin`);
  const uuid = Buffer.from(cacheUuid).toString('hex');
  const owner = JSON.stringify([name, driverVersion, driverInfo, uuid, process.arch]);
  const digestOf = (data: Uint8Array): Buffer => createHash('sha256').update(owner).update(data).digest();

  let data: Uint8Array = new Uint8Array();
  let stored: Buffer | undefined;
  try {
    const status = statSync(path);
    // Opening a pipe would wait for ever.
    if (!status.isFile()) return { data, save() {} };
    const file = status.size <= DIGEST_BYTES + MAX_BYTES ? readFileSync(path) : Buffer.alloc(0);
    const [digest, rest] = [file.subarray(0, DIGEST_BYTES), file.subarray(DIGEST_BYTES)];
    if (digest.equals(digestOf(rest))) [stored, data] = [Buffer.from(digest), rest];
  } catch {
    // With no cache, pipelines only take longer to compile.
  }

  return {
    data,
    save(getData) {
      try {
        const current = getData();
        if (current.length > MAX_BYTES) return rmSync(path, { force: true });
        const digest = digestOf(current);
        if (stored?.equals(digest)) return;
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, Buffer.concat([digest, current]));
        stored = digest;
      } catch {
        // A read-only home or a full disk must not fail a sort.
      }
    },
  };
}
