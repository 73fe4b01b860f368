import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Booking, ListedBooking } from '#common/api/booking/bookings.ts';
import type { Question } from '#common/api/offers/questions.ts';
import { describeState, stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import {
  formatDate,
  formatDateTime,
  formatEndTime,
  formatEuros,
  formatItem,
  formatNumber,
  formatPeriod,
  formatTime,
} from '#common/domain/format.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { HOUR_MS, localDateOf, weekdayOf } from '#common/domain/time.ts';
import { weekdayAbbreviation } from '#common/domain/weekdays.ts';
import { Chip, type Column, type Tone } from '#desktop/renderer/kit.ts';
import { SeriesLink } from './series-link.tsx';

const stateTones: Record<BookingState, Tone> = {
  requested: 'warning',
  confirmed: 'success',
  declined: 'danger',
  cancelled: 'neutral',
};

export function StateChip({ booking }: { booking: Booking }): ReactNode {
  const { state, holdUntil, isUnproved, optionUntil } = booking;
  if (optionUntil)
    return (
      <Chip tone="info">
        <span title={describeState(booking)}>Option</span>
      </Chip>
    );
  if (isUnproved && state === 'requested')
    return <Chip tone={holdUntil === null ? 'warning' : 'info'}>unbestätigt</Chip>;
  if (holdUntil !== null) return <Chip tone="info">Zahlung läuft</Chip>;
  return <Chip tone={stateTones[state]}>{stateLabels[state]}</Chip>;
}

export const itemsOf = ({ bookableItems }: Booking): string =>
  bookableItems.map(({ amount, bookable }) => formatItem(amount, bookable.title)).join(', ');

export const bookerOf = ({ name, company }: Pick<Booking, 'name' | 'company'>): string => name || company;

const timeOf = (instant: number | null): string => (instant === null ? '' : formatDateTime(instant));

const describeHours = ({ timeBegin, timeEnd }: Booking): string =>
  timeBegin === null || timeEnd === null ? '' : `${formatTime(timeBegin)}–${formatEndTime(timeEnd)}`;

/** A booking's period, or for a folded series `Jeden Dienstag, 18:00–20:00 Uhr, 9 Termine ab 12.01.2027`. */
export function describeTime(booking: ListedBooking): string {
  const { folded, timeBegin } = booking;
  if (!folded || timeBegin === null) return formatPeriod(booking);
  return `${folded.rhythm}, ${describeHours(booking)} Uhr, ${folded.dates.length} Termine ab ${formatDate(timeBegin)}`;
}

const drawNumber = ({ id, folded }: ListedBooking): ReactNode =>
  folded ? (
    <span className="folded-dates">
      <Icon icon="repeat" size={11} /> {folded.dates.length} Termine
    </span>
  ) : (
    <span className="code">{id}</span>
  );

/** Who, what and when come first, so that they stay in view beside the details. */
export const bookingColumns: Column<ListedBooking>[] = [
  { id: 'state', title: 'Status', width: 98, cell: (booking) => <StateChip booking={booking} /> },
  {
    id: 'company',
    title: 'Firma oder Verein',
    width: 140,
    grows: true,
    cell: ({ company, folded }) => [company, folded?.team].filter(Boolean).join(' · '),
  },
  { id: 'items', title: 'Buchungsobjekte', width: 150, grows: true, cell: itemsOf },
  {
    id: 'weekday',
    title: 'Tag',
    width: 44,
    cell: ({ timeBegin }) => timeBegin !== null && weekdayAbbreviation(weekdayOf(localDateOf(timeBegin))),
  },
  { id: 'timeBegin', title: 'Von', width: 126, sortBy: 'server', cell: ({ timeBegin }) => timeOf(timeBegin) },
  {
    id: 'timeEnd',
    title: 'Bis',
    width: 126,
    sortBy: 'server',
    cell: ({ timeEnd, folded }) => timeOf(folded?.lastTimeEnd ?? timeEnd),
  },
  { id: 'hours', title: 'Uhrzeit', width: 96, isHidden: true, cell: describeHours },
  {
    id: 'duration',
    title: 'Dauer',
    width: 76,
    align: 'end',
    isHidden: true,
    cell: ({ timeBegin, timeEnd }) =>
      timeBegin !== null && timeEnd !== null && `${formatNumber((timeEnd - timeBegin) / HOUR_MS)} Std.`,
  },
  { id: 'name', title: 'Name', width: 110, grows: true, sortBy: 'server', cell: bookerOf },
  {
    id: 'priceEur',
    title: 'Preis',
    width: 84,
    align: 'end',
    sortBy: 'server',
    cell: ({ priceEur, folded }) => formatEuros(folded?.priceEur ?? priceEur),
  },
  { id: 'payment', title: 'Zahlung', width: 88, cell: (booking) => !booking.folded && describePayment(booking) },
  { id: 'id', title: 'Id', width: 100, cell: drawNumber },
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
  {
    id: 'customerId',
    title: 'Kundennummer',
    width: 110,
    isHidden: true,
    cell: ({ customerId }) => <span className="code">{customerId}</span>,
  },
  { id: 'feeGroup', title: 'Tarifgruppe', width: 130, isHidden: true, cell: ({ feeGroupName }) => feeGroupName },
  { id: 'mail', title: 'E-Mail', width: 180, isHidden: true, cell: ({ mail }) => mail },
  { id: 'phone', title: 'Telefon', width: 120, isHidden: true, cell: ({ phone }) => phone },
  { id: 'comment', title: 'Kommentar', width: 220, isHidden: true, cell: ({ comment }) => comment },
  { id: 'internalNote', title: 'Interne Notiz', width: 220, isHidden: true, cell: ({ internalNote }) => internalNote },
];

/** A tenant without series lets mostly to private persons, so the name takes the club's place. */
export const privateBookingColumns: Column<ListedBooking>[] = bookingColumns.map((column) => {
  const swappedId = { company: 'name', name: 'company' }[column.id];
  const shown = bookingColumns.find(({ id }) => id === swappedId) ?? column;
  return column.id === 'series' ? { ...shown, isHidden: true } : shown;
});

export const buildAnswerColumn = ({ id, label, type }: Question): Column<Booking> => ({
  id: `answers.${id}`,
  title: label,
  width: 120,
  align: type === 'number' ? 'end' : undefined,
  isHidden: true,
  cell: ({ shownAnswers }) => shownAnswers.find(({ questionId }) => questionId === id)?.text,
});
