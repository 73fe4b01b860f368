import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const server = `http://127.0.0.1:${process.env.PORT ?? 8080}`;

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  cacheDir: '../.cache/vite-portal',
  plugins: [react()],
  build: {
    outDir: '../dist/portal',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    // One request for all that the first page needs: on a phone each further one costs a round trip.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first-page', tags: ['$initial'] }] } } },
  },
  server: { proxy: { '^/(api|auth|admin|health)\\b': { target: server } } },
});
