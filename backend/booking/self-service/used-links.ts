/** A cancellation link works once. For another day it still shows what it has done, to whoever opens it again. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { keepLink } from '#backend/platform/links/commands.ts';
import { mailedLinksTable } from '#backend/platform/links/tables.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';

const PURPOSE = 'used-cancellation';

/** Call it after the link has been dropped. `bookingPk` is the booking that it hung on. */
export async function rememberUsedLink(
  db: TenantDb,
  token: string,
  bookingPk: number,
  cancelled: readonly BookingRecord[],
): Promise<void> {
  await keepLink(db, token, { purpose: PURPOSE, bookingPk, validMs: DAY_MS, payload: cancelled.map(({ id }) => id) });
}

/** The bookings that were cancelled with a token, as far as they still are. */
export async function findCancelledByLink(db: TenantDb, token: string): Promise<BookingRecord[]> {
  const link = await db
    .shared(mailedLinksTable)
    .where({ purpose: PURPOSE, tokenHash: digestOf(token) })
    .where('expiresAt', '>', Date.now())
    .first();
  const bookings = link ? await findBookings(db, fromJson(link.payload) as string[]) : [];
  return bookings.filter(({ state }) => state === 'cancelled');
}
