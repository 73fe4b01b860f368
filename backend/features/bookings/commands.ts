import { inTransaction, type TenantContext } from '#backend/context.ts';
import { removeFromSums } from '../dashboard/sums.ts';
import { assertUndocumented } from '../documents/queries.ts';
import { blankHistory } from '../history/blanking.ts';
import { recordHistory } from '../history/commands.ts';
import { assertNoRentalRuns } from '../lockers/plan.ts';
import { assertNoPaymentUnderWay } from '../online-payments/queries.ts';
import { assertNeverPaid } from '../payments/ledger.ts';
import { lockBookings } from './lock.ts';
import { queueDeletionMail } from './mails.ts';
import { mustExist } from './queries.ts';
import type { BookingRecord } from './record.ts';
import { authorizeOnBooking } from './rights.ts';
import { storeChange } from './store.ts';
import { bookingsTable } from './tables.ts';
import { committed, rejected } from './transitions.ts';

/** Locks one booking, checks the right to update it, and stores what `change` makes of it. */
const changeBooking = (
  outer: TenantContext,
  id: string,
  change: (booking: BookingRecord) => BookingRecord,
  note?: string,
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    const before = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', before);
    return storeChange(context, catalogue, { before, after: change(before), note });
  });

export const commitBooking = (context: TenantContext, id: string, onlyRequests = false): Promise<BookingRecord> =>
  changeBooking(context, id, (booking) => committed(booking, onlyRequests));

export const rejectBooking = (context: TenantContext, id: string, reason?: string): Promise<BookingRecord> =>
  changeBooking(context, id, (booking) => rejected(booking, 'office', reason), reason);

/** The one way in which bookings are deleted. The caller has locked them. */
export async function removeBookings(context: TenantContext, bookings: readonly BookingRecord[]): Promise<void> {
  const { db } = context;
  assertUndocumented(bookings);
  assertNoRentalRuns(bookings);
  await assertNoPaymentUnderWay(db, bookings);
  await db
    .from(bookingsTable)
    .whereIn(
      'pk',
      bookings.map(({ pk }) => pk),
    )
    .delete();
  await removeFromSums(db, bookings);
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

export const deleteBooking = (outer: TenantContext, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const booking = mustExist((await lockBookings(db, [id])).bookings[0]);
    authorizeOnBooking(context, 'delete', booking);
    await assertNeverPaid(db, booking.pk);
    await queueDeletionMail(context, booking);
    await removeBookings(context, [booking]);
  });
