import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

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
      // The PDF viewer has 1.5 MB, and is loaded only for a preview.
      chunkSizeWarningLimit: 1600,
      rollupOptions: {
        input: 'desktop/renderer/index.html',
        // What every start needs would otherwise come as two dozen files.
        output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
      },
    },
  },
});
