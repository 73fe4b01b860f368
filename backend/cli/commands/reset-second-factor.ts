import { resetSecondFactor } from '#backend/people/second-factor/commands.ts';
import { getNamedAccount } from '../accounts.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { loadSettings } from '../installation.ts';

/** The way back in for someone who has lost both the app and the recovery codes. It does not need the secret key. */
export async function resetFactor(address: string | undefined): Promise<void> {
  await withExistingDatabase(loadSettings(), async (db) => {
    await assertMigrated(db);
    const user = await getNamedAccount(db, address);
    if (!user.hasSecondFactor) return console.log(`${user.mail} hat keinen zweiten Faktor.`);
    await resetSecondFactor({ db, viewer: null, actorRole: 'system' }, user.pk);
    console.log(`Der zweite Faktor von ${user.mail} ist zurückgesetzt. Zur nächsten Anmeldung genügt das Passwort.`);
    console.log('Alle Sitzungen des Kontos sind beendet. Es erfährt davon per E-Mail, sobald der Server läuft.');
  });
}
