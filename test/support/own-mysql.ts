import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { provideEngine } from '#backend/cli/embedded/engine.ts';
import { baseArguments, createData, openFolder } from '#backend/cli/embedded/folder.ts';
import { makeCertificate } from './certificate.ts';
import { freePort } from './nginx.ts';
import { query } from './schema.ts';

/** A MySQL 8.4 on loopback that a test may freeze, fill and restart. It holds 32 MB, and has a certificate for `localhost`. */
export async function startOwnMysql() {
  const root = await mkdtemp(join(tmpdir(), 'belegwerk-mysql-'));
  const [engine, folder, port, { cert, key }] = await Promise.all([
    provideEngine('mysql', console.log),
    openFolder(root),
    freePort(),
    makeCertificate(root, 'DNS:localhost'),
  ]);
  await createData(folder, engine);
  const rootUrl = `mysql://root@localhost/mysql?socketPath=${encodeURIComponent(folder.socket)}`;
  const options = `--bind-address=127.0.0.1 --port=${port} --mysqlx=OFF --skip-log-bin --performance-schema=OFF
    --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=OFF --innodb-file-per-table=OFF
    --innodb-flush-method=nosync --innodb-data-file-path=ibdata1:12M:autoextend:max:32M`.split(/\s+/);
  const files = [`--socket=${folder.socket}`, `--ssl-cert=${cert}`, `--ssl-key=${key}`];
  let child, ended;

  async function start() {
    child = spawn(engine.program, [...baseArguments(folder.data), ...options, ...files], { stdio: 'ignore' });
    ended = once(child, 'exit');
    while (!(await query(rootUrl, 'SELECT 1').catch(() => null))) {
      if (child.exitCode !== null) throw new Error('MySQL did not start');
      await sleep(100);
    }
  }

  await start();
  return {
    port,
    cert,
    rootUrl,
    signal: (name) => child.kill(name),
    async restart() {
      child.kill('SIGTERM');
      await ended;
      await start();
    },
    async close() {
      child.kill('SIGKILL');
      await ended;
      await rm(root, { recursive: true });
    },
  };
}
