import { createTransport, type SendMailOptions } from 'nodemailer';
import type { MailAccount } from '#common/api/mail.ts';
import { encryptionOf, usualPorts } from '#common/domain/mail-account.ts';
import { resolveOutside, type NetworkPolicy } from '../network-guard.ts';
import { explainSmtpFailure } from './smtp-failures.ts';

export const SMTP_TIME_LIMITS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 20_000 };

/** Sends one mail over a connection of its own. The account's secret is open. */
export async function sendBySmtp(policy: NetworkPolicy, account: MailAccount, message: SendMailOptions): Promise<void> {
  const encryption = encryptionOf(account);
  try {
    const { host, servername } = await resolveOutside(policy, account.noreplyHost);
    await createTransport({
      host,
      port: account.noreplyPort ?? usualPorts[encryption],
      secure: encryption === 'tls',
      requireTLS: encryption === 'starttls',
      ignoreTLS: encryption === 'none',
      tls: { servername },
      auth: account.noreplyUser ? { user: account.noreplyUser, pass: account.noreplyPassword } : undefined,
      ...SMTP_TIME_LIMITS,
    }).sendMail(message);
  } catch (error) {
    throw explainSmtpFailure(error);
  }
}
