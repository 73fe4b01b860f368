/** An invoice that must name a postal address is not issued without one. It waits until staff have added the address. */

import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { Contact } from '#common/api/booking/bookings.ts';
import { missingAddressFields, needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import type { Cents } from '#common/domain/money.ts';
import { grossOf, type Draft } from './letter.ts';
import { heldInvoicesTable } from './tables.ts';

/** What staff have to add, and where, before an invoice for this amount can be issued. Null if nothing is missing. */
export function explainMissingAddress(
  { recipient, isToCustomer }: Pick<Draft, 'recipient' | 'isToCustomer'>,
  cents: Cents,
): string | null {
  const missing = needsPostalAddress(cents) ? missingAddressFields(recipient) : [];
  if (missing.length === 0) return null;
  const labels = missing.map((field) => (Contact.properties[field] as { title?: string }).title).join(', ');
  return `${POSTAL_ADDRESS_NEEDED} Bitte ergänzen Sie ${isToCustomer ? 'beim Kunden' : 'in der Buchung'}: ${labels}.`;
}

export const lacksAddress = (draft: Draft): boolean => explainMissingAddress(draft, grossOf(draft.lines)) !== null;

const listBookingPks = (drafts: readonly Draft[]): number[] =>
  uniq(drafts.flatMap(({ lines }) => lines.map(({ bookingPk }) => bookingPk)));

export async function findHeldBookingPks(db: TenantDb, bookingPks: readonly number[]): Promise<Set<number>> {
  if (bookingPks.length === 0) return new Set();
  return new Set(await db.from(heldInvoicesTable).whereIn('bookingPk', bookingPks).pluck('bookingPk'));
}

/** The caller has locked the bookings. */
export async function dropHolds(db: TenantDb, invoices: readonly Draft[]): Promise<void> {
  if (invoices.length > 0) await db.from(heldInvoicesTable).whereIn('bookingPk', listBookingPks(invoices)).delete();
}

export async function holdInvoices(db: TenantDb, invoices: readonly Draft[]): Promise<void> {
  await dropHolds(db, invoices);
  await db.insert(
    heldInvoicesTable,
    listBookingPks(invoices).map((bookingPk) => ({ bookingPk })),
  );
}
