/** Erases a mail address where it stands in records that are not, or no longer, the person's own. */

import type { Knex } from 'knex';
import { forgetWhoEntered } from '#backend/booking/records/upkeep.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import { TenantDb, type Db } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { rewriteHistory, withoutPerson } from '#backend/platform/history/blanking.ts';
import { historyTable, type HistoryRow } from '#backend/platform/history/tables.ts';
import { purgeEntries } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { isSpentOrMail } from './anonymize.ts';

const HOLDS = 'INSTR(?? COLLATE utf8mb4_bin, ?) > 0';
const ADDRESS = /[^\s"\\,;:<>()„“]+@[^\s"\\,;:<>()„“]*[\p{L}\d]/gu;

const scopeOf = (db: Db): { tenantId?: string } => (db instanceof TenantDb ? { tenantId: db.tenantId } : {});

/** The mails that went to the person among others of their club. */
export const sharedWith =
  (mail: string) =>
  (mails: Knex.QueryBuilder): void =>
    void mails.whereRaw("JSON_CONTAINS(payload, ?, '$.alsoTo')", [JSON.stringify(mail)]);

/** A booking that has passed to someone else tells of the person up to that entry. */
async function eraseFromFormerBookings(db: Db, mail: string, mentions: readonly HistoryRow[]): Promise<void> {
  const handovers = mentions.filter(
    ({ subject, details }) =>
      subject === 'booking' &&
      fromJson(details).changes?.some(({ label, from }) => label === 'E-Mail' && from === mail),
  );
  const ids = handovers.map(({ subjectId }) => subjectId);
  if (ids.length === 0) return;
  const entries = await db
    .shared(historyTable)
    .where(scopeOf(db))
    .where({ subject: 'booking' })
    .whereIn('subjectId', ids);
  const earlier = entries.filter((entry) =>
    handovers.some(({ subjectId, pk }) => subjectId === entry.subjectId && entry.pk <= pk),
  );
  await rewriteHistory(db, earlier, withoutPerson);
  await forgetWhoEntered(db, ids, await db.shared(usersTable).where({ mail }).pluck('pk'));
}

/** A caretaker's sheet lists many bookers and belongs to none of their bookings. One that still waits must go out. */
export async function eraseListingMails(db: TenantDb, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  await purgeEntries(db, (entries) =>
    entries
      .where({ tenantId: db.tenantId, bookingPk: null, kind: mailJob.kind })
      .whereNot({ state: 'pending' })
      .where((any) => {
        for (const name of names) void any.orWhereRaw(HOLDS, ['payload', JSON.stringify(name).slice(1, -1)]);
      }),
  );
}

/**
 * The mails to the person, but for those of the bookings that are kept, and entries such as who may book an offer.
 * Answers how many mails and entries there were.
 */
export async function eraseMentions(db: Db, mail: string, keptBookingPks: readonly number[]): Promise<number> {
  const mails = await purgeEntries(db, (entries) =>
    entries
      .where(scopeOf(db))
      .where((which) => void which.whereNull('bookingPk').orWhereNotIn('bookingPk', keptBookingPks))
      .where(isSpentOrMail)
      .whereRaw(HOLDS, ['payload', JSON.stringify(mail)])
      .where(
        (whose) =>
          void whose
            .whereNull('bookingPk')
            .orWhereRaw(HOLDS, ['payload', `"to":${JSON.stringify(mail)}`])
            .orWhere(sharedWith(mail)),
      ),
  );

  const mentions: HistoryRow[] = await db.shared(historyTable).where(scopeOf(db)).whereRaw(HOLDS, ['details', mail]);
  const blank = (details: string): string => details.replace(ADDRESS, (found) => (found === mail ? 'gelöscht' : found));
  await rewriteHistory(db, mentions, (row) => ({ ...row, details: blank(row.details) }));
  await eraseFromFormerBookings(db, mail, mentions);
  return mails + mentions.filter(({ details }) => blank(details) !== details).length;
}
