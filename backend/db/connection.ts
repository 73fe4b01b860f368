import knex, { type Knex } from 'knex';
import type { Connection, RowDataPacket } from 'mysql2';

const LOCK_TIMEOUT_SECONDS = 3;

/**
 * READ COMMITTED is what makes "lock, then count" correct: under REPEATABLE READ the count would come from a snapshot
 * taken before the lock was won.
 */
const SESSION_SETUP = [
  'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
  `SET NAMES utf8mb4 COLLATE utf8mb4_unicode_ci, time_zone = '+00:00', sql_mode = 'TRADITIONAL,ONLY_FULL_GROUP_BY', innodb_lock_wait_timeout = ${LOCK_TIMEOUT_SECONDS}`,
];

async function setUpSession(connection: Connection): Promise<void> {
  const session = connection.promise();
  for (const statement of SESSION_SETUP) await session.query(statement);
  // A Galera node may lag behind. It has to catch up before each statement, or a clerk would miss their own save.
  const [cluster] = await session.query<RowDataPacket[]>("SHOW VARIABLES LIKE 'wsrep_on'");
  if (cluster[0]?.Value === 'ON') await session.query('SET wsrep_sync_wait = 3');
}

const silent = (): void => {};

export function connect(url: string): Knex {
  return knex({
    client: 'mysql2',
    connection: {
      uri: url,
      charset: 'utf8mb4',
      timezone: 'Z',
      decimalNumbers: true,
      connectTimeout: 3000,
      // A machine that has died closes no connection.
      keepAliveInitialDelay: 5000,
    },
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
