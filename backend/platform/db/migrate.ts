import type { Knex } from 'knex';
import { version } from '../package-info.ts';
import { StartupError } from '../startup-error.ts';
import { isAlreadyApplied } from './errors.ts';
import { migrations, type MigrationStep } from './migrations/index.ts';
import { BINARY, createTable } from './migrations/sql.ts';
import { selectRows } from './raw.ts';

export type Migrations = Record<string, readonly MigrationStep[]>;

interface LedgerRow {
  name: string;
  /** Null while the migration runs, and after it was interrupted. */
  timeFinished: number | null;
}

export const LEDGER = 'schema_migrations';

/** A table that exists only from the start of a restore to its end. */
export const RESTORE_MARK = 'restore_in_progress';

const LOCK_NAME = "CONCAT('belegwerk.schema.', MD5(DATABASE()))";
const LOCK_PATIENCE_SECONDS = 3600;

/** Does some work on one connection, outside any transaction. */
export function withSession<Result>(knex: Knex, work: (session: Knex) => Promise<Result>): Promise<Result> {
  // The transaction only pins the connection, and is ended at once.
  return knex.transaction(async (session) => {
    await session.raw('COMMIT');
    return work(session);
  });
}

/**
 * Lets one process at a time change or copy the schema. Unlike the row that knex's own migrator locks with, a named
 * lock ends with its connection, so a killed process leaves none behind.
 */
export function withSchemaLock<Result>(knex: Knex, work: (session: Knex) => Promise<Result>): Promise<Result> {
  return withSession(knex, async (session) => {
    const [lock] = await selectRows<{ won: number }>(session, `SELECT GET_LOCK(${LOCK_NAME}, ?) AS won`, [
      LOCK_PATIENCE_SECONDS,
    ]);
    if (!lock?.won) throw new StartupError('Eine Migration oder Sicherung läuft noch. Versuchen Sie es danach erneut.');
    try {
      return await work(session);
    } finally {
      await session.raw(`SELECT RELEASE_LOCK(${LOCK_NAME})`);
    }
  });
}

async function readLedger(knex: Knex): Promise<LedgerRow[]> {
  return (await knex.schema.hasTable(LEDGER)) ? knex<LedgerRow>(LEDGER).select() : [];
}

/** The names of the migrations that have yet to run. Refuses a database that this version must not touch. */
export async function pendingMigrations(knex: Knex, known: Migrations = migrations): Promise<string[]> {
  if (await knex.schema.hasTable(RESTORE_MARK)) {
    throw new StartupError(
      'Eine Wiederherstellung läuft noch oder brach ab. Warten Sie oder wiederholen Sie „belegwerk restore“.',
    );
  }
  const ledger = await readLedger(knex);
  const unknown = ledger.find(({ name }) => !(name in known));
  if (unknown) {
    throw new StartupError(
      `Die Datenbank stammt von einer neueren Version als ${version} (${unknown.name}). Aktualisieren Sie Belegwerk.`,
    );
  }
  return Object.keys(known).filter((name) => !ledger.some((row) => row.name === name && row.timeFinished !== null));
}

/** Runs one migration on the session that holds the schema lock. One that was interrupted is run again from its start. */
export async function applyMigration(session: Knex, name: string, steps: readonly MigrationStep[]): Promise<void> {
  await session.raw(createTable(LEDGER, `name VARCHAR(100) ${BINARY} NOT NULL PRIMARY KEY, timeFinished BIGINT NULL`));
  const wasInterrupted = (await readLedger(session)).some((row) => row.name === name);
  if (!wasInterrupted) await session<LedgerRow>(LEDGER).insert({ name });

  for (const step of steps) {
    await (typeof step === 'string' ? session.raw(step) : step(session)).catch((error: unknown) => {
      if (!wasInterrupted || !isAlreadyApplied(error)) throw error;
    });
  }
  await session<LedgerRow>(LEDGER).where({ name }).update({ timeFinished: Date.now() });
}

interface MigrateOptions {
  known?: Migrations;
  /** Called before each migration. */
  report?: (name: string) => void;
}

/** Brings the schema up to date. Safe to run twice, after an interruption, and from several servers at once. */
export async function migrate(knex: Knex, { known = migrations, report }: MigrateOptions = {}): Promise<void> {
  // Looked at without the lock first, so that a server can start while a backup holds it.
  if ((await pendingMigrations(knex, known)).length === 0) return;
  await withSchemaLock(knex, async (session) => {
    for (const name of await pendingMigrations(session, known)) {
      report?.(name);
      await applyMigration(session, name, known[name] ?? []);
    }
  });
}
