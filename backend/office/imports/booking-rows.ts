/** From the rows of a table to bookings that are not stored yet. */

import { itemsOf, periodOf, type BasketLine } from '#backend/booking/basket.ts';
import {
  contactFields,
  describeItems,
  draftBooking,
  priceCentsOf,
  withManualPrice,
  type BookingRecord,
} from '#backend/booking/records/record.ts';
import type { BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { Contact } from '#common/api/booking/bookings.ts';
import type { ImportRow } from '#common/api/office/imports.ts';
import { count, euros } from '#common/api/schema.ts';
import { bookingStates, occupies, stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { bySchema, oneOfWords, yesOrNo, type RowReader } from './cells.ts';
import { readPeriod } from './period.ts';
import type { Titles } from './titles.ts';

const readAmount = bySchema(count('Anzahl', { minimum: 1 }));
const readPrice = bySchema(euros('Preis'));
const readState = oneOfWords<BookingState>(
  bookingStates.map((state) => [state, stateLabels[state], ...(state === 'confirmed' ? ['bestätigt'] : [])]),
);

function readLines(
  reader: RowReader<BookingField>,
  titles: Titles,
  fallback: BookableRecord | null,
): BasketLine[] | undefined {
  const amount = reader.optional('amount', readAmount);
  const lines =
    fallback && !reader.cells.bookable
      ? [{ bookable: fallback, amount: 1 }]
      : reader.required('bookable', (text) => titles.linesOf(text));
  return amount && lines?.length === 1 ? lines.map((line) => ({ ...line, amount })) : lines;
}

function readContact(reader: RowReader<BookingField>): Contact {
  if (!reader.cells.name && !reader.cells.company) reader.fail('name', 'Die Angabe fehlt.');
  return Object.fromEntries(
    contactFields.map((field) => [field, reader.optional(field, bySchema(Contact.properties[field])) ?? '']),
  ) as Contact;
}

/** A row is a released booking at the usual price unless it says otherwise. Faults go to the reader. */
export function readBooking(
  { tenant, viewer }: StaffContext,
  reader: RowReader<BookingField>,
  titles: Titles,
  fallback: BookableRecord | null,
): BookingRecord | undefined {
  const lines = readLines(reader, titles, fallback);
  const times = readPeriod(reader);
  const contact = readContact(reader);
  const priceEur = reader.optional('price', readPrice);
  const state = reader.optional('state', readState) ?? 'confirmed';
  const isPaid = reader.optional('payment', yesOrNo);
  if (!lines || reader.errors.length > 0) return undefined;

  try {
    const period = periodOf(lines, times ?? {});
    const fields = {
      ...period,
      ...contact,
      state,
      cancellationCause: occupies(state) ? null : ('office' as const),
      ownerPk: viewer.pk,
    };
    const listed = draftBooking(tenant.id, { ...fields, items: itemsOf(lines, period, null) });
    const booking = priceEur === undefined ? listed : withManualPrice(listed, toCents(priceEur));
    return { ...booking, paidCents: isPaid ? priceCentsOf(booking) : 0 };
  } catch (error) {
    if (error instanceof Problem) return reader.fail(times ? 'until' : 'from', error.message);
    throw error;
  }
}

export const summaryOf = (booking: BookingRecord): ImportRow['summary'] =>
  [
    describeItems(booking),
    formatPeriod(booking),
    booking.company,
    booking.name,
    booking.mail,
    formatCents(priceCentsOf(booking)),
  ]
    .filter(Boolean)
    .join(' · ');
