/** Lets a checkout, or a new booking by staff, be repeated, after a double click or a lost answer, without booking twice. */

import type { TenantDb } from '#backend/db/db.ts';
import { retryIfTaken } from '#backend/db/errors.ts';
import { tenantTable } from '#backend/db/table.ts';
import { digestOf } from '#backend/tokens.ts';
import { Problem } from '#common/errors.ts';
import type { BookingRecord } from './record.ts';
import { bookingsOfRows } from './rows.ts';
import { bookingsTable } from './tables.ts';

export interface CheckoutKey {
  keyHash: string;
  requestHash: string;
}

interface KeyedRequest {
  http: { get: (header: string) => string };
  viewer: { pk: number } | null;
  body: unknown;
}

const keysTable = tenantTable<CheckoutKey & { tenantId: string; bookingPk: number }>('checkout_keys');

export function checkoutKeyOf({ http, viewer, body }: KeyedRequest): CheckoutKey | null {
  const key = http.get('Idempotency-Key');
  return key ? { keyHash: digestOf(key), requestHash: digestOf(JSON.stringify([viewer?.pk, body])) } : null;
}

/** Only the very same request gets the booking back, so a guessed key reveals nothing. */
export async function findRepeatedBooking(
  db: TenantDb,
  { keyHash, requestHash }: CheckoutKey,
): Promise<BookingRecord | undefined> {
  const known = await db.from(keysTable).where({ keyHash }).first();
  if (!known) return undefined;
  if (known.requestHash !== requestHash) throw new Problem('checkout.keyReused');
  return (await bookingsOfRows(db, await db.from(bookingsTable).where({ pk: known.bookingPk })))[0];
}

/** Each key belongs to the booking at its position. */
export async function rememberCheckouts(
  db: TenantDb,
  keys: readonly (CheckoutKey | null)[],
  bookings: readonly BookingRecord[],
): Promise<void> {
  const rows = bookings.flatMap(({ pk }, index) => (keys[index] ? { ...keys[index], bookingPk: pk } : []));
  await db.insert(keysTable, rows).catch(retryIfTaken);
}
