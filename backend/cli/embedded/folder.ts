import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, lstat, mkdir, mkdtemp, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { StartupError } from '#backend/platform/startup-error.ts';
import { capture, findPrograms, isProgram, isRoot } from '../programs.ts';
import type { Engine, EngineName } from './engine.ts';

/** The files of one embedded database. */
export interface DatabaseFolder {
  data: string;
  socket: string;
  log: string;
  /** Holds the database server's process id for as long as it runs. */
  pidFile: string;
  /** Holds the id of the process that will stop the database server. */
  ownerFile: string;
}

const longestSocketPath = 100;
const engineFile = 'belegwerk-engine';

/** The folder is the only guard of a database whose root user has no password. */
async function makePrivateFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  const found = await lstat(path);
  if (!found.isDirectory() || found.uid !== process.getuid?.()) {
    throw new StartupError(`${path} gehört einem anderen Benutzer. Führen Sie den Befehl als dieser Benutzer aus.`);
  }
  await chmod(path, 0o700);
}

async function placeSocket(root: string): Promise<string> {
  const beside = join(root, 'socket');
  if (Buffer.byteLength(beside) <= longestSocketPath) return beside;
  // Not TMPDIR: every process must arrive at the same path.
  const folder = join('/tmp', `belegwerk-${createHash('sha256').update(root).digest('hex').slice(0, 16)}`);
  await makePrivateFolder(folder);
  return join(folder, 'socket');
}

export async function openFolder(dataDir: string): Promise<DatabaseFolder> {
  await mkdir(join(dataDir, 'database'), { recursive: true, mode: 0o700 });
  const root = await realpath(join(dataDir, 'database'));
  await makePrivateFolder(root);
  return {
    data: join(root, 'data'),
    socket: await placeSocket(root),
    log: join(root, 'error.log'),
    pidFile: join(root, 'server.pid'),
    ownerFile: join(root, 'owner.pid'),
  };
}

/** The engine that made the data; neither can open the other's files. Undefined before the first start. */
export async function readEngineName({ data }: DatabaseFolder): Promise<EngineName | undefined> {
  if (!existsSync(data)) return undefined;
  return (await readFile(join(data, engineFile), 'utf8')).trim() as EngineName;
}

/**
 * `--no-defaults` keeps the machine's own my.cnf out, and must come first. The folder for temporary tables is the
 * database's own, because a MariaDB that starts deletes all that it finds there.
 */
export function baseArguments(data: string): string[] {
  return ['--no-defaults', `--datadir=${data}`, `--tmpdir=${join(data, '..')}`, ...(isRoot ? ['--user=root'] : [])];
}

async function initialise({ name, program }: Engine, data: string): Promise<void> {
  if (name === 'mysql') {
    await capture(program, [...baseArguments(data), '--initialize-insecure']);
    return;
  }
  const beside = join(dirname(program), '..', 'bin', 'mariadb-install-db');
  const [installer = 'mariadb-install-db'] = [...[beside].filter(isProgram), ...findPrograms('mariadb-install-db')];
  // The script splits paths at spaces, so it is given a relative one.
  const options = ['--auth-root-authentication-method=normal', '--skip-test-db', '--skip-name-resolve'];
  await capture(installer, [...baseArguments('./'), ...options], { cwd: data });
}

/** Creates the data under another name first, so that an interrupted first start leaves nothing half made. */
export async function createData(folder: DatabaseFolder, engine: Engine): Promise<void> {
  const draft = await mkdtemp(`${folder.data}-`);
  try {
    await initialise(engine, draft);
    await writeFile(join(draft, engineFile), `${engine.name}\n`);
    await rename(draft, folder.data);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    if (existsSync(folder.data)) return; // Another process was faster.
    const reason = String(cause).trim().split('\n').at(-1);
    throw new StartupError(`${folder.data} ließ sich nicht anlegen. Prüfen Sie Platz und Rechte (${reason}).`, {
      cause,
    });
  }
}
