import type { BookingOutline } from '#backend/booking/bookings/outlines.ts';
import { contactFields, describeItems } from '#backend/booking/records/record.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';

export const exportedFields = [
  'id',
  'state',
  'timeCreated',
  'timeBegin',
  'timeEnd',
  'priceCents',
  'taxCents',
  'isPayed',
  'paymentMethod',
  'paymentProvider',
  'answers',
  ...contactFields,
] as const;

export const bookingColumns: Column<BookingOutline<(typeof exportedFields)[number]>>[] = [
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
  { header: 'Status', cell: ({ state }) => stateLabels[state] },
  { header: 'Zahlung', cell: ({ state, isPayed }) => describePayment({ state, isPayed: Boolean(isPayed) }) },
  { header: 'Zahlungsart', cell: describeWayToPay },
  { header: 'Erstellt am', cell: ({ timeCreated }) => ({ instant: timeCreated }) },
  { header: 'Kommentar', cell: ({ comment }) => comment },
];
