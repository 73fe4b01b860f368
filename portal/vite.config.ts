import { writeFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { mapValues } from 'es-toolkit';
import { build, defineConfig, normalizePath, type Plugin, type Rolldown } from 'vite';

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

/** The pages beside the catalogue that a town's website links to. */
const LINKED_PAGES = {
  'bookable-detail': 'features/catalogue/offer-page.tsx',
  'event-detail': 'features/events/event-page.tsx',
};

/** The scripts and styles that a page needs beyond those of the first page. */
function listPageFiles(bundle: Rolldown.OutputBundle, source: string): string[] {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const needed = new Set(chunks.filter(({ moduleIds }) => moduleIds.includes(normalizePath(locate(source)))));
  for (const { imports } of needed) {
    for (const chunk of chunks) if (!chunk.isEntry && imports.includes(chunk.fileName)) needed.add(chunk);
  }
  const files = [...needed].flatMap(({ fileName, viteMetadata }) => [fileName, ...(viteMetadata?.importedCss ?? [])]);
  return files.map((file) => `/${file}`);
}

/** `head-start.ts` is built apart, since it would otherwise wait for the modules that it shares with the portal. */
const buildHeadStart = (): Plugin => ({
  name: 'head-start',
  apply: 'build',
  enforce: 'post',
  async generateBundle(_, bundle): Promise<void> {
    const pageFiles = mapValues(LINKED_PAGES, (source) => listPageFiles(bundle, source));
    const { output } = (await build({
      configFile: false,
      logLevel: 'warn',
      root: locate('.'),
      define: { PAGE_FILES: pageFiles },
      build: { write: false, rolldownOptions: { input: locate('head-start.ts'), output: { format: 'iife' } } },
    })) as Rolldown.RolldownOutput;
    const file = this.getFileName(this.emitFile({ type: 'asset', name: 'head-start.js', source: output[0].code }));
    const page = bundle['index.html'] as Rolldown.OutputAsset;
    page.source = String(page.source).replace('<script', `<script async src="/${file}"></script>\n    $&`);
  },
});

export default defineConfig({
  root: locate('.'),
  cacheDir: '../.cache/vite-portal',
  plugins: [react(), buildHeadStart(), precompress(), buildDoor()],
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
