import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { OutboxRow } from '#backend/platform/jobs/outbox.ts';
import { listRecipients, type MailContent } from '#backend/platform/mail/content.ts';
import type { Undelivered } from '#common/api/platform/outbox.ts';

/** By a word in the kind of a job that is no mail. */
const TITLES: [RegExp, string][] = [
  [/locker/i, 'Auftrag an die Schließanlage'],
  [/document|pdf/i, 'Beleg erstellen'],
  [/pay/i, 'Anfrage an den Zahlungsdienst'],
];

/** Without the text of a mail, which can hold a link that is meant for its recipient alone. */
export async function presentUndelivered(db: Db, rows: readonly OutboxRow[]): Promise<Undelivered[]> {
  const bookingPks = rows.flatMap(({ bookingPk }) => bookingPk ?? []);
  const bookings = await db.acrossTenants(bookingsTable).whereIn('pk', bookingPks).select('pk', 'id');
  const numbers = new Map<number | null, string>(bookings.map(({ pk, id }) => [pk, id]));
  return rows.map((row) => {
    const content = (fromJson(row.payload) ?? {}) as Partial<MailContent>;
    return {
      id: row.pk,
      tenantId: row.tenantId,
      bookingId: numbers.get(row.bookingPk) ?? null,
      title: content.subject ?? TITLES.find(([pattern]) => pattern.test(row.kind))?.[1] ?? row.kind,
      recipient: listRecipients(content).join(', '),
      cause: row.lastError ?? '',
      attempts: row.attempts,
      timeCreated: row.timeCreated,
      nextAttempt: row.state === 'failed' ? null : row.dueAt,
    };
  });
}
