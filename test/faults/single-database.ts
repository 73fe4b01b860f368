import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import { openFolder } from '#backend/cli/embedded/folder.ts';

/** One database with durable commits, which two servers share. */
export async function startSingleDatabase(folder) {
  let database = await startEmbeddedDatabase(folder, { report: console.log });
  const { socket, pidFile } = await openFolder(folder);
  const node = {
    address: { path: socket },
    async kill() {
      process.kill(Number(await readFile(pidFile, 'utf8')), 'SIGKILL');
      await sleep(200);
    },
    async restart() {
      database = await startEmbeddedDatabase(folder);
    },
  };
  return { nodeOfEachServer: [node, node], stop: () => database.stop() };
}
