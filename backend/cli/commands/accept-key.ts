import { Secrets } from '#backend/platform/secrets.ts';
import { adoptKey, doesKeyFit } from '#backend/platform/system/key-check.ts';
import { confirm } from '../confirm.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { loadSettings, prepareDataDir } from '../installation.ts';
import { provideSecretKey } from '../secret-key.ts';

export async function acceptKey({ yes }: { yes?: boolean }): Promise<void> {
  const settings = loadSettings();
  await withExistingDatabase(settings, async (db) => {
    await assertMigrated(db);
    await prepareDataDir(settings);
    const secrets = new Secrets(await provideSecretKey(settings));
    if (await doesKeyFit(db, secrets)) return console.log('Der Schlüssel passt schon zur Datenbank.');

    console.log('Gespeicherte Zugangsdaten zu Mailservern und anderen Diensten sind mit dem neuen Schlüssel unlesbar.');
    console.log('Wer einen zweiten Faktor hat, braucht danach einen Wiederherstellungscode oder eine Zurücksetzung.');
    console.log('Haben Sie den bisherigen Schlüssel noch, bleibt mit „belegwerk change-key“ alles erhalten.');
    await confirm('Ist der bisherige Schlüssel wirklich verloren?', yes);
    await adoptKey(db, secrets);
    console.log('Der neue Schlüssel gilt. Geben Sie die Zugangsdaten in den Einstellungen neu ein.');
  });
}
