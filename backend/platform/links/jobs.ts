import { HOUR_MS } from '#common/domain/time.ts';
import type { OutboxJob } from '../jobs/outbox.ts';
import type { TimedJob } from '../jobs/timed.ts';
import type { MailContent } from '../mail/content.ts';
import { mailJob } from '../mail/job.ts';
import type { Services } from '../services.ts';
import { mailedLinksTable } from './tables.ts';

type SealedMail = Pick<MailContent, 'to' | 'subject'> & { sealed: string };

export const sealMail = ({ secrets }: Services, mail: MailContent): SealedMail => ({
  to: mail.to,
  subject: mail.subject,
  sealed: secrets.seal(JSON.stringify(mail)),
});

/** A mail with a token waits encrypted, so that neither the outbox nor a backup opens an account. */
export const sealedMailJob: OutboxJob<SealedMail> = {
  kind: 'sealedMail',
  isUrgent: true,
  run: (services, { sealed }, entry) =>
    mailJob.run(services, JSON.parse(services.secrets.open(sealed)) as MailContent, entry),
};

export const dropExpiredLinks: TimedJob = {
  name: 'links',
  everyMs: HOUR_MS,
  async run({ db }): Promise<void> {
    await db.shared(mailedLinksTable).where('expiresAt', '<=', Date.now()).delete();
  },
};
