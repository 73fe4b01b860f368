/** From a row of a table to its bookings, which are not stored yet: one, or one for each date of a weekly row. */

import { sum } from 'es-toolkit';
import { periodOf, type BasketLine } from '#backend/booking/basket.ts';
import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { listChargedParts } from '#backend/booking/records/price-lines.ts';
import {
  contactFields,
  describeItems,
  draftBooking,
  priceCentsOf,
  withManualPrice,
  type BookingRecord,
} from '#backend/booking/records/record.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { Contact } from '#common/api/booking/bookings.ts';
import type { SkippedDate } from '#common/api/booking/recurrence.ts';
import type { ImportOptions, ImportRow } from '#common/api/office/imports.ts';
import { count } from '#common/api/schema.ts';
import { bookingStates, occupies, stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import { measureWallClock } from '#common/domain/durations.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { holidaysBetween, observedOf } from '#common/domain/holidays.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { formatCents, scale, spread, toCents, type Cents } from '#common/domain/money.ts';
import { DAY_MS, HOUR_MS, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { BadCell, bySchema, isVacant, oneOfWords, yesOrNo, type RowReader } from './cells.ts';
import { readPaid, type Paid } from './payments.ts';
import { readPrice, type WrittenPrice } from './prices.ts';
import type { Rooms } from './rooms.ts';
import { readSchedule, type Schedule } from './schedule.ts';

type Reader = RowReader<BookingField>;

export interface RowBookings {
  bookings: BookingRecord[];
  repeat: Schedule['repeat'];
  holidays: SkippedDate[];
  paid?: Paid;
}

const readAmount = bySchema(count('Anzahl', { minimum: 1 }));
const STATE_WORDS: Partial<Record<BookingState, string[]>> = {
  confirmed: ['bestätigt', 'genehmigt'],
  requested: ['angefragt'],
  cancelled: ['abgesagt'],
};
const readState = oneOfWords<BookingState>(
  bookingStates.map((state) => [state, stateLabels[state], ...(STATE_WORDS[state] ?? [])]),
);

/** As the export names a request that is held until a day. */
const OPTION = /^option\b/i;

/** A column „Storniert“ holds yes or no, and Outlook keeps a cancelled meeting under a changed subject. */
function readRowState(reader: Reader): BookingState {
  const isMark = /^(storniert|abgesagt)/i.test(reader.getHeader('state'));
  const state = reader.optional('state', (text) =>
    isMark ? (yesOrNo(text) ? 'cancelled' : undefined) : readState(OPTION.test(text) ? stateLabels.requested : text),
  );
  if (state) return state;
  const { name = '', comment = '' } = reader.cells;
  if (/^(fällt aus|entfällt|abgesagt|storniert)\W*$/i.test(comment))
    reader.warnings.push(`Die Zeile wird gebucht, obwohl ihr Kommentar „${comment}“ lautet.`);
  return /^(abgesagt|storniert):/i.test(name) ? 'cancelled' : 'confirmed';
}

function readLines(reader: Reader, rooms: Rooms): BasketLine[] | undefined {
  const amount = reader.optional('amount', readAmount);
  const lines = rooms.readLines(reader);
  if (amount && amount > 1 && lines && lines.length > 1)
    return reader.fail('amount', 'Die Zeile nennt mehrere Objekte. Für welches gilt die Anzahl?');
  return amount && lines?.length === 1 ? lines.map((line) => ({ ...line, amount })) : lines;
}

const NO_BOOKER = /^(gesperrt|geschlossen|sperrung|reinigung|x+)$/i;

function readContact(reader: Reader): Contact {
  const faultsBefore = reader.errors.length;
  const contact = Object.fromEntries(
    contactFields.map((field) => [field, reader.optional(field, bySchema(Contact.properties[field])) ?? '']),
  ) as Contact;
  const name =
    reader.optional('firstName', (firstName) => bySchema(Contact.properties.name)(`${firstName} ${contact.name}`)) ??
    contact.name;
  if (!name && !contact.company && reader.errors.length === faultsBefore) reader.fail('name', 'Die Angabe fehlt.');
  if (NO_BOOKER.test(name)) reader.warnings.push(`„${name}“ wird wie ein Nutzer gebucht. Ist eine Sperrung gemeint?`);
  return { ...contact, name };
}

/** What the price comes to for each of the row's bookings, before any tax is added. */
function applyUnit(
  reader: Reader,
  { priceEur, unit }: WrittenPrice,
  bookings: readonly BookingRecord[],
  isWeekly: boolean,
): Cents[] {
  const cents = toCents(priceEur);
  const isOpen = isWeekly && cents > 0 && (!unit || unit === 'flat');
  const meaning = isOpen
    ? ({ each: 'date', total: 'total', hourly: 'hour' } as const)[reader.ask('seriesPrices', reader.cells.price ?? '')]
    : unit;
  if (meaning === 'total')
    return spread(
      cents,
      bookings.map(() => 1),
    );
  return bookings.map((booking) => {
    const pieces = booking.items.length === 1 ? sum(booking.items.map(({ amount }) => amount)) : 1;
    if (meaning === 'item' || meaning === 'area') return cents * pieces;
    if (meaning !== 'hour' && meaning !== 'day') return cents;
    const period = intervalOf(booking);
    if (!period) throw new BadCell('Für einen Preis je Stunde oder Tag fehlt der Zeitraum.');
    if (meaning === 'hour') return scale([cents, pieces, period.timeEnd - period.timeBegin], HOUR_MS);
    const days = measureWallClock(period) / DAY_MS;
    const warning = 'Beim Tagespreis zählt ein angefangener Tag ganz.';
    if (!Number.isInteger(days) && !reader.warnings.includes(warning)) reader.warnings.push(warning);
    return cents * pieces * Math.ceil(days);
  });
}

function addTax(netCents: Cents, booking: BookingRecord): Cents {
  const lines = listChargedParts(booking);
  const shares = spread(
    netCents,
    lines.map(({ grossCents, taxRate }) => Math.round(grossCents / (1 + taxRate / 100))),
  );
  return (
    netCents + sum(lines.map(({ taxRate }, index) => scale([shares[index] ?? 0, Math.round(taxRate * 100)], 10_000)))
  );
}

const MAX_PRICE_CENTS = 1_000_000_000;

function applyPrice(
  reader: Reader,
  price: WrittenPrice,
  bookings: readonly BookingRecord[],
  isWeekly: boolean,
): BookingRecord[] {
  const amounts = applyUnit(reader, price, bookings, isWeekly);
  return bookings.map((booking, index) => {
    const cents = amounts[index] ?? 0;
    if (cents > MAX_PRICE_CENTS) throw new BadCell('Der Preis einer Buchung darf höchstens 10.000.000 € betragen.');
    return withManualPrice(booking, price.isNet ? addTax(cents, booking) : cents);
  });
}

function findHoliday(
  { holidays }: Catalogue,
  options: ImportOptions,
  period: Interval | null,
): SkippedDate | undefined {
  const { skipsPublicHolidays = false, skipsHolidayPeriods = false } = options;
  if (!period || !(skipsPublicHolidays || skipsHolidayPeriods)) return undefined;
  const date = localDateOf(period.timeBegin);
  const [holiday] = observedOf(holidaysBetween(holidays, date), {
    public: skipsPublicHolidays,
    period: skipsHolidayPeriods,
  });
  return holiday && { date, cause: 'holiday', isConflict: false, reason: holiday.name };
}

/** A plan may have a row for every day, also for those that nobody has booked. */
function isUnused({ cells, row }: Reader): boolean {
  const { date, weekday, ...others } = cells;
  if (isVacant(cells.name || cells.company || '')) return true;
  return Boolean(date && weekday) && !Object.values(others).some(Boolean) && !row.unused?.length;
}

/** A row is released at the usual price unless it says otherwise. Faults go to the reader. */
export function readBookings(
  { tenant, viewer }: StaffContext,
  catalogue: Catalogue,
  reader: Reader,
  rooms: Rooms,
  options: ImportOptions,
): RowBookings | undefined {
  if (reader.row.errors?.length) return undefined;
  if (isUnused(reader)) {
    reader.table.findings.leaveOutRow(reader.row, 'Die Zeile nennt keine Belegung.');
    return { bookings: [], repeat: undefined, holidays: [] };
  }
  const lines = readLines(reader, rooms);
  const schedule = readSchedule(reader, options);
  const contact = readContact(reader);
  const price = readPrice(reader);
  const state = readRowState(reader);
  const paid = reader.optional('payment', readPaid);
  // A row that the clerk has left out needs nothing else to be right.
  if (schedule?.periods.length === 0) return { bookings: [], repeat: undefined, holidays: [] };
  if (!lines || !schedule || reader.errors.length > 0) return undefined;

  const repeat = schedule.repeat ?? reader.row.repeat;
  const skips = schedule.periods.map((period) => repeat && findHoliday(catalogue, options, period));
  const cancellationCause = occupies(state) ? null : ('office' as const);
  try {
    const listed = schedule.periods
      .filter((_, index) => !skips[index])
      .map((times) => {
        const period = periodOf(lines, times ?? {});
        const items = priceBasket(catalogue, lines, period, ANY_PAYER);
        return draftBooking(tenant.id, { state, cancellationCause, items, ownerPk: viewer.pk, ...period, ...contact });
      });
    const bookings =
      price && listed.length > 0
        ? reader.attempt('price', () => applyPrice(reader, price, listed, schedule.periods.length > 1))
        : listed;
    return bookings && { bookings, repeat, holidays: skips.filter((skip) => skip !== undefined), paid };
  } catch (error) {
    if (error instanceof Problem) return reader.fail(schedule.periods[0] ? 'until' : 'from', error.message);
    throw error;
  }
}

export const summarizeBooking = (booking: BookingRecord): ImportRow['summary'] =>
  [
    describeItems(booking),
    formatPeriod(booking),
    booking.company,
    booking.name,
    booking.mail,
    formatCents(priceCentsOf(booking)),
    booking.state !== 'confirmed' && stateLabels[booking.state],
  ]
    .filter(Boolean)
    .join(' · ');
