import { toJson } from '#backend/platform/db/table.ts';
import { outboxTable, purgeEntries } from '#backend/platform/jobs/outbox.ts';
import { greeting, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

/** Nobody is behind the invented addresses. */
export async function dropWaitingMails({ sport }: DemoTown): Promise<void> {
  await purgeEntries(sport.db, (entries) => entries.where({ state: 'pending' }));
}

export async function addUndeliveredMail({ sport }: DemoTown): Promise<void> {
  const mail: MailContent = {
    to: 'vertippt@musterstadt.example',
    subject: 'Ihre Anfrage ist eingegangen',
    blocks: [greeting('Vera Vertippt'), { text: 'diese Nachricht gehört zu den Beispieldaten.' }],
  };
  const time = Date.now() - 3 * HOUR_MS;
  await sport.db.insertShared(outboxTable, [
    {
      tenantId: sport.tenant.id,
      bookingPk: null,
      kind: mailJob.kind,
      payload: toJson(mail),
      state: 'failed',
      attempts: 1,
      dueAt: time,
      lease: null,
      lastError: 'Der Mailserver lehnt den Empfänger ab. (Beispiel: 550 No such user)',
      timeCreated: time,
    },
  ]);
}
