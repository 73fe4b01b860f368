import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { open, readFile, rm, writeFile } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import type { Logger } from 'pino';
import { StartupError } from '#backend/platform/startup-error.ts';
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
  /** Where its files lie. */
  folder: string;
  /** From now until `stop`, starts the database server again whenever it ends. */
  keepRunning(log: Logger): void;
  /** Stops the database server, unless another running process is in charge of it. */
  stop(): Promise<void>;
}

const schema = 'belegwerk';
const pollMs = 50;
const retryMs = 3000;
/** Recovery after a power cut can take minutes. */
const patienceMs = 10 * 60_000;

/** A quarter of the memory, up to 2 GiB. The engine claims it only as the data grows. */
function bufferPoolMiB(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(Math.max(Math.floor(memory / 4 / 2 ** 27), 1), 16) * 128;
}

const durableArguments = [
  // By default the engines bypass the system's cache, and memory beyond the pool would lie idle while the disk is read.
  '--innodb-flush-method=fsync',
  '--innodb-flush-log-at-trx-commit=1',
];

const disposableArguments = [
  '--innodb-flush-method=nosync',
  '--innodb-flush-log-at-trx-commit=0',
  '--innodb-doublewrite=OFF',
  '--innodb-file-per-table=OFF',
];

const mysqlArguments = [
  '--mysqlx=OFF',
  '--innodb-redo-log-capacity=256M',
  // The defaults are meant for many cores and hundreds of writers at once.
  '--innodb-log-writer-threads=OFF',
  '--innodb-sync-spin-loops=0',
  '--innodb-adaptive-hash-index=ON',
];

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
    ...(engine === 'mysql' ? mysqlArguments : []),
    ...(disposable ? disposableArguments : durableArguments),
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

/** True once nothing listens on the socket, false after `signal`. A database server that merely hangs is still there. */
async function waitUntilGone({ socket }: DatabaseFolder, signal: AbortSignal): Promise<boolean> {
  while (!signal.aborted) {
    try {
      const connection = await createConnection({ socketPath: socket, user: 'root' });
      // The driver reports a closed connection as an error.
      await once(connection, 'error', { signal }).finally(() => connection.destroy());
    } catch (error) {
      if (['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) return !signal.aborted;
      await pause(pollMs * 10, signal);
    }
  }
  return false;
}

const pause = (ms: number, signal: AbortSignal): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});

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
  let isOwner = false;

  async function takeCharge(): Promise<void> {
    isOwner = true;
    await writeFile(folder.ownerFile, String(process.pid));
  }

  async function start(): Promise<void> {
    await takeCharge();
    const engine = await provideEngine((await readEngineName(folder)) ?? options.engine, report);
    if (!existsSync(folder.data)) {
      report(`Die Datenbank wird in ${dataDir} angelegt …`);
      await createData(folder, engine);
    }
    await launch(folder, engine, disposable);
  }

  async function restartWhenGone(log: Logger, signal: AbortSignal): Promise<void> {
    while (await waitUntilGone(folder, signal)) {
      log.error('the embedded database has ended, and is started again');
      try {
        // Data that has vanished, as with a lost mount, must not be replaced by an empty database.
        if (!existsSync(folder.data)) throw new Error(`${folder.data} is missing`);
        await start();
      } catch (error) {
        log.error({ err: error }, 'the embedded database does not start');
        await pause(retryMs, signal);
      }
    }
  }

  if (!wasRunning) await start();
  else if (!(await livingProcess(folder.ownerFile))) await takeCharge();
  await execute(folder, `create database if not exists ${schema} character set utf8mb4 collate utf8mb4_unicode_ci`);

  const stopping = new AbortController();
  let keeping: Promise<void> | undefined;
  return {
    url: `mysql://root@localhost/${schema}?socketPath=${encodeURIComponent(folder.socket)}`,
    folder: folder.data,
    keepRunning(log): void {
      keeping = restartWhenGone(log, stopping.signal);
    },
    async stop(): Promise<void> {
      stopping.abort();
      await keeping;
      if (isOwner) await shutDown(folder);
    },
  };
}
