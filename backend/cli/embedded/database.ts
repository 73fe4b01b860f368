import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import { StartupError } from '#backend/startup-error.ts';
import { provideEngine, type Engine, type EngineName } from './engine.ts';
import { baseArguments, createData, openFolder, readEngineName, type DatabaseFolder } from './folder.ts';

export interface EmbeddedOptions {
  /** The engine for a new data folder; by default whichever is installed. */
  engine?: EngineName;
  /** Gives up durability for speed: for data that is thrown away. */
  disposable?: boolean;
  report?: (line: string) => void;
}

export interface EmbeddedDatabase {
  url: string;
  /** Stops the database server, unless another running process is in charge of it. */
  stop(): Promise<void>;
}

const schema = 'belegwerk';
const pollMs = 50;
/** Recovery after a power cut can take minutes. */
const patienceMs = 10 * 60_000;

/** A quarter of the memory, up to 2 GiB. The engine claims it only as the data grows. */
function bufferPoolMiB(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(Math.max(Math.floor(memory / 4 / 2 ** 27), 1), 16) * 128;
}

function serverArguments(folder: DatabaseFolder, engine: EngineName, disposable: boolean): string[] {
  return [
    ...baseArguments(folder.data),
    `--socket=${folder.socket}`,
    `--pid-file=${folder.pidFile}`,
    '--skip-networking',
    '--skip-log-bin',
    '--performance-schema=OFF',
    '--character-set-server=utf8mb4',
    '--max-allowed-packet=64M',
    '--max-connections=500',
    `--innodb-buffer-pool-size=${bufferPoolMiB()}M`,
    // By default the engines bypass the system's cache, and memory beyond the pool would lie idle while the disk is read.
    '--innodb-flush-method=fsync',
    ...(engine === 'mysql' ? ['--mysqlx=OFF', '--innodb-redo-log-capacity=256M'] : []),
    ...(disposable
      ? ['--innodb-flush-log-at-trx-commit=0', '--innodb-doublewrite=OFF', '--innodb-file-per-table=OFF']
      : ['--innodb-flush-log-at-trx-commit=1']),
  ];
}

async function execute({ socket }: DatabaseFolder, sql: string): Promise<void> {
  const connection = await createConnection({ socketPath: socket, user: 'root' });
  try {
    await connection.query(sql);
  } finally {
    await connection.end().catch(() => connection.destroy());
  }
}

function answers(folder: DatabaseFolder): Promise<boolean> {
  return execute(folder, 'select 1').then(
    () => true,
    () => false,
  );
}

/** The process that a pid file names, if it still runs. */
async function livingProcess(pidFile: string): Promise<number | null> {
  try {
    const pid = Number(await readFile(pidFile, 'utf8'));
    return pid > 0 && process.kill(pid, 0) ? pid : null;
  } catch {
    return null;
  }
}

async function launch(folder: DatabaseFolder, engine: Engine, disposable: boolean): Promise<void> {
  // After a reboot the process id in this file may be some other program's, and MySQL would refuse to start.
  // The engine's lock on its data files is what keeps a second server out.
  await rm(`${folder.socket}.lock`, { force: true });
  const log = await open(folder.log, 'a');
  // Detached, so that Ctrl+C does not take the database away from requests that are still finishing.
  const child = spawn(engine.program, serverArguments(folder, engine.name, disposable), {
    detached: true,
    stdio: ['ignore', log.fd, log.fd],
  });
  child.unref();
  await log.close();

  const deadline = Date.now() + patienceMs;
  while (!(await answers(folder))) {
    if (child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
      child.kill();
      throw new StartupError(`Die eingebettete Datenbank startet nicht. Den Grund nennt ${folder.log}.`);
    }
    await sleep(pollMs);
  }
}

async function shutDown(folder: DatabaseFolder): Promise<void> {
  if (await answers(folder)) {
    await execute(folder, 'shutdown');
    const deadline = Date.now() + patienceMs;
    while ((await livingProcess(folder.pidFile)) && Date.now() < deadline) await sleep(pollMs);
  }
  await rm(folder.ownerFile, { force: true });
}

/**
 * Starts the private database under `dataDir`, or joins the one that runs there.
 *
 * The process that started it stops it. If that process was killed, the next one to come takes its place.
 */
export async function startEmbeddedDatabase(dataDir: string, options: EmbeddedOptions = {}): Promise<EmbeddedDatabase> {
  if (process.platform === 'win32') {
    throw new StartupError('Unter Windows gibt es keine eingebettete Datenbank. Setzen Sie DATABASE_URL.');
  }
  const { disposable = false, report = () => {} } = options;
  const folder = await openFolder(dataDir);
  const wasRunning = await answers(folder);
  const isOwner = !wasRunning || !(await livingProcess(folder.ownerFile));
  if (isOwner) await writeFile(folder.ownerFile, String(process.pid));

  if (!wasRunning) {
    const engine = await provideEngine((await readEngineName(folder)) ?? options.engine, report);
    if (!existsSync(folder.data)) {
      report(`Die Datenbank wird in ${dataDir} angelegt …`);
      await createData(folder, engine);
    }
    await launch(folder, engine, disposable);
  }
  await execute(folder, `create database if not exists ${schema} character set utf8mb4 collate utf8mb4_unicode_ci`);

  return {
    url: `mysql://root@localhost/${schema}?socketPath=${encodeURIComponent(folder.socket)}`,
    stop: () => (isOwner ? shutDown(folder) : Promise.resolve()),
  };
}
