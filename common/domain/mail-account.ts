import type { MailAccount } from '../api/platform/mail.ts';
import type { FieldErrors } from '../errors.ts';

export const emptyMailAccount: MailAccount = {
  noreplyMail: '',
  noreplyDisplayName: '',
  noreplyHost: '',
  noreplyPort: null,
  noreplyUser: '',
  noreplyPassword: '',
  noreplyStarttls: true,
  noreplyImplicitTls: false,
  noreplyUseGraphApi: false,
  noreplyGraphTenantId: '',
  noreplyGraphClientId: '',
  noreplyGraphClientSecret: '',
};

export const usualPorts = { starttls: 587, tls: 465, none: 25 };

export type Encryption = keyof typeof usualPorts;

/** Port 465 speaks TLS from the first byte, whatever the switches say. */
export function encryptionOf({ noreplyImplicitTls, noreplyStarttls, noreplyPort }: Partial<MailAccount>): Encryption {
  if (noreplyImplicitTls || noreplyPort === usualPorts.tls) return 'tls';
  return noreplyStarttls ? 'starttls' : 'none';
}

const NEEDED = {
  smtp: ['noreplyMail', 'noreplyHost'],
  graph: ['noreplyMail', 'noreplyGraphTenantId', 'noreplyGraphClientId', 'noreplyGraphClientSecret'],
} as const;

/** What an account lacks to be used. One that is switched off may be incomplete. */
export function mailAccountErrors(account: Partial<MailAccount>): FieldErrors {
  const missing = NEEDED[account.noreplyUseGraphApi ? 'graph' : 'smtp'].filter((field) => !account[field]?.trim());
  const errors: FieldErrors = Object.fromEntries(missing.map((field) => [field, 'Pflichtfeld']));
  if (!account.noreplyUseGraphApi && account.noreplyUser?.trim() && encryptionOf(account) === 'none')
    errors.noreplyUser = 'Eine Anmeldung braucht STARTTLS oder SSL/TLS, sonst wäre das Passwort unterwegs lesbar.';
  return errors;
}
