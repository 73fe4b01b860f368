/** Finds the stored booking that a row stands for, and what a corrected file would change about it. */

import { group as groupBy } from 'd3-array';
import { chunk, pick, uniq } from 'es-toolkit';
import { repriceForGroup } from '#backend/booking/prices.ts';
import { keepLinesByHand } from '#backend/booking/records/price-lines.ts';
import {
  contactFields,
  describeItems,
  hasDocuments,
  isPaid,
  priceCentsOf,
  withManualPrice,
  type BookingRecord,
} from '#backend/booking/records/record.ts';
import { mayOnBooking } from '#backend/booking/records/rights.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { bookingItemsTable, bookingsTable } from '#backend/booking/records/tables.ts';
import { inState } from '#backend/booking/records/transitions.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import type { ImportOptions, ImportRow } from '#common/api/office/imports.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { importFields } from '#common/domain/import-fields.ts';
import { formatCents } from '#common/domain/money.ts';
import { DAY_MS, localDateOf } from '#common/domain/time.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { importedTable } from '../imported-records.ts';
import { BATCH_SIZE, makeBookerKey, type Candidate } from './candidates.ts';

async function matchExactly(db: TenantDb, batch: readonly Candidate[]): Promise<void> {
  const records = await db.from(importedTable).whereIn(
    'fingerprint',
    batch.map(({ fingerprint }) => fingerprint),
  );
  const numbered = await db
    .from(bookingsTable)
    .whereIn('id', batch.map(({ number }) => number).filter(Boolean))
    .select('id', 'pk');
  const matches = new Map<string, Candidate['match']>([
    ...records.map(
      ({ fingerprint, bookingPk, importPk }) => [fingerprint, { bookingPk: bookingPk ?? 0, importPk }] as const,
    ),
    ...numbered.map(({ id, pk }) => [id, { bookingPk: pk }] as const),
  ]);
  for (const candidate of batch) candidate.match = matches.get(candidate.number) ?? matches.get(candidate.fingerprint);
}

interface Earlier {
  bookingPk: number;
  importPk: number;
  bookableId: string;
  timeBegin: number;
  timeEnd: number;
  name: string;
  company: string;
}

/** What imports have stored around the days of a batch, for its bookers or at its times. */
async function findEarlier(db: TenantDb, batch: readonly Candidate[]): Promise<Earlier[]> {
  const begins = uniq(batch.map(({ booking }) => booking.timeBegin ?? 0));
  const names = uniq(batch.map(({ booking }) => booking.name || booking.company));
  const rows = await db
    .from(bookingsTable)
    .join(importedTable.name, 'imported_records.bookingPk', 'bookings.pk')
    .join(bookingItemsTable.name, 'booking_items.bookingPk', 'bookings.pk')
    .whereBetween('bookings.timeBegin', [Math.min(...begins) - DAY_MS, Math.max(...begins) + DAY_MS])
    .where(
      (any) =>
        void any
          .whereIn('bookings.timeBegin', begins)
          .orWhereIn('bookings.name', names)
          .orWhereIn('bookings.company', names),
    )
    .select(
      'imported_records.bookingPk',
      'importPk',
      'booking_items.bookableId',
      'bookings.timeBegin',
      'bookings.timeEnd',
      'bookings.name',
      'bookings.company',
    );
  return rows as unknown as Earlier[];
}

/**
 * A booker cannot be in their own way, so an overlap in the same room is a correction. Another room, name or time of
 * day is one only in a new version of the same file, which shows in other rows of that import being there still.
 */
function isCorrection({ booking }: Candidate, earlier: Earlier, isSameFile: boolean): boolean {
  const isSameRoom = booking.items.some(({ bookableId }) => bookableId === earlier.bookableId);
  const isSameBooker = makeBookerKey(booking) === makeBookerKey(earlier);
  const isSameTime = booking.timeBegin === earlier.timeBegin && booking.timeEnd === earlier.timeEnd;
  const overlaps = (booking.timeBegin ?? 0) < earlier.timeEnd && earlier.timeBegin < (booking.timeEnd ?? 0);
  return isSameFile
    ? [isSameRoom, isSameBooker, isSameTime].filter(Boolean).length > 1
    : isSameRoom && isSameBooker && overlaps;
}

async function matchCorrections(db: TenantDb, candidates: readonly Candidate[]): Promise<void> {
  const claimed = new Set(candidates.map(({ match }) => match?.bookingPk));
  const sameFiles = new Set(candidates.map(({ match }) => match?.importPk));
  const open = candidates
    .filter(({ match, report, booking }) => !match && report.status === 'new' && booking.timeBegin !== null)
    .toSorted((a, b) => (a.booking.timeBegin ?? 0) - (b.booking.timeBegin ?? 0));
  for (const batch of chunk(open, BATCH_SIZE)) {
    const byDay = groupBy(await findEarlier(db, batch), ({ timeBegin }) => localDateOf(timeBegin));
    // The surer matches are made first.
    for (const isLenient of byDay.size > 0 ? [false, true] : [])
      for (const candidate of batch.filter(({ match }) => !match)) {
        const found = byDay
          .get(localDateOf(candidate.booking.timeBegin ?? 0))
          ?.find(
            (earlier) =>
              !claimed.has(earlier.bookingPk) &&
              isCorrection(candidate, earlier, isLenient && sameFiles.has(earlier.importPk)),
          );
        if (found) claimed.add((candidate.match = pick(found, ['bookingPk', 'importPk'])).bookingPk);
      }
  }
}

const listItems = ({ items }: BookingRecord): string =>
  items.map(({ bookableId, amount }) => `${amount} ${bookableId}`).join();

/** The stored booking keeps its own fee group, and the lines that staff have changed. */
function moveLike(catalogue: Catalogue, stored: BookingRecord, row: BookingRecord): BookingRecord {
  const { feeGroupId } = stored;
  const listed = feeGroupId && !row.isPriceManual ? repriceForGroup(catalogue, row, { booker: null, feeGroupId }) : row;
  return {
    ...stored,
    ...pick(row, ['timeBegin', 'timeEnd', 'isPriceManual']),
    items: keepLinesByHand(stored, listed.items),
  };
}

/** The stored booking with what the row says. An empty cell says nothing. */
function applyRow(
  catalogue: Catalogue,
  stored: BookingRecord,
  { booking, reader: { cells } }: Candidate,
): BookingRecord {
  const isMoved =
    listItems(stored) !== listItems(booking) ||
    stored.timeBegin !== booking.timeBegin ||
    stored.timeEnd !== booking.timeEnd;
  const moved = isMoved ? moveLike(catalogue, stored, booking) : stored;
  const keepsPrice = !cells.price && stored.isPriceManual;
  const priced =
    cells.price || keepsPrice ? withManualPrice(moved, priceCentsOf(keepsPrice ? stored : booking)) : moved;
  const corrected = contactFields.filter(
    (field) => booking[field] && nameKeyOf(booking[field]) !== nameKeyOf(stored[field]),
  );
  return inState({ ...priced, ...pick(booking, corrected) }, cells.state ? booking.state : stored.state);
}

const COMPARED: [label: string, describe: (booking: BookingRecord) => string][] = [
  ['Zeit', formatPeriod],
  ['Preis', (booking) => formatCents(priceCentsOf(booking))],
  ['Status', ({ state }) => stateLabels[state]],
  ...contactFields.map((field): (typeof COMPARED)[number] => [
    importFields.bookings[field][0],
    (booking) => booking[field],
  ]),
];

function listDifferences(before: BookingRecord, after: BookingRecord, { paid }: Candidate): ImportRow['differences'] {
  const isSame = (field: keyof BookingRecord): boolean => before[field] === after[field];
  const compared = (Object.keys(before) as (keyof BookingRecord)[]).every(isSame) ? [] : COMPARED;
  return [
    ...(listItems(before) === listItems(after)
      ? []
      : [{ label: 'Objekt', stored: describeItems(before), inFile: describeItems(after) }]),
    ...compared
      .map(([label, describe]) => ({ label, stored: describe(before), inFile: describe(after) }))
      .filter(({ stored, inFile }) => stored !== inFile),
    ...(paid && !isPaid(after) ? [{ label: 'Zahlung', stored: 'ausstehend', inFile: 'bezahlt' }] : []),
  ];
}

const EDITED = 'Die Buchung wurde nach dem Import geändert. Das Aktualisieren überschreibt, was abweicht.';
const PAID = 'Die Buchung ist als bezahlt gespeichert. Ein Import nimmt keine Zahlung zurück.';

function findObstacle(context: StaffContext, before: BookingRecord): string {
  if (!mayOnBooking(context, 'update', before)) return `Sie dürfen die Buchung ${before.id} nicht ändern.`;
  return hasDocuments(before)
    ? `Für die Buchung ${before.id} gibt es schon einen Beleg. Bitte ändern Sie sie dort.`
    : '';
}

function compare(
  context: StaffContext,
  catalogue: Catalogue,
  candidate: Candidate,
  before: BookingRecord,
  options: ImportOptions,
): void {
  const { report, paid } = candidate;
  const after = applyRow(catalogue, before, candidate);
  const differences = listDifferences(before, after, candidate);
  // Whoever may not read the booking learns only that it is there.
  if (!mayOnBooking(context, 'read', before)) return;
  const warn = (warning: string): unknown => report.warnings.includes(warning) || report.warnings.push(warning);
  if (paid === false && isPaid(before) && priceCentsOf(before) > 0) warn(PAID);
  if (differences.length === 0) return;

  Object.assign(report, { status: 'changed', differences });
  candidate.update = { before, after };
  const obstacle = findObstacle(context, before);
  if (obstacle && options.updateChangedRows)
    Object.assign(report, { status: 'bad', errors: [{ column: '', message: obstacle }] });
  else if (obstacle) warn(obstacle);
  else if (before.version > 1 && !candidate.number) warn(EDITED);
}

/** Marks the rows that are stored already as known or changed. It can run again, as it does under the lock. */
export async function markStored(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
  options: ImportOptions,
): Promise<void> {
  const { db } = context;
  const open = candidates.filter(({ report }) => report.status === 'new' || report.status === 'changed');
  for (const { report } of open) Object.assign(report, { status: 'new', differences: [] });
  for (const batch of chunk(open, BATCH_SIZE)) await matchExactly(db, batch);
  if (await db.from(importedTable).whereNotNull('bookingPk').first('importPk')) await matchCorrections(db, candidates);

  const seen = new Set<number>();
  for (const batch of chunk(
    open.filter(({ match }) => match),
    BATCH_SIZE,
  )) {
    const rows = await db.from(bookingsTable).whereIn(
      'pk',
      batch.map(({ match }) => match?.bookingPk ?? 0),
    );
    const stored = new Map((await bookingsOfRows(db, rows)).map((booking) => [booking.pk, booking]));
    await forEachInTurns(batch, (candidate) => {
      const before = stored.get(candidate.match?.bookingPk ?? 0);
      candidate.report.status = before ? 'known' : 'new';
      if (!before) return;
      if (seen.has(before.pk))
        Object.assign(candidate.report, {
          status: 'bad',
          errors: [{ column: '', message: 'Diese Buchung steht schon in einer anderen Zeile.' }],
        });
      else compare(context, catalogue, candidate, before, options);
      seen.add(before.pk);
    });
  }
}
