import { defineConfig } from 'vite';

// Relative addresses, so that the built site works from any folder of any host.
export default defineConfig({ base: './' });
