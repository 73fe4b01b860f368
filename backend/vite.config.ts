import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { shareHiddenClasses } from '../resources/scripts/spreads.ts';

const backend = fileURLToPath(new URL('.', import.meta.url));

/** Programs that the server starts through `forkChild`. */
const children = readdirSync(backend, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.child.ts'))
  .map((file) => [basename(file, '.ts'), join(backend, file)]);

/** It runs last, since the bundler would take the empty spreads out again. */
const quickenSpreads: Plugin = {
  name: 'quicken-spreads',
  generateBundle(_, bundle): void {
    for (const file of Object.values(bundle))
      if (file.type === 'chunk') file.code = shareHiddenClasses(file.code, file.fileName);
  },
};

export default defineConfig({
  root: join(backend, '..'),
  cacheDir: '.cache/vite-server',
  publicDir: false,
  plugins: [quickenSpreads],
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
