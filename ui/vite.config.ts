import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  resolve: { alias: { $api: '/src/api/index.ts', $app: '/src/app/index.ts', $kit: '/src/kit/index.ts' } },
  server: { host: '127.0.0.1', port: 1420, strictPort: true },
  // The CSP allows no font or script as a data URL.
  build: {
    target: 'safari16',
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 900,
  },
});
