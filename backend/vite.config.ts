import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const backend = fileURLToPath(new URL('.', import.meta.url));

/** Programs that the server starts through `forkChild`. */
const children = readdirSync(backend, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.child.ts'))
  .map((file) => [basename(file, '.ts'), join(backend, file)]);

export default defineConfig({
  root: join(backend, '..'),
  cacheDir: '.cache/vite-server',
  publicDir: false,
  // These come as hundreds of small files, and loading them one by one would take a third of every start.
  ssr: { noExternal: ['typebox', 'es-toolkit', 'd3-array', 'jose'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/server',
    rolldownOptions: {
      input: { belegwerk: join(backend, 'cli/belegwerk.ts'), ...Object.fromEntries(children) },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
});
