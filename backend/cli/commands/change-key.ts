import { readFile } from 'node:fs/promises';
import { Secrets } from '#backend/platform/secrets.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { doesKeyFit } from '#backend/platform/system/key-check.ts';
import { formatNumber } from '#common/domain/format.ts';
import { confirm } from '../confirm.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { loadSettings, prepareDataDir } from '../installation.ts';
import { resealSecrets } from '../resealing.ts';
import { provideSecretKey } from '../secret-key.ts';

/** The previous key comes from a file, because other users of the machine can read a command's arguments. */
export async function changeKey(previousKeyFile: string, { yes }: { yes?: boolean }): Promise<void> {
  const settings = loadSettings();
  const previousKey = await readFile(previousKeyFile, 'utf8').catch((cause: unknown) => {
    throw new StartupError(`Die Datei ${previousKeyFile} lässt sich nicht lesen.`, { cause });
  });
  const previous = new Secrets(previousKey.trim());
  await withExistingDatabase(settings, async (db) => {
    await assertMigrated(db);
    await prepareDataDir(settings);
    const next = new Secrets(await provideSecretKey(settings));
    if (await doesKeyFit(db, next))
      return console.log('Der eingestellte Schlüssel passt schon zur Datenbank. Es wurde nichts geändert.');
    if (!(await doesKeyFit(db, previous)))
      throw new StartupError(
        `Der Schlüssel in ${previousKeyFile} passt nicht zur Datenbank. Es wurde nichts geändert.`,
      );

    console.log('Bisherige Links zu Bestellungen, Tickets, Warteliste und Einlass gelten danach nicht mehr.');
    await confirm('Sind alle Server angehalten?', yes);
    const count = await db.transaction(({ knex }) => resealSecrets(knex, previous, next));
    console.log(`Der neue Schlüssel gilt. Neu verschlüsselte Einträge: ${formatNumber(count)}.`);
    console.log('Bewahren Sie den bisherigen auf, solange Sie ältere Sicherungen haben.');
  });
}
