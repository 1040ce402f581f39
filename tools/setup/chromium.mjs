import { join } from 'node:path';
import { programsFromDebian } from './fetch.mjs';
import { attempt, findProgram, runScript, SetupError } from './process.mjs';

/** The browser for the tests: VRDX_CHROMIUM, else one on PATH, else Debian's, fetched into the cache. */
export function chromiumPath() {
  const installed =
    process.env.VRDX_CHROMIUM ||
    ['chromium', 'google-chrome', 'chromium-browser'].map(findProgram).find(Boolean);
  if (installed) return installed;
  const bin = attempt(() =>
    programsFromDebian('chromium', ['usr/lib/chromium/chromium'], (root) => ({
      // Used only on a system with no fonts of its own, where they were unpacked with the browser.
      FONTCONFIG_PATH: `/etc/fonts:${root}/etc/fonts`,
      XDG_DATA_HOME: `${root}/usr/share`,
    })),
  );
  if (bin instanceof SetupError) {
    throw new SetupError(
      `Install Chromium or Google Chrome, or set VRDX_CHROMIUM to its path. ${bin.message}`,
    );
  }
  return join(bin, 'chromium');
}

await runScript(import.meta.url, () => console.log(chromiumPath()));
