import type { TenantDb } from '#backend/db/db.ts';
import { fromJson } from '#backend/db/table.ts';
import { outboxTable } from '#backend/jobs/outbox.ts';
import type { BookingMail } from '#common/api/booking-desk.ts';
import { sealedMailJob } from '../links/jobs.ts';
import type { MailContent } from '../mail/content.ts';
import { mailJob } from '../mail/job.ts';

/** Without their text, which can hold a link that is meant for the booker alone. */
export async function mailsOfBooking(db: TenantDb, bookingPk: number): Promise<BookingMail[]> {
  const entries = await db
    .shared(outboxTable)
    .where({ bookingPk })
    .whereIn('kind', [mailJob.kind, sealedMailJob.kind])
    .orderBy('pk');
  return entries.map(({ pk, payload, state, dueAt, timeCreated }) => {
    const { to = '', subject = '' } = fromJson(payload) as Partial<MailContent>;
    return { id: pk, time: state === 'pending' ? timeCreated : dueAt, to, subject, state };
  });
}
