import { createTransport, type SendMailOptions } from 'nodemailer';
import type { MailAccount } from '#common/api/platform/mail.ts';
import { encryptionOf, usualPorts } from '#common/domain/mail-account.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { resolveOutside, type NetworkPolicy } from '../../network/network-guard.ts';
import { assertAllAccepted, explainSmtpFailure } from './smtp-failures.ts';

/** A server may take ten minutes to confirm a mail (RFC 5321, 4.5.3.2.6). Whoever gives up sooner sends it twice. */
export const SMTP_TIME_LIMITS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 10 * MINUTE_MS };

/** The operator's `SMTP_URL` as the transport gets it: with a password, nothing is sent unless the server offers TLS. */
export function requireTlsForPassword(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  if (url.username || url.password) url.searchParams.set('requireTLS', 'true');
  return url.href;
}

/** Sends one mail over a connection of its own. The account's secret is open. */
export async function sendBySmtp(policy: NetworkPolicy, account: MailAccount, message: SendMailOptions): Promise<void> {
  const encryption = encryptionOf(account);
  const needsTls = encryption !== 'none' || account.noreplyUser !== '';
  async function send(): Promise<{ rejected: unknown[] }> {
    const { host, servername } = await resolveOutside(policy, account.noreplyHost);
    return createTransport({
      host,
      port: account.noreplyPort ?? usualPorts[encryption],
      secure: encryption === 'tls',
      requireTLS: needsTls,
      ignoreTLS: !needsTls,
      tls: { servername },
      auth: account.noreplyUser ? { user: account.noreplyUser, pass: account.noreplyPassword } : undefined,
      ...SMTP_TIME_LIMITS,
    }).sendMail(message);
  }
  const sent = await send().catch((error: unknown) => {
    throw explainSmtpFailure(error);
  });
  assertAllAccepted(sent);
}
