import type { OutboxJob } from '#backend/jobs/outbox.ts';
import { getTenant } from '../tenants/queries.ts';
import type { MailContent } from './content.ts';
import { layOutMail } from './layout.ts';

export const mailJob: OutboxJob<MailContent> = {
  kind: 'mail',
  async run({ db, mailer, publicUrl, settings }, content, entry): Promise<void> {
    const tenant = entry.tenantId ? await getTenant(db, entry.tenantId) : null;
    const sender = tenant
      ? { name: tenant.name, contactLines: [tenant.location, `${tenant.phone} · ${tenant.mail}`] }
      : { name: 'Belegwerk', contactLines: [publicUrl] };
    const { hostname } = new URL(publicUrl);
    const name = `${entry.timeCreated}-${entry.pk}`;
    await mailer.send(
      {
        from: settings.mailFrom ?? { name: sender.name, address: tenant?.mail ?? `noreply@${hostname}` },
        replyTo: tenant?.mail,
        to: { name: '', address: content.to },
        subject: content.subject,
        // The same on a repeat, so that mail programs show it once.
        messageId: `<${name}@${hostname}>`,
        ...layOutMail(content, sender, publicUrl),
      },
      name,
    );
  },
};
