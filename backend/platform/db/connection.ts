import { connect as connectSocket, type Socket } from 'node:net';
import knex, { type Knex } from 'knex';
import type { Connection, ConnectionOptions, RowDataPacket, SslOptions } from 'mysql2';

const LOCK_TIMEOUT_SECONDS = 3;

/**
 * READ COMMITTED is what makes "lock, then count" correct: under REPEATABLE READ the count would come from a snapshot
 * taken before the lock was won.
 */
const SESSION_SETUP = [
  'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
  `SET NAMES utf8mb4 COLLATE utf8mb4_unicode_ci, time_zone = '+00:00', sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY', innodb_lock_wait_timeout = ${LOCK_TIMEOUT_SECONDS}, group_concat_max_len = ${2 ** 30}`,
];

async function setUpSession(connection: Connection): Promise<void> {
  const session = connection.promise();
  for (const statement of SESSION_SETUP) await session.query(statement);
  // A Galera node may lag behind. It has to catch up before each statement, or a clerk would miss their own save.
  const [cluster] = await session.query<RowDataPacket[]>("SHOW VARIABLES LIKE 'wsrep_on'");
  if (cluster[0]?.Value === 'ON') await session.query('SET wsrep_sync_wait = 3');
}

const silent = (): void => {};

function openSocket({ hostname, port, searchParams }: URL): Socket {
  const path = searchParams.get('socketPath');
  if (path) return connectSocket(path);
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  // A machine that has died closes no connection.
  const socket = connectSocket({
    host,
    port: Number(port || 3306),
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 5000,
  });
  // The driver names no host to TLS where the URL holds an IP address. Node then reads this field, or expects "localhost".
  return Object.assign(socket, { _host: host });
}

/** How every connection reaches the database of `url`. `onSocket` sees each one open. */
export function buildConnectionOptions(url: string, onSocket?: (socket: Socket) => void): ConnectionOptions {
  const address = new URL(url);
  const ssl = JSON.parse(address.searchParams.get('ssl') ?? 'false') as SslOptions | boolean;
  return {
    uri: url,
    ...(ssl && { ssl: { verifyIdentity: true, ...(ssl === true ? {} : ssl) } }),
    // Without TLS, MySQL takes a password only under its public key, until it has cached the user. A restart empties the cache.
    allowPublicKeyRetrieval: !address.searchParams.has('allowPublicKeyRetrieval'),
    connectTimeout: 3000,
    stream(): Socket {
      const socket = openSocket(address);
      onSocket?.(socket);
      return socket;
    },
  };
}

export function connect(url: string, onSocket?: (socket: Socket) => void): Knex {
  return knex({
    client: 'mysql2',
    connection: {
      ...buildConnectionOptions(url, onSocket),
      charset: 'utf8mb4',
      timezone: 'Z',
      decimalNumbers: true,
    } as Knex.MySql2ConnectionConfig,
    pool: {
      min: 0,
      max: 20,
      afterCreate: (connection: Connection, done: (error?: unknown) => void) => {
        setUpSession(connection).then(() => done(), done);
      },
    },
    acquireConnectionTimeout: 10_000,
    // Values are personal data, and error messages end up in the log.
    compileSqlOnError: false,
    log: { warn: silent, error: silent },
  });
}
