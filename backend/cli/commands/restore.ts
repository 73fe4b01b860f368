import { migrate } from '#backend/platform/db/migrate.ts';
import { doesKeyFit, WRONG_KEY } from '#backend/platform/system/key-check.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { verifyArchive } from '../backup/archive.ts';
import { assertKnownVersion, load } from '../backup/load.ts';
import { withDatabase } from '../database.ts';
import { loadSettings } from '../installation.ts';
import { showProgress } from '../progress.ts';
import { findSecrets } from '../secret-key.ts';

export async function restore(file: string, { check }: { check?: boolean }): Promise<void> {
  const progress = showProgress();
  const contents = await verifyArchive(file, (table) =>
    progress.update(`Die Sicherung wird geprüft (${table})`),
  ).finally(progress.end);
  assertKnownVersion(contents);
  console.log(
    `Die Sicherung vom ${formatDateTime(contents.time)} ist vollständig: ${contents.tables.length} Tabellen, Version ${contents.version}.`,
  );
  if (check) return;

  const settings = loadSettings();
  await withDatabase(settings, async (db) => {
    await load(db.knex, file, contents, {
      onRows: (table, share) => progress.update(`${Math.floor(share * 100)} % wiederhergestellt (${table})`),
      onIndexes: (table) => progress.update(`Die Indizes werden aufgebaut (${table})`),
      onForeignTable: (table) => console.log(`Die Tabelle ${table} gehört nicht zu Belegwerk und wird ausgelassen.`),
    }).finally(progress.end);
    await migrate(db.knex, { report: (name) => console.log(`Migration ${name} …`) });

    console.log('Wiederhergestellt. E-Mails, Aufrufe fremder Dienste und neue Belege ruhen bis „belegwerk resume“.');
    if (!(await doesKeyFit(db, await findSecrets(settings)))) console.log(WRONG_KEY);
  });
}
