import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import { formatDateTime, formatEuros, formatItem } from '#common/domain/format.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { Chip, type Column, type Tone } from '#desktop/renderer/kit.ts';
import { SeriesLink } from './series-link.tsx';

const stateTones: Record<BookingState, Tone> = {
  requested: 'warning',
  confirmed: 'success',
  declined: 'danger',
  cancelled: 'neutral',
};

export function StateChip({ booking: { state, holdUntil, isUnproved } }: { booking: Booking }): ReactNode {
  if (isUnproved && state === 'requested')
    return <Chip tone={holdUntil === null ? 'warning' : 'info'}>unbestätigt</Chip>;
  if (holdUntil !== null) return <Chip tone="info">Zahlung läuft</Chip>;
  return <Chip tone={stateTones[state]}>{stateLabels[state]}</Chip>;
}

export const itemsOf = ({ bookableItems }: Booking): string =>
  bookableItems.map(({ amount, bookable }) => formatItem(amount, bookable.title)).join(', ');

export const bookerOf = ({ name, company }: Pick<Booking, 'name' | 'company'>): string => name || company;

const timeOf = (instant: number | null): string => (instant === null ? '' : formatDateTime(instant));

export const bookingColumns: Column<Booking>[] = [
  { id: 'id', title: 'Id', width: 96, cell: ({ id }) => <span className="code">{id}</span> },
  { id: 'state', title: 'Status', width: 98, cell: (booking) => <StateChip booking={booking} /> },
  { id: 'items', title: 'Buchungsobjekte', width: 140, grows: true, cell: itemsOf },
  { id: 'name', title: 'Name', width: 116, grows: true, sortBy: 'server', cell: bookerOf },
  { id: 'company', title: 'Firma oder Verein', width: 160, isHidden: true, cell: ({ company }) => company },
  { id: 'timeBegin', title: 'Von', width: 126, sortBy: 'server', cell: ({ timeBegin }) => timeOf(timeBegin) },
  { id: 'timeEnd', title: 'Bis', width: 126, sortBy: 'server', cell: ({ timeEnd }) => timeOf(timeEnd) },
  {
    id: 'priceEur',
    title: 'Preis',
    width: 84,
    align: 'end',
    sortBy: 'server',
    cell: ({ priceEur }) => formatEuros(priceEur),
  },
  { id: 'payment', title: 'Zahlung', width: 88, cell: describePayment },
  { id: 'paymentMethod', title: 'Zahlungsart', width: 98, cell: describeWayToPay },
  {
    id: 'timeCreated',
    title: 'Erstellt am',
    width: 126,
    sortBy: 'server',
    cell: ({ timeCreated }) => timeOf(timeCreated),
  },
  {
    id: 'series',
    title: 'Wiederkehrende Buchung',
    width: 110,
    cell: ({ recurringBookingId }) => <SeriesLink id={recurringBookingId} />,
  },
  { id: 'mail', title: 'E-Mail', width: 180, isHidden: true, cell: ({ mail }) => mail },
  { id: 'phone', title: 'Telefon', width: 120, isHidden: true, cell: ({ phone }) => phone },
  { id: 'comment', title: 'Kommentar', width: 220, isHidden: true, cell: ({ comment }) => comment },
  { id: 'internalNote', title: 'Interne Notiz', width: 220, isHidden: true, cell: ({ internalNote }) => internalNote },
];
