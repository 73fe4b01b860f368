import type { Db } from '../db/db.ts';
import type { Secrets } from '../secrets.ts';
import { StartupError } from '../startup-error.ts';
import { installationTable } from './tables.ts';

const PROOF_TEXT = 'belegwerk';

export const WRONG_KEY =
  'Der Schlüssel passt nicht zur Datenbank. Setzen Sie den bisherigen als SECRET_KEY; ist er verloren, hilft „belegwerk accept-key“.';

/** Whether the database's secrets were sealed with this key. Any key fits a database that has never been started. */
export async function doesKeyFit(db: Db, secrets: Secrets | null): Promise<boolean> {
  const row = await db.shared(installationTable).first('keyProof');
  if (!row?.keyProof) return true;
  try {
    return secrets?.open(row.keyProof) === PROOF_TEXT;
  } catch {
    return false;
  }
}

/** Ends a start with the wrong key, which would otherwise show only when a mail or a payment fails. */
export async function assertKeyFits(db: Db, secrets: Secrets): Promise<void> {
  await db
    .shared(installationTable)
    .whereNull('keyProof')
    .update({ keyProof: secrets.seal(PROOF_TEXT) });
  if (!(await doesKeyFit(db, secrets))) throw new StartupError(WRONG_KEY);
}

export async function adoptKey(db: Db, secrets: Secrets): Promise<void> {
  await db.shared(installationTable).update({ keyProof: secrets.seal(PROOF_TEXT) });
}
