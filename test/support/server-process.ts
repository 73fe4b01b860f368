import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { settingTable } from '#backend/platform/settings.ts';
import type { Client } from '#common/client.ts';
import { signIn } from './api.ts';
import { borrowDatabase } from './database.ts';

type Variables = Record<string, string>;

export interface Credentials {
  mail: string;
  password: string;
}

/** The first instance owner of every server process. */
export const owner: Credentials = { mail: 'leitung@musterstadt.example', password: 'Turnhalle-Nordflügel-7' };

export interface Run {
  child: ChildProcess;
  /** All that it has printed so far, on both streams. */
  output: () => string;
  /** Its exit code; null after a kill. */
  ended: Promise<number | null>;
}

/** Starts the built `belegwerk` with these settings, and with none of the developer's own. */
export function launchBelegwerk(args: string[], env: Variables, cwd = tmpdir()): Run {
  const names = Object.values(settingTable).flatMap(({ variable, alias = variable }) => [variable, alias]);
  const unset = Object.fromEntries(names.map((name) => [name, undefined]));
  const child = spawn(process.execPath, [join(packageRoot, 'dist/server/belegwerk.js'), ...args], {
    cwd,
    env: { ...process.env, ...unset, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  return { child, output: () => output, ended: new Promise((resolve) => child.once('close', resolve)) };
}

/** Runs a command of the built `belegwerk` to its end. */
export async function belegwerk(args: string[], env: Variables): Promise<{ code: number | null; output: string }> {
  const run = launchBelegwerk(args, env, env.DATA_DIR);
  return { code: await run.ended, output: run.output() };
}

function addressOnceReady({ child, output, ended }: Run): Promise<string> {
  return new Promise((resolve, reject) => {
    child.stdout?.on('data', function lookForAddress() {
      const address = /läuft auf (http:\S+)\s/.exec(output())?.[1];
      if (!address) return;
      child.stdout?.off('data', lookForAddress);
      resolve(address);
    });
    void ended.then((code) => reject(new Error(`The server ended with ${code}:\n${output()}`)));
  });
}

export interface ServerProcess {
  url: string;
  /** Its settings: pass them on for a second server or a command on the same installation. */
  env: Variables;
  pid: () => number;
  output: () => string;
  /** Ends it with SIGTERM, and answers its exit code. */
  stop(): Promise<number | null>;
  kill(): Promise<void>;
  /** Starts it anew on the same port and data, after stopping it if it still runs. */
  restart(): Promise<void>;
  /** Stops it, and removes the database and the data folder that were made for it. */
  close(): Promise<void>;
}

/**
 * The built server as a child process on a free port, by default without the demo town (`DEMO_DATA: '1'` adds it).
 * It gets a database of its own unless `DATABASE_URL` is given; an empty one means the embedded database.
 */
export async function startServerProcess(settings: Variables = {}): Promise<ServerProcess> {
  const database = 'DATABASE_URL' in settings ? null : await borrowDatabase();
  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-server-'));
  const env = {
    PORT: '0',
    DATA_DIR: folder,
    DATABASE_URL: database?.url ?? '',
    SECRET_KEY: 'a key for tests and nothing else',
    ADMIN_EMAIL: owner.mail,
    ADMIN_PASSWORD: owner.password,
    DEMO_DATA: '0',
    RATE_LIMIT_PER_MINUTE: '0',
    LOG_LEVEL: 'warn',
    ...settings,
  };
  let run = launchBelegwerk(['start'], env, folder);

  function end(signal: NodeJS.Signals) {
    run.child.kill(signal);
    return run.ended;
  }

  async function close() {
    await end('SIGTERM');
    await database?.drop();
    await rm(folder, { recursive: true, force: true });
  }

  const url = await addressOnceReady(run).catch(async (error) => {
    await close();
    throw error;
  });
  return {
    url,
    env,
    pid: () => run.child.pid,
    output: () => run.output(),
    stop: () => end('SIGTERM'),
    async kill() {
      await end('SIGKILL');
    },
    async restart() {
      await end('SIGTERM');
      run = launchBelegwerk(['start'], { ...env, PORT: new URL(url).port }, folder);
      await addressOnceReady(run);
    },
    close,
  };
}

/** A typed client with a session of its own. */
export const signInAt = (baseUrl: string, { mail, password } = owner): Promise<Client> =>
  signIn(baseUrl, mail, password);
