/** Takes the person out of bookings and customers. Times, offers and amounts stay, so statistics and books still add up. */

import type { Knex } from 'knex';
import { eraseBankDetails } from '#backend/accounting/bank-statements/privacy.ts';
import { eraseHoldReasons } from '#backend/accounting/dunning/holds.ts';
import { IS_UNFINISHED } from '#backend/accounting/ledger/queries.ts';
import { sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { erasePayers } from '#backend/accounting/posting/accounts.ts';
import { ordersTable } from '#backend/accounting/sepa/tables.ts';
import { deleteFormerFiles } from '#backend/booking/lettings/consequences.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { dropReasons } from '#backend/booking/records/price-lines.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { eraseTeams } from '#backend/booking/series/store.ts';
import { markCustomersErased } from '#backend/people/customers/store.ts';
import { customerIdOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { blankHistory, rewriteHistory, withoutPerson } from '#backend/platform/history/blanking.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { historyTable } from '#backend/platform/history/tables.ts';
import { purgeEntries } from '#backend/platform/jobs/outbox.ts';
import { dropLinksOfBookings } from '#backend/platform/links/commands.ts';
import { sealedMailJob } from '#backend/platform/links/jobs.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { dropNotices } from '../season-publication/notices.ts';
import { dropWishes } from '../seasons/customers.ts';

export const BATCH_SIZE = 200;

const NOBODY = { name: 'Anonymisiert', company: '', mail: '', phone: '', street: '', zipCode: '', location: '' };

/** For bookings and customers. One that staff give a name or a note again is no longer erased, and then due again. */
export const isNamed = { isErased: 0 } as const;

/** A claim lapses three years after the end of its year (§§ 195, 199 BGB). */
const CLAIM_MS = 4 * 366 * DAY_MS;

const OCCUPYING = occupyingStates.map((state) => `'${state}'`).join(', ');

/** A booking still needs its booker while it, or the event that it is a ticket for, is to come, or money or a key is owed. */
export const isUnsettled = ({ knex }: TenantDb): Knex.Raw =>
  knex.raw(
    `((state IN (${OCCUPYING}) AND (COALESCE(timeEnd, 0) > :now OR EXISTS (
        SELECT 1 FROM booking_items
        JOIN bookables ON bookables.id = booking_items.bookableId
        JOIN events ON events.id = bookables.eventId
        WHERE booking_items.bookingPk = bookings.pk AND events.timeEnd > :now)))
      OR (COALESCE(timeEnd, timeCreated) > :lapsed AND (
        EXISTS (SELECT 1 FROM charge_sources WHERE sourceKey = bookings.id AND kind = 'booking' AND ${IS_UNFINISHED})
        OR EXISTS (SELECT 1 FROM lettings WHERE lettings.bookingPk = bookings.pk AND keysOut > 0))))`,
    { now: Date.now(), lapsed: Date.now() - CLAIM_MS },
  );

/** A waiting call to a locker or a payment provider must still be made. */
export const isSpentOrMail = (query: Knex.QueryBuilder): void =>
  void query.whereNot({ state: 'pending' }).orWhereIn('kind', [mailJob.kind, sealedMailJob.kind]);

/** In a transaction. It leaves out what is unsettled once the lock is won, and answers the others as they were. */
export async function anonymizeBookings(context: TenantContext, wanted: readonly string[]): Promise<BookingRecord[]> {
  const { db } = context;
  const { catalogue, bookings } = await lockBookings(db, wanted);
  const ids = await db.from(bookingsTable).whereIn('id', wanted).whereNot(isUnsettled(db)).pluck('id');
  const settled = bookings.filter(({ id }) => ids.includes(id));
  if (settled.length === 0) return [];

  const cleared = {
    ...NOBODY,
    isErased: true,
    comment: '',
    internalNote: '',
    answers: [],
    rejectionReason: '',
    assignedUserPk: null,
  };
  const changes = settled.map((before) => ({
    before,
    after: {
      ...before,
      ...cleared,
      items: dropReasons(before),
      ownerPk: before.ownerPk === before.assignedUserPk ? null : before.ownerPk,
    },
    isQuiet: true,
  }));
  await storeChanges(context, catalogue, changes);
  await erasePayers(db, NOBODY.name, { bookingIds: ids });
  await eraseHoldReasons(db, 'sourceKey', ids);
  await eraseBankDetails(db, { bookingIds: ids });
  await eraseTeams(db, settled);
  await blankHistory(db, 'booking', ids);
  await recordHistory(
    context,
    ids.map((subjectId) => ({ action: 'booking.anonymized', subjectId })),
  );
  const pks = settled.map(({ pk }) => pk);
  await purgeEntries(db, (entries) => entries.whereIn('bookingPk', pks).where(isSpentOrMail));
  await dropLinksOfBookings(db, pks);
  return settled;
}

/** The named customers that no named booking needs any more, and no claim, credit or SEPA order of their own. */
export const idleCustomers = (db: TenantDb): Query<CustomerRow> =>
  db
    .from(customersTable)
    .where(isNamed)
    .whereNotExists(db.acrossTenants(bookingsTable).whereRaw('customerPk = customers.pk').where(isNamed).select('pk'))
    .whereNotExists(
      db.acrossTenants(ordersTable).whereRaw('customerPk = customers.pk').where({ state: 'sent' }).select('pk'),
    )
    .whereNotExists(
      db
        .acrossTenants(sourcesTable)
        .whereRaw(`customerPk = customers.pk AND ${IS_UNFINISHED}`)
        .where('timeUsed', '>', Date.now() - CLAIM_MS)
        .select('pk'),
    );

export async function anonymizeCustomers(db: TenantDb, pks: readonly number[]): Promise<void> {
  await markCustomersErased(db, pks, NOBODY);
  await db.from(feedsTable).whereIn('customerPk', pks).delete();
  await dropWishes(db, pks);
  await dropNotices(db, pks);
  await deleteFormerFiles(db, pks);
  await erasePayers(db, NOBODY.name, { customerPks: pks });
  await eraseHoldReasons(db, 'customerPk', pks);
  await eraseBankDetails(db, { customerPks: pks });
  await blankHistory(db, 'customer', pks.map(customerIdOf));

  // A customer that was merged or deleted has left its history behind, and nothing says any longer whose it is.
  const own = db
    .from(customersTable)
    .whereRaw('customers.pk = CAST(SUBSTRING(subjectId, 3) AS UNSIGNED)')
    .where({ isListed: 1 })
    .select('pk');
  const entries = db.shared(historyTable).where({ tenantId: db.tenantId, subject: 'customer' });
  await rewriteHistory(db, await entries.whereNotExists(own), withoutPerson);
}
