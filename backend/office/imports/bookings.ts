import { setImmediate as letOthersRun } from 'node:timers/promises';
import { chunk, uniq } from 'es-toolkit';
import { normalizeBookingNumber } from '#backend/booking/records/number.ts';
import { type BookingRecord } from '#backend/booking/records/record.ts';
import { storeChanges, usagesIn } from '#backend/booking/records/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { findShortfalls, problemOfShortfall } from '#backend/offers/occupancy/shortfalls.ts';
import { withCustomers } from '#backend/people/customers/matching-many.ts';
import { mayRelease } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { importFields, type BookingField } from '#common/domain/import-fields.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { readBooking, summaryOf } from './booking-rows.ts';
import { RowReader } from './cells.ts';
import { readSheets } from './reader.ts';
import { assertNoBadRows, presentResult } from './report.ts';
import { runImport, type Run } from './runs.ts';
import { findTable, type Table } from './table.ts';
import { importedTable } from './tables.ts';
import { Titles } from './titles.ts';

/** A row that could be read. Its report says what has become of it so far. */
interface Candidate {
  report: ImportRow;
  booking: BookingRecord;
  fingerprint: string;
  /** The booking number, in one of our own exports. */
  number: string;
}

const BATCH_SIZE = 500;

/** Naming the booking in the way costs queries, so further conflicts give only its time. */
const MOST_CONFLICTS_NAMED = 50;

const stillNew = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.filter(({ report }) => report.status === 'new');

async function readRows(
  context: StaffContext,
  catalogue: Catalogue,
  table: Table<BookingField>,
  { bookableId }: ImportOptions,
): Promise<{ reports: ImportRow[]; candidates: Candidate[] }> {
  const titles = new Titles(catalogue);
  const fallback = bookableId ? getBookable(catalogue, bookableId, 'bookableId') : null;
  const repeats = new Map<string, number>();
  const reports: ImportRow[] = [];
  const candidates: Candidate[] = [];
  for (const row of table.rows) {
    const reader = new RowReader(table, row);
    const booking = readBooking(context, reader, titles, fallback);
    const summary = booking ? summaryOf(booking) : Object.values(row.cells).filter(Boolean).join(' · ').slice(0, 300);
    const report: ImportRow = reader.report(booking ? 'new' : 'bad', summary);
    if (reports.push(report) % BATCH_SIZE === 0) await letOthersRun();
    if (!booking) continue;

    // Two equal rows are two bookings, as of two bikes, so each repeat has a fingerprint of its own.
    const { items, timeBegin, timeEnd, name, company, mail } = booking;
    const facts = JSON.stringify([
      items.map((item) => [item.bookableId, item.amount]),
      timeBegin,
      timeEnd,
      nameKeyOf(name || company),
      mail,
    ]);
    repeats.set(facts, (repeats.get(facts) ?? 0) + 1);
    candidates.push({
      report,
      booking,
      fingerprint: digestOf(`${facts} ${repeats.get(facts)}`),
      number: normalizeBookingNumber(row.cells.number ?? ''),
    });
  }
  return { reports, candidates };
}

async function markKnown(db: TenantDb, candidates: readonly Candidate[]): Promise<void> {
  for (const batch of chunk(candidates, BATCH_SIZE)) {
    const known = new Set([
      ...(await db
        .from(importedTable)
        .whereIn(
          'fingerprint',
          batch.map(({ fingerprint }) => fingerprint),
        )
        .pluck('fingerprint')),
      ...(await db
        .from(bookingsTable)
        .whereIn('id', batch.map(({ number }) => number).filter(Boolean))
        .pluck('id')),
    ]);
    for (const { report, fingerprint, number } of batch)
      if (known.has(fingerprint) || known.has(number)) report.status = 'known';
  }
}

async function markConflicts(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
  column: string,
): Promise<void> {
  const wanted = candidates.map(({ booking }) => usagesIn(catalogue, booking));
  const rowOfUsage = new Map(
    candidates.flatMap(({ report }, index) => (wanted[index] ?? []).map((usage) => [usage, report.row] as const)),
  );
  const shortfalls = await findShortfalls(context.db, catalogue, { wanted });
  let named = 0;
  for (const [index, { report }] of candidates.entries()) {
    const shortfall = shortfalls[index];
    if (!shortfall) continue;
    const [obstacle] = shortfall.obstacles;
    const rival = shortfall.rivals.map((usage) => rowOfUsage.get(usage)).find((row) => row !== report.row);
    let message = `Zeitkonflikt mit Zeile ${rival}.`;
    if (obstacle && named++ >= MOST_CONFLICTS_NAMED)
      message = `Zeitkonflikt: bereits belegt (${formatPeriod(obstacle)}).`;
    else if (obstacle || rival === undefined)
      message = `Zeitkonflikt: ${(await problemOfShortfall(context, catalogue, shortfall)).message}`;
    report.status = 'bad';
    report.errors.push({ column, message });
  }
}

async function storeRows(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
  run: Run,
): Promise<void> {
  // In order of time, each batch meets only a short stretch of what is stored.
  const byTime = candidates.toSorted((a, b) => (a.booking.timeBegin ?? 0) - (b.booking.timeBegin ?? 0));
  for (const [index, batch] of chunk(byTime, BATCH_SIZE).entries()) {
    const bookings = await withCustomers(
      context.db,
      batch.map(({ booking }) => booking),
    );
    const stored = await storeChanges(
      context,
      catalogue,
      bookings.map((after) => ({ before: null, after, isQuiet: true, note: 'Importiert' })),
    );
    await context.db.insert(
      importedTable,
      batch.map(({ fingerprint }, place) => ({
        fingerprint,
        importPk: run.pk,
        bookingPk: stored[place]?.pk ?? null,
        bookableId: null,
      })),
    );
    await run.reportProgress(index * BATCH_SIZE + batch.length);
  }
}

/** Reads and checks everything first, so that the rooms are locked only for the second look and the storing. */
export async function importBookings(
  outer: StaffContext,
  file: UploadedFile,
  options: ImportOptions,
  isSimulation: boolean,
): Promise<ImportResult> {
  // Its bookings are released.
  if (!mayRelease(outer)) throw new Problem('auth.forbidden');
  const table = findTable(await readSheets(file.content), importFields.bookings, options);
  const { reports, candidates } = await readRows(outer, await catalogueOf(outer.db), table, options);
  const isAllReadable = candidates.length === reports.length;

  async function judge(context: StaffContext, catalogue: Catalogue): Promise<Candidate[]> {
    await markKnown(context.db, stillNew(candidates));
    await markConflicts(context, catalogue, stillNew(candidates), table.headerOf('from'));
    if (!isSimulation && !options.skipBadRows)
      assertNoBadRows(reports, isAllReadable ? 'booking.conflict' : 'request.invalid');
    return stillNew(candidates);
  }

  const fitting = await judge(outer, await catalogueOf(outer.db));
  if (isSimulation || fitting.length === 0) return presentResult(null, table, reports);

  const id = await runImport(
    outer,
    { kind: 'bookings', fileName: file.name, rowCount: fitting.length },
    async (context, run) => {
      const catalogue = await lockBookables(
        context.db,
        uniq(fitting.flatMap(({ booking }) => booking.items.map(({ bookableId }) => bookableId))),
      );
      const accepted = await judge(context, catalogue);
      await storeRows(context, catalogue, accepted, run);
      return accepted.length;
    },
  );
  return presentResult(id, table, reports);
}
