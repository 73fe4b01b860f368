import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createTransport } from 'nodemailer';
import type { Mailer } from '../../services.ts';
import type { Settings } from '../../settings.ts';
import { assertAllAccepted, explainSmtpFailure } from './smtp-failures.ts';
import { requireTlsForPassword, SMTP_TIME_LIMITS } from './smtp.ts';

function smtpMailer(url: string): Mailer {
  const transport = createTransport({
    url: requireTlsForPassword(url),
    pool: true,
    maxConnections: 8,
    ...SMTP_TIME_LIMITS,
  });
  return {
    async send(message): Promise<void> {
      const sent = await transport.sendMail(message).catch((error: unknown) => {
        throw explainSmtpFailure(error);
      });
      assertAllAccepted(sent);
    },
    close: () => transport.close(),
  };
}

function fileMailer(folder: string): Mailer {
  const transport = createTransport({ streamTransport: true, buffer: true });
  return {
    async send(message, name): Promise<void> {
      const { message: source } = await transport.sendMail(message);
      const path = join(folder, `${name}.eml`);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      // Whoever watches the folder never sees half a mail.
      await writeFile(`${path}.part`, source);
      await rename(`${path}.part`, path);
    },
    close: () => transport.close(),
  };
}

export const locateMailFiles = ({ dataDir }: Settings): string => join(dataDir, 'mail');

/** Until a mail server is set up, mails are written to `DATA_DIR/mail`. */
export const createMailer = (settings: Settings): Mailer =>
  settings.smtpUrl ? smtpMailer(settings.smtpUrl) : fileMailer(locateMailFiles(settings));
