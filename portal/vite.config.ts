import { writeFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { build, defineConfig, type Plugin } from 'vite';

const server = `http://127.0.0.1:${process.env.PORT ?? 8080}`;

/** The server sends a file's `.br` or `.gz` twin to a browser that takes it. */
const precompress = (): Plugin => ({
  name: 'precompress',
  writeBundle({ dir = '' }, bundle): void {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file))) {
      const path = join(dir, name);
      const content = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(content));
      writeFileSync(`${path}.gz`, gzipSync(content));
    }
  },
});

const locate = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/**
 * The door's page is built apart, so that its scanner adds nothing to the portal. Its files have fixed names, by which its
 * service worker keeps them.
 */
const buildDoor = (): Plugin => ({
  name: 'door',
  apply: 'build',
  async closeBundle(): Promise<void> {
    await build({
      configFile: false,
      logLevel: 'warn',
      root: locate('door'),
      base: '/einlass/',
      plugins: [react(), precompress()],
      build: {
        outDir: locate('../dist/portal/einlass'),
        emptyOutDir: true,
        modulePreload: { polyfill: false },
        rolldownOptions: {
          checks: { bundlerTimings: false },
          input: { index: locate('door/index.html'), worker: locate('door/worker.ts') },
          output: { entryFileNames: '[name].js', assetFileNames: '[name][extname]' },
        },
      },
    });
  },
});

export default defineConfig({
  root: locate('.'),
  cacheDir: '../.cache/vite-portal',
  plugins: [react(), precompress(), buildDoor()],
  build: {
    outDir: '../dist/portal',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    // One request for all that the first page needs: on a phone each further one costs a round trip.
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: { codeSplitting: { groups: [{ name: 'first-page', tags: ['$initial'] }] } },
    },
  },
  server: { proxy: { '^/(api|auth|admin|health|belegungsplan|einlass)\\b': { target: server } } },
});
