import { loadSettings } from '#backend/cli/installation.ts';
import { isRoot } from '#backend/cli/programs.ts';
import { stopRequested } from '#backend/cli/stop-signal.ts';
import { build } from '../build.ts';
import { provideElectron } from '../electron-runtime.ts';
import { becomesReady, isReady, localUrl } from '../local-server.ts';
import { ended, launch } from '../processes.ts';
import { provideElectronLibraries } from '../system-packages.ts';

const url = localUrl(loadSettings());
const [electron] = await Promise.all([provideElectron(), provideElectronLibraries(), build()]);
const stop = stopRequested();

// A server that was running before is left running afterwards.
const server = (await isReady(url)) ? null : launch([process.execPath, 'dist/server/belegwerk.js', 'start']);
void stop.then(() => server?.kill());

if (!server || (await becomesReady(url, server))) {
  // Chromium refuses to run its sandbox as root.
  const flags = [...(isRoot ? ['--no-sandbox'] : []), ...process.argv.slice(2)];
  const client = launch([electron, 'dist/desktop/main/index.js', ...flags], { env: { BELEGWERK_SERVER_URL: url } });
  void stop.then(() => client.kill());
  process.exitCode = Number(!(await ended(client)) && !client.killed);
  server?.kill();
}
if (server && !(await ended(server))) process.exitCode = 1;
