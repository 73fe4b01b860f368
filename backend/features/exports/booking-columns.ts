import { stateLabels } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { totalsOf } from '#common/domain/pricing.ts';
import { describeItems, isPaid, priceCentsOf, type BookingRecord } from '../bookings/record.ts';
import type { Column } from './csv.ts';

export const bookingColumns: Column<BookingRecord>[] = [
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
  { header: 'Preis', cell: (booking) => ({ euros: toEuros(priceCentsOf(booking)) }) },
  { header: 'MwSt.', cell: ({ items }) => ({ euros: toEuros(totalsOf(items).taxCents) }) },
  { header: 'Status', cell: ({ state }) => stateLabels[state] },
  { header: 'Zahlung', cell: (booking) => (isPaid(booking) ? 'bezahlt' : 'ausstehend') },
  { header: 'Zahlungsart', cell: ({ paymentMethod }) => (paymentMethod ? paymentMethodLabels[paymentMethod] : '') },
  { header: 'Erstellt am', cell: ({ timeCreated }) => ({ instant: timeCreated }) },
  { header: 'Kommentar', cell: ({ comment }) => comment },
];
