import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  renderer: {
    root: 'desktop/renderer',
    plugins: [
      react(),
      // electron-vite insists on a relative base, but the server and `app://` both serve deep paths below /admin.
      { name: 'admin-base', enforce: 'post', config: () => ({ base: '/admin/' }) },
    ],
    build: {
      outDir: 'dist/admin',
      emptyOutDir: true,
      minify: true,
      // The same build runs in browsers.
      target: 'baseline-widely-available',
      chunkSizeWarningLimit: 1000,
      rollupOptions: { input: 'desktop/renderer/index.html' },
    },
  },
});
