import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { chromiumPath } from '../../../tools/setup/chromium.mjs';

export const SITE = fileURLToPath(new URL('..', import.meta.url));

/** Headless Chromium with WebGPU on its own SwiftShader, whichever driver the other tests use. */
export function launch() {
  const { VK_DRIVER_FILES, LD_LIBRARY_PATH, ...env } = process.env;
  return chromium.launch({
    executablePath: chromiumPath(),
    env,
    args: [
      '--enable-unsafe-webgpu',
      '--use-webgpu-adapter=swiftshader',
      // Without these, a WebGPU canvas has nothing to present to.
      '--enable-features=Vulkan',
      '--use-vulkan=swiftshader',
      '--use-angle=swiftshader',
    ],
  });
}

/** Serves a built folder on loopback. */
export async function serve(outDir: string) {
  const server = await preview({
    root: SITE,
    logLevel: 'silent',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
