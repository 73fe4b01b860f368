import { uniq } from 'es-toolkit';
import type { Hooks } from '#backend/platform/hooks.ts';
import { notFound } from '#common/errors.ts';
import { lockBookings, lockWithoutOffers } from '../records/lock.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import { isOwnBooking } from '../records/ownership.ts';
import { loadBookings, renewSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';

/** Fills the hook through which a change that begins with the money reaches the bookings. */
export const postForBookings: Hooks['postForBookings'] = async (context, posting, bookingIds, work) => {
  const { db, viewer } = context;
  const { ledger } = posting;
  const { catalogue, bookings } = await (posting.sparesOffers ? lockWithoutOffers : lockBookings)(db, bookingIds);
  if (bookings.length < uniq(bookingIds.map(normalizeBookingNumber)).length)
    throw notFound('Eine der Buchungen existiert nicht.');
  await loadBookings(db, ledger, bookings);
  await work(
    bookings.map((booking) => ({
      source: renewSource(ledger, catalogue, booking),
      isOwn: viewer !== null && isOwnBooking(viewer.pk, booking),
      isRequest: booking.state === 'requested',
    })),
  );
  await storeChanges(context, catalogue, [], { posting, locked: bookings });
};
