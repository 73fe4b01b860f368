import { memoize } from 'es-toolkit';
import pLimit from 'p-limit';
import type { TenantDb } from '../db/db.ts';
import { PermanentFailure, TryLater } from '../jobs/failures.ts';
import type { OutboxJob, OutboxRow } from '../jobs/outbox.ts';
import type { Services } from '../services.ts';
import { listRecipients, type MailContent } from './content.ts';
import { deliver, type Letter } from './delivery.ts';
import { nameMail } from './files.ts';
import { calendarAttachmentOf } from './icalendar.ts';
import { layOutMail } from './layout.ts';
import { identifyAccount, sendUnlessPaused } from './pauses.ts';
import { hasMailServer, type Sender } from './sender.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /** The tenant's sender, or without one the instance's. */
    findSender(services: Services, tenantId: string | null): Promise<Sender>;
    attachDocuments(db: TenantDb, documentPks: number[]): Promise<NonNullable<Letter['attachments']>>;
    attachNotice(db: TenantDb, noticeId: string): Promise<NonNullable<Letter['attachments']>>;
    attachTickets(services: Services, tenantId: string, mail: MailContent): Promise<NonNullable<Letter['attachments']>>;
  }
}

const NO_SERVER = 'Es ist kein Mailserver eingerichtet. Die E-Mail wurde nur als Datei auf dem Server abgelegt.';

/** One batch of the outbox, while the next waits its turn. Only a slow server makes more mails wait. */
const MOST_PER_ACCOUNT = 8;
const BUSY_MS = 15_000;

const getTurns = memoize((_accountKey: string) => pLimit(MOST_PER_ACCOUNT));

async function composeLetter(
  services: Services,
  sender: Sender,
  content: MailContent,
  { tenantId }: OutboxRow,
): Promise<Letter> {
  const { db, hooks, publicUrl } = services;
  const tickets = tenantId && content.ticketsOfBookings ? await hooks.attachTickets(services, tenantId, content) : [];
  const documents =
    tenantId && content.documentPks ? await hooks.attachDocuments(db.forTenant(tenantId), content.documentPks) : [];
  const notice = tenantId && content.noticeId ? await hooks.attachNotice(db.forTenant(tenantId), content.noticeId) : [];
  const to = listRecipients(content);
  const organizer = { name: sender.name, email: sender.replyTo ?? `noreply@${new URL(publicUrl).hostname}` };
  // A calendar entry would show its attendees to each other.
  const attendees = to.length > 1 ? [] : to;
  const calendar = content.calendarEntries?.length
    ? [await calendarAttachmentOf(content.calendarEntries, { organizer, attendees })]
    : [];
  const body = await layOutMail(content, sender, publicUrl);
  return { to, subject: content.subject, ...body, attachments: [...tickets, ...documents, ...notice, ...calendar] };
}

export const mailJob: OutboxJob<MailContent> = {
  kind: 'mail',
  async run(services, content, entry): Promise<void> {
    const { db } = services;
    const sender = await services.hooks.findSender(services, entry.tenantId);
    const accountKey = identifyAccount(services, sender);
    const inTurn = getTurns(accountKey);
    if (inTurn.activeCount + inTurn.pendingCount >= 2 * MOST_PER_ACCOUNT)
      throw new TryLater('Der Mailserver antwortet langsam.', Date.now() + BUSY_MS);

    await inTurn(sendUnlessPaused, db, accountKey, entry.timeCreated, async () =>
      deliver(services, sender, await composeLetter(services, sender, content, entry), nameMail(entry)),
    );
    // A file has reached nobody. So the entry is listed as undelivered, and can be sent once there is a server.
    if (!hasMailServer(services, sender)) throw new PermanentFailure(NO_SERVER);
  },
};
