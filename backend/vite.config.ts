import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, parseSync, Visitor, type Plugin, type Rolldown } from 'vite';

const backend = fileURLToPath(new URL('.', import.meta.url));

/** Programs that the server starts through `forkChild`. */
const children = readdirSync(backend, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.child.ts'))
  .map((file) => [basename(file, '.ts'), join(backend, file)]);

/**
 * Node 20 gives each `{ ...row, more }` a hidden class of its own, which slows down all code that reads such objects. An empty
 * spread in front changes nothing else, and has them share one.
 */
function shareHiddenClasses({ code, fileName }: Rolldown.OutputChunk): string {
  const cuts: number[] = [];
  new Visitor({
    ObjectExpression({ properties: [first, second] }): void {
      if (first?.type === 'SpreadElement' && second) cuts.push(first.start);
    },
  }).visit(parseSync(fileName, code).program);
  return [0, ...cuts].map((from, index) => code.slice(from, cuts[index])).join('...undefined, ');
}

/** It runs last, since the bundler would take the empty spreads out again. */
const quickenSpreads: Plugin = {
  name: 'quicken-spreads',
  generateBundle(_, bundle): void {
    for (const file of Object.values(bundle)) if (file.type === 'chunk') file.code = shareHiddenClasses(file);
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
