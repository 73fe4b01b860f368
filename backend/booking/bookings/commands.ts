import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { blankHistory } from '#backend/platform/history/blanking.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { MailCorrection } from '#common/api/booking/booking-desk.ts';
import type { StaffRejection } from '#common/api/booking/bookings.ts';
import { assertNeverPaid, assertUndocumented, removeFromLedger } from '../billing/deletion.ts';
import { removeLettings } from '../lettings/consequences.ts';
import { assertNoRentalRuns } from '../lockers/plan.ts';
import { assertNoPaymentUnderWay } from '../online-payments/queries.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking, mayOnBooking } from '../records/rights.ts';
import { storeChange, storeChanges, usagesIn } from '../records/store.ts';
import { bookingsTable } from '../records/tables.ts';
import { assertSeen, committed, rejectAsStaff } from '../records/transitions.ts';
import { lockWithModelDate } from '../series/model-date.ts';
import { removeFromSums } from '../sums/sums.ts';
import { noteFreed } from '../waiting-list/offering.ts';
import { queueDeletionMail } from './mails.ts';

/** Locks one booking, checks the right to update it, and stores what `change` makes of it. */
export const changeBooking = (
  outer: TenantContext,
  id: string,
  version: number | undefined,
  change: (booking: BookingRecord) => BookingRecord,
  note?: string,
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    const before = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', before);
    const after = change(before);
    assertSeen(before, version);
    return storeChange(context, catalogue, { before, after, note });
  });

export const commitBooking = (
  context: TenantContext,
  id: string,
  { version, onlyRequests }: { version?: number; onlyRequests?: boolean } = {},
): Promise<BookingRecord> => changeBooking(context, id, version, (booking) => committed(booking, onlyRequests));

export const rejectBooking = (
  context: TenantContext,
  id: string,
  { version, ...rejection }: StaffRejection & { version?: number } = {},
): Promise<BookingRecord> =>
  changeBooking(context, id, version, (booking) => rejectAsStaff(booking, rejection), rejection.reason);

/** After one date's mail address was corrected, the other dates of its series that have `formerMail` get it too. */
export const correctSeriesMail = (outer: TenantContext, id: string, correction: MailCorrection): Promise<number> =>
  inTransaction(outer, async (context) => {
    const { catalogue, model, bookings } = await lockWithModelDate(context, id, correction.version);
    const changes = bookings
      .filter(
        ({ mail, customerPk }) =>
          mail === correction.formerMail && mail !== model.mail && customerPk === model.customerPk,
      )
      .filter((date) => mayOnBooking(context, 'update', date))
      .map((before) => ({ before, after: { ...before, mail: model.mail } }));
    return changes.length > 0 ? (await storeChanges(context, catalogue, changes)).length : 0;
  });

/** The one way in which bookings are deleted. The caller has locked them. */
export async function removeBookings(
  context: TenantContext,
  catalogue: Catalogue,
  bookings: readonly BookingRecord[],
): Promise<void> {
  const { db } = context;
  assertUndocumented(bookings);
  assertNoRentalRuns(bookings);
  await assertNoPaymentUnderWay(db, bookings);
  await removeLettings(db, bookings);
  await db
    .from(bookingsTable)
    .whereIn(
      'pk',
      bookings.map(({ pk }) => pk),
    )
    .delete();
  noteFreed(
    context,
    catalogue,
    bookings.flatMap((booking) => usagesIn(catalogue, booking)),
  );
  await removeFromSums(db, bookings);
  await removeFromLedger(context, catalogue, bookings);
  await blankHistory(
    db,
    'booking',
    bookings.map(({ id }) => id),
  );
  await recordHistory(
    context,
    bookings.map(({ id }) => ({ action: 'booking.deleted', subjectId: id })),
  );
}

export const deleteBooking = (outer: TenantContext, id: string, version?: number): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, bookings } = await lockBookings(db, [id]);
    const booking = mustExist(bookings[0]);
    authorizeOnBooking(context, 'delete', booking);
    assertSeen(booking, version);
    await assertNeverPaid(db, booking);
    await queueDeletionMail(context, booking);
    await removeBookings(context, catalogue, [booking]);
  });
