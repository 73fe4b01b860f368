/** Bank details are encrypted at rest. */

import { attempt } from 'es-toolkit';
import { SEALED_VALUE, type Secrets } from '#backend/platform/secrets.ts';

export interface Account {
  holder: string;
  iban: string;
}

/** Empty if it was erased, or sealed with a key that is lost. */
export const openSealed = (secrets: Secrets, sealed: string): string => attempt(() => secrets.open(sealed))[1] ?? '';

/** For the name and the remittance text of an entry. One that was stored before these were sealed is plain. */
export const openText = (secrets: Secrets, stored: string): string =>
  stored.search(SEALED_VALUE) === 0 ? openSealed(secrets, stored) : stored;

export const sealAccount = (secrets: Secrets, { holder, iban }: Account): string =>
  secrets.seal(JSON.stringify({ holder, iban }));

export const openAccount = (secrets: Secrets, sealed: string): Account =>
  JSON.parse(openSealed(secrets, sealed) || '{ "holder": "", "iban": "" }') as Account;
