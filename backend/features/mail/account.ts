import { assertSecretStaysPut } from '#backend/kept-secret.ts';
import type { MailAccount } from '#common/api/mail.ts';

export const mailAccountSecrets = ['noreplyPassword', 'noreplyGraphClientSecret'] as const;

export const emptyMailAccount: MailAccount = {
  noreplyMail: '',
  noreplyDisplayName: '',
  noreplyHost: '',
  noreplyPort: null,
  noreplyUser: '',
  noreplyPassword: '',
  noreplyStarttls: true,
  noreplyUseGraphApi: false,
  noreplyGraphTenantId: '',
  noreplyGraphClientId: '',
  noreplyGraphClientSecret: '',
};

export const assertMailPasswordStaysPut = (stored: MailAccount, saved: Partial<MailAccount>): void =>
  assertSecretStaysPut(stored, saved, { secret: 'noreplyPassword', destination: ['noreplyHost', 'noreplyPort'] });
