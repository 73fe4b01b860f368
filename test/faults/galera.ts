/** Three MariaDB nodes on this machine, from Debian's packages, with the settings that docs/cluster.md gives. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createConnection } from 'mysql2/promise';
import { provideEngine } from '#backend/cli/embedded/engine.ts';
import { baseArguments, createData, openFolder } from '#backend/cli/embedded/folder.ts';
import { capture, findPrograms, installWithApt, isRoot } from '#backend/cli/programs.ts';

const PROVIDER = '/usr/lib/galera/libgalera_smm.so';

/** Started by root, the rsync that copies a node's data turns into `nobody`. So the nodes are that user too. */
const account = isRoot ? { uid: 65_534, gid: 65_534 } : {};

/** Answers the folder of the state transfer scripts. Their package is only unpacked: installing it starts a service. */
async function provideGalera(cwd) {
  const isComplete = existsSync(PROVIDER) && ['rsync', 'ss'].every((name) => findPrograms(name).length > 0);
  if (!isComplete && !(await installWithApt(['galera-4', 'rsync', 'iproute2']))) {
    throw new Error('On Debian, run: sudo apt-get install galera-4 rsync iproute2');
  }
  await mkdir(cwd, { recursive: true });
  await capture('apt-get', ['download', 'mariadb-server'], { cwd });
  await capture('dpkg', ['--extract', ...(await readdir(cwd)), '.'], { cwd });
  return join(cwd, 'usr', 'bin');
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

async function ask(socketPath, sql) {
  const connection = await createConnection({ socketPath, user: 'root' });
  return connection.query(sql).finally(() => connection.destroy());
}

const isSynced = (socket) =>
  ask(socket, "SHOW STATUS LIKE 'wsrep_local_state_comment'").then(
    ([[{ Value }]]) => Value === 'Synced',
    () => false,
  );

function argumentsOf(files, [group, catchUp, transfer], groupPorts) {
  return [
    ...baseArguments(files.data),
    `--socket=${files.socket}`,
    `--pid-file=${files.pidFile}`,
    `--log-error=${files.log}`,
    '--skip-networking',
    '--max-allowed-packet=64M',
    '--binlog-format=ROW',
    '--innodb-autoinc-lock-mode=2',
    '--wsrep-on=ON',
    `--wsrep-provider=${PROVIDER}`,
    `--wsrep-cluster-address=gcomm://${groupPorts.map((port) => `127.0.0.1:${port}`).join()}`,
    `--wsrep-node-address=127.0.0.1:${group}`,
    `--wsrep-node-name=node${group}`,
    `--wsrep-sst-receive-address=127.0.0.1:${transfer}`,
    `--wsrep-provider-options=gmcast.listen_addr=tcp://127.0.0.1:${group};ist.recv_addr=127.0.0.1:${catchUp}`,
  ];
}

export async function startGalera(folder) {
  const engine = await provideEngine('mariadb', console.log);
  const env = {
    ...process.env,
    PATH: [await provideGalera(join(folder, 'scripts')), process.env.PATH].join(delimiter),
  };
  const ports = await freePorts(9);

  async function createNode(index) {
    const files = await openFolder(join(folder, `node${index}`));
    await createData(files, engine);
    const args = argumentsOf(files, [ports[index], ports[index + 3], ports[index + 6]], ports.slice(0, 3));
    let child;
    async function launch(...more) {
      child = spawn(engine.program, [...args, ...more], { ...account, cwd: folder, env, stdio: 'ignore' });
      while (!(await isSynced(files.socket))) {
        if (child.exitCode !== null || child.signalCode)
          throw new Error((await readFile(files.log, 'utf8')).slice(-4000));
        await sleep(200);
      }
    }
    return {
      address: { path: files.socket },
      launch,
      /** Galera drops its links to the other nodes, and takes no new ones. The node's own server still reaches it. */
      cutOff: () => ask(files.socket, "SET GLOBAL wsrep_provider_options = 'gmcast.isolate=1'"),
      rejoin: () => ask(files.socket, "SET GLOBAL wsrep_provider_options = 'gmcast.isolate=0'"),
      async kill() {
        if (child?.kill('SIGKILL')) await once(child, 'exit');
      },
      /** As the systemd unit does: with its last position known, a node fetches only what it has missed. */
      async restart() {
        await once(spawn(engine.program, [...args, '--wsrep-recover'], { ...account, stdio: 'ignore' }), 'exit');
        const [, position] = [...(await readFile(files.log, 'utf8')).matchAll(/Recovered position: (\S+)/g)].at(-1);
        await launch(`--wsrep-start-position=${position}`);
      },
    };
  }

  const nodes = await Promise.all([0, 1, 2].map(createNode));
  if (isRoot) await capture('chown', ['--recursive', `${account.uid}:${account.gid}`, folder]);
  const stop = () => Promise.all(nodes.map((node) => node.kill()));
  try {
    for (const [index, node] of nodes.entries()) await node.launch(...(index === 0 ? ['--wsrep-new-cluster'] : []));
    await ask(nodes[0].address.path, 'CREATE DATABASE belegwerk');
  } catch (error) {
    await stop();
    throw error;
  }
  return { nodeOfEachServer: nodes, stop };
}
