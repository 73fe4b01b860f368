import { createServer, type InlineConfig, type ViteDevServer } from 'vite';
import { loadSettings, withDatabaseUrl } from '#backend/cli/installation.ts';
import { stopRequested } from '#backend/cli/stop-signal.ts';
import { becomesReady, localUrl } from '../local-server.ts';
import { ended, launch } from '../processes.ts';

const settings = loadSettings();
const serverUrl = localUrl(settings);
const stop = stopRequested();

/** The Host header is passed on as it is, so that the server takes the page's origin for its own. */
const proxy = { '^/(api|auth|csv|excel|health)(/|$)': { target: serverUrl, changeOrigin: false } };

async function serveClient(name: string, port: number, config: InlineConfig): Promise<ViteDevServer> {
  const vite = await createServer({ ...config, clearScreen: false, server: { ...config.server, port, proxy } });
  await vite.listen();
  console.log(`${name} with hot reload: ${vite.resolvedUrls?.local[0]}`);
  return vite;
}

async function adminConfig(): Promise<InlineConfig> {
  const { config } = await (await import('electron-vite')).resolveConfig({}, 'serve', 'development');
  // The dependency scan looks for the page below the renderer's root, and the build names it from the package's.
  return { ...config?.renderer, configFile: false, optimizeDeps: { entries: 'index.html' } };
}

// This process keeps the database, so that it stays up while the server restarts on every change.
await withDatabaseUrl(settings, async (databaseUrl) => {
  const watch = ['--watch', '--watch-preserve-output', '--import', 'tsx'];
  const server = launch([process.execPath, ...watch, 'backend/cli/belegwerk.ts', 'start'], {
    env: { DATABASE_URL: databaseUrl },
  });
  void stop.then(() => server.kill());
  if (!(await becomesReady(serverUrl, server))) return;

  const clients = [
    await serveClient('Portal', 5173, { configFile: 'portal/vite.config.ts' }),
    await serveClient('Admin', 5174, await adminConfig()),
  ];
  // Vite would end the process on this signal, before the database is stopped.
  process.removeAllListeners('SIGTERM').on('SIGTERM', () => server.kill());
  await ended(server);
  await Promise.all(clients.map((vite) => vite.close()));
});
