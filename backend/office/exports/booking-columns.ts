import { round } from 'es-toolkit';
import { describeItems } from '#backend/booking/records/record.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import type { ExportedBooking } from './booking-rows.ts';

/** Those that a list of attendees has too. */
export const basicColumns: Column<ExportedBooking>[] = [
  { header: 'Buchungsnummer', cell: ({ id }) => id },
  { header: 'Objekt', cell: (booking) => describeItems(booking) },
  { header: 'Von', cell: ({ timeBegin }) => ({ instant: timeBegin }) },
  { header: 'Bis', cell: ({ timeEnd }) => ({ instant: timeEnd }) },
  { header: 'Name', cell: ({ name }) => name },
  { header: 'Firma', cell: ({ company }) => company },
  { header: 'E-Mail', cell: ({ mail }) => mail },
  { header: 'Telefon', cell: ({ phone }) => phone },
  { header: 'Straße', cell: ({ street }) => street },
  { header: 'PLZ', cell: ({ zipCode }) => zipCode },
  { header: 'Ort', cell: ({ location }) => location },
  { header: 'Preis', cell: ({ priceCents }) => ({ euros: toEuros(priceCents) }) },
  { header: 'MwSt.', cell: ({ taxCents }) => ({ euros: toEuros(taxCents) }) },
  { header: 'Status', cell: describeState },
  { header: 'Zahlung', cell: ({ state, isPayed }) => describePayment({ state, isPayed: Boolean(isPayed) }) },
  { header: 'Zahlungsart', cell: describeWayToPay },
  { header: 'Erstellt am', cell: ({ timeCreated }) => ({ instant: timeCreated }) },
  { header: 'Kommentar', cell: ({ comment }) => comment },
];

export const bookingColumns: Column<ExportedBooking>[] = [
  ...basicColumns,
  {
    header: 'Dauer in Stunden',
    cell: ({ timeBegin, timeEnd }) =>
      timeBegin === null || timeEnd === null ? '' : { decimal: round((timeEnd - timeBegin) / HOUR_MS, 2) },
  },
  { header: 'Kundennummer', cell: ({ customerPk }) => customerIdOf(customerPk) },
  { header: 'Tarifgruppe', cell: ({ feeGroupName }) => feeGroupName },
  { header: 'Serie', cell: ({ recurringBookingId }) => recurringBookingId ?? '' },
  { header: 'Mannschaft', cell: ({ team }) => team },
];
