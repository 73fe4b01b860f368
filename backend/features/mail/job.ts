import type { OutboxJob } from '#backend/jobs/outbox.ts';
import { calendarAttachmentOf } from '../calendar-feeds/icalendar.ts';
import { attachmentsOf } from '../documents/pdf/store.ts';
import { getInstance } from '../instance/queries.ts';
import { getTenant } from '../tenants/queries.ts';
import type { MailContent } from './content.ts';
import { deliver } from './delivery.ts';
import { layOutMail } from './layout.ts';
import { senderOf } from './sender.ts';

export const mailJob: OutboxJob<MailContent> = {
  kind: 'mail',
  async run(services, content, entry): Promise<void> {
    const { db, publicUrl } = services;
    const tenant = entry.tenantId ? await getTenant(db, entry.tenantId) : null;
    const sender = senderOf(services, (await getInstance(db)).settings, tenant);
    const letter = { to: content.to, subject: content.subject, ...(await layOutMail(content, sender, publicUrl)) };
    const documents =
      tenant && content.documentPks ? await attachmentsOf(db.forTenant(tenant.id), content.documentPks) : [];
    const organizer = { name: sender.name, email: sender.replyTo ?? `noreply@${new URL(publicUrl).hostname}` };
    const calendar = content.calendarEntries?.length
      ? [await calendarAttachmentOf(content.calendarEntries, { organizer, attendee: content.to })]
      : [];
    const attachments = [...documents, ...calendar];
    await deliver(services, sender, { ...letter, attachments }, `${entry.timeCreated}-${entry.pk}`);
  },
};
