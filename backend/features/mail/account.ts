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
