/** Reads all rows of a file of bookings. Each date that could be read is a candidate for storing. */

import { chunk } from 'es-toolkit';
import { repriceForGroup } from '#backend/booking/prices.ts';
import { normalizeBookingNumber } from '#backend/booking/records/number.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { getBookable, wholesOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findKnownCustomers } from '#backend/people/customers/matching-many.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import type { SkippedDate } from '#common/api/booking/recurrence.ts';
import type { ImportOptions, ImportRow } from '#common/api/office/imports.ts';
import { closedTimesOf } from '#common/domain/booking-limits.ts';
import { formatDate, formatNumber, formatPeriod } from '#common/domain/format.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { DAY_MS, localDateOf } from '#common/domain/time.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { readBookings, summarizeBooking } from './booking-rows.ts';
import { RowReader } from './cells.ts';
import { describePlace } from './findings.ts';
import { MAX_ROWS } from './limits.ts';
import type { Paid } from './payments.ts';
import type { Rooms } from './rooms.ts';
import type { WeeklyRepeat } from './sheet.ts';
import type { Table } from './table.ts';

/** What the dates of one weekly row, or of one repeat in a calendar, share. */
export interface Repeat extends Omit<WeeklyRepeat, 'key'> {
  holidays: SkippedDate[];
}

export interface Candidate {
  /** It says what has become of the date so far. */
  report: ImportRow;
  reader: RowReader<BookingField>;
  booking: BookingRecord;
  fingerprint: string;
  /** The booking number, in one of our own exports. */
  number: string;
  paid?: Paid;
  repeat?: Repeat;
  /** The stored booking that it stands for, with the import that added it. */
  match?: { bookingPk: number; importPk?: number };
  /** For a date that differs from that booking. */
  update?: { before: BookingRecord; after: BookingRecord };
}

export const BATCH_SIZE = 500;

const YEAR_MS = 365 * DAY_MS;
const LIKELY_YEARS = 4;
const LIKELY_DAYS = 7;

/** What can be stored but is more often a slip. */
function findDoubts(catalogue: Catalogue, booking: BookingRecord, paid: Paid | undefined): string[] {
  const doubts = paid && (paid.timePaid ?? 0) > Date.now() ? ['Der Tag der Zahlung liegt in der Zukunft.'] : [];
  const period = intervalOf(booking);
  if (!period) return doubts;
  if (Math.abs(period.timeBegin - Date.now()) > LIKELY_YEARS * YEAR_MS)
    doubts.push(`Der Termin liegt im Jahr ${localDateOf(period.timeBegin).slice(0, 4)}. Ist das richtig?`);
  const offers = booking.items
    .filter(({ isStock }) => !isStock)
    .map(({ bookableId }) => getBookable(catalogue, bookableId));
  const days = Math.round((period.timeEnd - period.timeBegin) / DAY_MS);
  if (days >= LIKELY_DAYS && offers.some(({ longRangeOptions }) => !longRangeOptions))
    return [...doubts, `Die Buchung dauert ${formatNumber(days)} Tage ohne Unterbrechung. Ist das richtig?`];
  for (const offer of offers) {
    const [closed] = closedTimesOf(offer, wholesOf(catalogue, offer.id), period, catalogue.holidays);
    if (closed) doubts.push(`„${offer.title}“ ist dann geschlossen (${formatPeriod(closed)}).`);
  }
  return doubts;
}

export const makeBookerKey = ({ name, company }: Pick<BookingRecord, 'name' | 'company'>): string =>
  nameKeyOf(name || company);

/** A row without a price costs what the fee group of its customer pays, where that customer is known already. */
async function applyFeeGroups(
  { db }: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
): Promise<void> {
  const listed = candidates.filter(
    ({ reader, booking }) => !reader.cells.price && booking.items.some(({ fees }) => fees),
  );
  for (const batch of chunk(listed, BATCH_SIZE)) {
    const customers = await findKnownCustomers(
      db,
      batch.map(({ booking }) => booking),
    );
    await forEachInTurns(batch, (candidate, index) => {
      const payer = { booker: null, feeGroupId: customers[index]?.feeGroupId ?? null };
      if (!payer.feeGroupId) return;
      candidate.booking = repriceForGroup(catalogue, candidate.booking, payer);
      candidate.report.summary = summarizeBooking(candidate.booking);
    });
  }
}

export async function readCandidates(
  context: StaffContext,
  catalogue: Catalogue,
  table: Table<BookingField>,
  rooms: Rooms,
  options: ImportOptions,
): Promise<{ reports: ImportRow[]; candidates: Candidate[] }> {
  const twins = new Map<string, number>();
  const repeats = new Map<unknown, Repeat>();
  const reports: ImportRow[] = [];
  const candidates: Candidate[] = [];
  await forEachInTurns(table.rows, (row) => {
    const reader = new RowReader(table, row);
    const read = readBookings(context, catalogue, reader, rooms, options);
    if (!read) {
      reports.push(reader.report('bad', Object.values(row.cells).filter(Boolean).join(' · ').slice(0, 300)));
      return;
    }

    const { paid, holidays } = read;
    const key = row.repeat?.key ?? row;
    const repeat = read.repeat && (repeats.get(key) ?? { ...read.repeat, holidays: [] });
    if (repeat)
      repeats
        .set(key, repeat)
        .get(key)
        ?.holidays.push(...holidays);
    if (holidays.length > 0) {
      const dates = holidays.map(({ date, reason }) => `${formatDate(date)} (${reason})`);
      table.findings.leftOut.push({ kind: 'date', place: describePlace(row), reason: dates.join(', ') });
    }

    for (const booking of read.bookings) {
      // Two equal rows are two bookings, as of two bikes, so each has a fingerprint of its own.
      const { items, timeBegin, timeEnd, mail } = booking;
      const facts = JSON.stringify([
        items.map((item) => [item.bookableId, item.amount]),
        timeBegin,
        timeEnd,
        makeBookerKey(booking),
        mail,
      ]);
      twins.set(facts, (twins.get(facts) ?? 0) + 1);
      const warnings = [...reader.warnings, ...findDoubts(catalogue, booking, paid)];
      const report = { ...reader.report('new', summarizeBooking(booking)), errors: [], warnings };
      const number = normalizeBookingNumber(row.cells.number ?? '');
      reports.push(report);
      candidates.push({
        report,
        reader,
        booking,
        paid,
        repeat,
        number,
        fingerprint: digestOf(`${facts} ${twins.get(facts)}`),
      });
    }
    if (candidates.length > MAX_ROWS)
      throw fieldProblem(
        'file',
        `Die Datei ergibt mehr als ${formatNumber(MAX_ROWS)} Termine. Bitte teilen Sie sie auf.`,
      );
  });
  await applyFeeGroups(context, catalogue, candidates);
  return { reports, candidates };
}
