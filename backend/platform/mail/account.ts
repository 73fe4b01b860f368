import { mailAccountFields, type MailAccount } from '#common/api/platform/mail.ts';
import { mailAccountErrors } from '#common/domain/mail-account.ts';
import { Problem } from '#common/errors.ts';
import { assertSecretStaysPut } from '../kept-secret.ts';
import type { Secrets } from '../secrets.ts';

export const MAIL_ACCOUNT_FIELDS = Object.keys(mailAccountFields) as (keyof MailAccount)[];

export const mailAccountSecrets = ['noreplyPassword', 'noreplyGraphClientSecret'] as const;

export const openMailAccount = (secrets: Secrets, account: MailAccount): MailAccount => ({
  ...account,
  noreplyPassword: secrets.open(account.noreplyPassword),
  noreplyGraphClientSecret: secrets.open(account.noreplyGraphClientSecret),
});

export const assertMailPasswordStaysPut = (stored: MailAccount, saved: Partial<MailAccount>): void =>
  assertSecretStaysPut(stored, saved, { secret: 'noreplyPassword', destination: ['noreplyHost', 'noreplyPort'] });

export function assertMailAccountComplete(account: MailAccount): void {
  const errors = mailAccountErrors(account);
  if (Object.keys(errors).length === 0) return;
  const detail = errors.noreplyUser ?? 'Die E-Mail-Konfiguration ist unvollständig.';
  throw new Problem('request.invalid', { detail, errors });
}
