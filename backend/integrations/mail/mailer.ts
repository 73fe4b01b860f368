import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createTransport, type SendMailOptions } from 'nodemailer';
import { PermanentFailure } from '../../jobs/outbox.ts';
import type { Settings } from '../../settings.ts';

export interface Mailer {
  /** `name` is the same on every attempt at one mail. */
  send(message: SendMailOptions, name: string): Promise<void>;
  close(): void;
}

const TIME_LIMITS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 20_000 };

function smtpMailer(url: string): Mailer {
  const transport = createTransport({ url, pool: true, maxConnections: 8, ...TIME_LIMITS });
  return {
    async send(message): Promise<void> {
      await transport.sendMail(message).catch((error: Error & { command?: string; responseCode?: number }) => {
        const isRecipientRefused = error.command === 'RCPT TO' && (error.responseCode ?? 0) >= 500;
        throw isRecipientRefused ? new PermanentFailure(error.message) : error;
      });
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

/** Until a mail server is set up, mails are written to `DATA_DIR/mail`. */
export const createMailer = ({ smtpUrl, dataDir }: Settings): Mailer =>
  smtpUrl ? smtpMailer(smtpUrl) : fileMailer(join(dataDir, 'mail'));
