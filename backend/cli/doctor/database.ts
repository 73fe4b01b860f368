import type { Db } from '#backend/platform/db/db.ts';
import { selectRows } from '#backend/platform/db/raw.ts';
import { readOutboxState } from '#backend/platform/jobs/outbox-state.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { doesKeyFit, WRONG_KEY } from '#backend/platform/system/key-check.ts';
import { isPaused } from '#backend/platform/system/pause.ts';
import { defined } from '#common/defined.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { engineOfVersion } from '../embedded/engine.ts';
import { findSecrets } from '../secret-key.ts';
import { error, ok, warning, type Finding } from './finding.ts';

const LEAST_PACKET_BYTES = 16 * 1024 * 1024;
const MOST_SKEW_MS = 2000;
const LONGEST_WAIT_MS = 15 * MINUTE_MS;

async function selectRow<Row>({ knex }: Db, columns: string): Promise<Row> {
  const [row] = await selectRows<Row>(knex, `SELECT ${columns}`);
  return defined(row);
}

export async function checkEngine(db: Db): Promise<Finding> {
  const { version, packet, flush } = await selectRow<{ version: string; packet: number; flush: number }>(
    db,
    'VERSION() AS version, @@max_allowed_packet AS packet, @@innodb_flush_log_at_trx_commit AS flush',
  );
  if (packet < LEAST_PACKET_BYTES)
    return error('Dateien passen nicht in eine Anfrage. Setzen Sie max_allowed_packet auf mindestens 16M.');
  if (flush !== 1)
    return warning('Ein Stromausfall kann Buchungen kosten. Setzen Sie innodb_flush_log_at_trx_commit auf 1.');
  if (!engineOfVersion(`Ver ${version}`))
    return warning(`Version ${version} ist nicht erprobt. Verwenden Sie MySQL 8.4 oder MariaDB 10.11.`);
  return ok(`erreichbar, Version ${version}`);
}

/** Deadlines and leases are judged by each server's own clock; the database's is the one they all can see. */
export async function checkClock(db: Db): Promise<Finding> {
  const { now } = await selectRow<{ now: number }>(db, 'UNIX_TIMESTAMP(NOW(3)) * 1000 AS now');
  const skewMs = Math.abs(now - Date.now());
  if (skewMs > MOST_SKEW_MS) {
    return error(
      `Dieser Rechner und die Datenbank weichen um ${Math.round(skewMs / 1000)} s ab. Schalten Sie auf beiden NTP ein.`,
    );
  }
  const latest = await db.knex('history').max({ time: 'time' }).first<{ time: number | null }>();
  if ((latest.time ?? 0) > Date.now() + MINUTE_MS) {
    return error(
      'Die letzte Änderung liegt in der Zukunft. Prüfen Sie die Uhren aller Server und schalten Sie NTP ein.',
    );
  }
  return ok('stimmt mit der Datenbank überein');
}

export async function checkKey(db: Db, settings: Settings): Promise<Finding> {
  return (await doesKeyFit(db, await findSecrets(settings))) ? ok('passt zur Datenbank') : error(WRONG_KEY);
}

export async function checkOutbox(db: Db): Promise<Finding> {
  if (await isPaused(db))
    return warning('ruht seit einer Wiederherstellung. Ist dies keine Testkopie, führen Sie „belegwerk resume“ aus.');
  const { pending, failed, longestWaitMs } = await readOutboxState(db);
  if (longestWaitMs > LONGEST_WAIT_MS) {
    const minutes = Math.floor(longestWaitMs / MINUTE_MS);
    return error(
      `${pending} wartend, seit bis zu ${minutes} Minuten. Prüfen Sie, ob der Server läuft und den Mailserver erreicht.`,
    );
  }
  if (failed > 0) return warning(`${failed} endgültig fehlgeschlagen. Die Verwaltung sollte die Empfänger prüfen.`);
  return ok(`${pending} wartend, nichts fehlgeschlagen`);
}
