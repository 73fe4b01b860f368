import type { MailAccount } from '#common/api/platform/mail.ts';
import type { Services } from '../services.ts';

/** Who a mail is from, how it looks and which way it takes. */
export interface Sender {
  name: string;
  contactLines: string[];
  replyTo?: string;
  /** Empty for the built-in one. */
  template: string;
  /** With sealed secrets. Null for the operator's own way: `SMTP_URL`, or files. */
  account: MailAccount | null;
  /** A tenant has entered the account, so its server must lie outside our network. */
  isTenantsAccount: boolean;
}

/** Without a server, a mail is only written to a file. */
export const hasMailServer = ({ settings }: Services, { account }: Sender): boolean =>
  Boolean(account ?? settings.smtpUrl);
