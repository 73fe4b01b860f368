import type { OutboxJob } from '#backend/jobs/outbox.ts';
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
    const attachments =
      tenant && content.documentPks ? await attachmentsOf(db.forTenant(tenant.id), content.documentPks) : [];
    await deliver(services, sender, { ...letter, attachments }, `${entry.timeCreated}-${entry.pk}`);
  },
};
