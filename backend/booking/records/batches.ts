import { chunk } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { BookingChange } from './change.ts';
import { lockBookings } from './lock.ts';
import type { BookingRecord } from './record.ts';
import { storeChanges } from './store.ts';

const BOOKINGS_AT_ONCE = 500;

/** Changes any number of bookings in the caller's transaction, with only a batch of them in memory. Null leaves one as it is. */
export async function changeInBatches(
  context: TenantContext,
  ids: readonly string[],
  changeOf: (before: BookingRecord, catalogue: Catalogue) => BookingChange | null,
): Promise<void> {
  for (const batch of chunk(ids, BOOKINGS_AT_ONCE)) {
    const { catalogue, bookings } = await lockBookings(context.db, batch);
    await storeChanges(
      context,
      catalogue,
      bookings.flatMap((before) => changeOf(before, catalogue) ?? []),
    );
  }
}
