import { statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { createTransport } from 'nodemailer';
import { explainSmtpFailure } from '#backend/platform/mail/transport/smtp-failures.ts';
import { requireTlsForPassword } from '#backend/platform/mail/transport/smtp.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { formatNumber } from '#common/domain/format.ts';
import { prepareDataDir } from '../installation.ts';
import { error, ok, warning, type Finding } from './finding.ts';

const LEAST_FREE_MB = 1000;
const MAIL_PATIENCE_MS = 10_000;

export function checkSettings({ publicUrl, trustProxy, rateLimitPerMinute }: Settings): Finding {
  if (!publicUrl) return warning('Links in E-Mails führen zu diesem Rechner. Setzen Sie PUBLIC_URL.');
  if (!publicUrl.startsWith('https:'))
    return warning('Passwörter gehen unverschlüsselt durchs Netz. Richten Sie für PUBLIC_URL https ein.');
  if (trustProxy === 0) return warning('Hinter einem Proxy zählen alle Besucher als einer. Setzen Sie TRUST_PROXY=1.');
  if (rateLimitPerMinute === 0) return warning('Anfragen sind nicht begrenzt. Entfernen Sie RATE_LIMIT_PER_MINUTE=0.');
  return ok(`gültig, für ${publicUrl}`);
}

export async function checkDataDir(settings: Settings): Promise<Finding> {
  await prepareDataDir(settings);
  const { bavail, bsize } = await statfs(settings.dataDir);
  const freeMb = Math.floor((bavail * bsize) / 1e6);
  const text = `${settings.dataDir}, ${formatNumber(freeMb)} MB frei`;
  return freeMb < LEAST_FREE_MB ? warning(`${text}. Schaffen Sie Platz.`) : ok(text);
}

/** Connects and signs in, but sends nothing. */
export async function checkMail({ smtpUrl, dataDir }: Settings): Promise<Finding> {
  if (!smtpUrl)
    return warning(
      `Ohne Mailserver wird keine E-Mail versendet; sie landen als Dateien in ${join(dataDir, 'mail')}. Setzen Sie SMTP_URL.`,
    );
  const { host } = new URL(smtpUrl);
  const limits = {
    connectionTimeout: MAIL_PATIENCE_MS,
    greetingTimeout: MAIL_PATIENCE_MS,
    socketTimeout: MAIL_PATIENCE_MS,
  };
  try {
    await createTransport({ url: requireTlsForPassword(smtpUrl), ...limits }).verify();
    return ok(`${host} antwortet`);
  } catch (failure) {
    return error(`${host}: ${explainSmtpFailure(failure).message} Prüfen Sie SMTP_URL und die Firewall.`);
  }
}
