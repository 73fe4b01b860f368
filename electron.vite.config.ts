import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { normalizePath } from 'vite';

/** Large parts that few screens need, each with the files that import it or restyle it. */
const LOADED_LATER = [
  /pdfjs-dist|draw-pdf/,
  /leaflet|bookables\/map\.tsx/,
  /fullcalendar|calendar-(view|grid)\.tsx|calendar\.css/,
  /features\/platform\/handbook/,
  /@blueprintjs\/icons\/.*(\dpx\/paths\/|allPaths|paths-loaders)/,
];

export default defineConfig({
  // Everything is bundled, so that the installed app needs no node_modules.
  main: {
    build: {
      outDir: 'dist/desktop/main',
      externalizeDeps: false,
      rollupOptions: { input: 'desktop/main/index.ts', output: { format: 'es', entryFileNames: 'index.js' } },
    },
  },
  preload: {
    build: {
      outDir: 'dist/desktop/preload',
      externalizeDeps: false,
      // A sandboxed preload script cannot be a module.
      rollupOptions: { input: 'desktop/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'desktop/renderer',
    plugins: [react()],
    // electron-vite insists on a relative base, but the server and `app://` both serve deep paths below /admin.
    experimental: { renderBuiltUrl: (file) => `/admin/${file}` },
    build: {
      outDir: 'dist/admin',
      emptyOutDir: true,
      minify: true,
      // The same build runs in browsers.
      target: 'es2023',
      chunkSizeWarningLimit: 3000,
      rollupOptions: {
        input: 'desktop/renderer/index.html',
        preserveEntrySignatures: false,
        checks: { ineffectiveDynamicImport: false, ineffectiveChunkOptimization: false },
        // The list of bookings alone would come as 85 files. In one file, a screen's code still runs only when it is opened.
        output: {
          strictExecutionOrder: true,
          codeSplitting: {
            includeDependenciesRecursively: false,
            groups: [{ name: 'app', test: (id) => !LOADED_LATER.some((part) => part.test(normalizePath(id))) }],
          },
        },
      },
    },
  },
});
