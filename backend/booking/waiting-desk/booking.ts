import { pick } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { saveBooking } from '../bookings/save.ts';
import type { BookingRecord } from '../records/record.ts';
import { assertOffered, takeUpOffer } from '../waiting-list/commands.ts';
import { getEntry, listWishedLines, lockEntry } from '../waiting-list/entries.ts';

/** It is stored as a request, so that the clerk can add an address and a way to pay before releasing it. */
export const bookForEntry = (outer: StaffContext, id: string): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const { catalogue, entry } = await lockEntry(db, await getEntry(db, id));
    assertOffered(entry);
    await takeUpOffer(context, catalogue, entry);
    const { booking } = await saveBooking(context, {
      ...pick(entry, ['name', 'mail', 'timeBegin', 'timeEnd']),
      bookableItems: listWishedLines(catalogue, entry).map(({ bookable, amount }) => ({
        bookableId: bookable.id,
        amount,
      })),
      isCommitted: false,
    });
    return booking;
  });
