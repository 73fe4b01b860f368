import { hashPassword } from '#backend/people/auth/passwords.ts';
import { endSessionsOf } from '#backend/people/auth/sessions.ts';
import { identitiesTable } from '#backend/people/sso/tables.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { forgetHits } from '#backend/platform/limits/counters.ts';
import { dropLinks } from '#backend/platform/links/commands.ts';
import { getNamedAccount } from '../accounts.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { randomPassword } from '../first-run.ts';
import { loadSettings } from '../installation.ts';

/** The way back in when nobody can sign in. It needs neither mail, nor the sign-on provider, nor the secret key. */
export async function resetPassword(address: string | undefined): Promise<void> {
  await withExistingDatabase(loadSettings(), async (db) => {
    await assertMigrated(db);
    const user = await getNamedAccount(db, address);

    const password = randomPassword();
    const account = {
      passwordHash: await hashPassword(password),
      authType: 'local',
      isVerified: 1,
      isSuspended: 0,
    } as const;
    await db.transaction(async (transaction) => {
      await transaction.shared(usersTable).where({ pk: user.pk }).update(account).increment('version');
      await transaction.shared(identitiesTable).where({ userPk: user.pk }).delete();
      await endSessionsOf(transaction, user.pk);
      await dropLinks(transaction, { userPk: user.pk });
      await recordHistory({ db: transaction, viewer: null, actorRole: 'system' }, [
        { action: 'user.passwordReset', subjectId: String(user.pk) },
      ]);
    });
    // The wrong guesses that came before are counted under a key that cannot be traced back to the account.
    await forgetHits(db);
    console.log(`Das neue Passwort von ${user.mail} lautet: ${password}`);
    console.log('Es wird nur dieses eine Mal gezeigt. Alle Sitzungen des Kontos sind beendet.');
    if (user.hasSecondFactor)
      console.log('Der zweite Faktor gilt weiter. Ist auch er verloren, hilft „belegwerk reset-second-factor“.');
  });
}
