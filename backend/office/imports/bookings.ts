import { chunk, uniq } from 'es-toolkit';
import { changesUsage } from '#backend/booking/records/change.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls, problemOfShortfall } from '#backend/booking/records/shortfalls.ts';
import { onlyShrinks, storeChanges, usagesIn } from '#backend/booking/records/store.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { withCustomers } from '#backend/people/customers/matching-many.ts';
import { mayRelease } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import { forEachInTurns, mapInTurns } from '#backend/platform/turns.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { defined } from '#common/defined.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { importFields } from '#common/domain/import-fields.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { importedTable } from '../imported-records.ts';
import { buildBookingLayout } from './booking-layout.ts';
import { readCandidates, type Candidate } from './candidates.ts';
import { markStored } from './differences.ts';
import { describePlace } from './findings.ts';
import { waivePastDeposit, withPayment } from './payments.ts';
import { readSheets } from './reader.ts';
import { assertAnswered, assertAsPreviewed, assertNoBadRows, presentResult } from './report.ts';
import { Rooms } from './rooms.ts';
import { runImport, type Run } from './runs.ts';
import { NO_PERIOD } from './schedule.ts';
import { presentWeekPlan, storeSeries } from './series.ts';
import { findTable } from './table.ts';

/** Naming the booking in the way costs queries, so further conflicts give only its time. */
const MOST_CONFLICTS_NAMED = 50;

/** Each batch looks up, locks and reads its customers anew, and a plan has the same ones from its first day to its last. */
const STORED_AT_ONCE = 2000;

const isNew = ({ report }: Candidate): boolean => report.status === 'new';
const isChanged = ({ report }: Candidate): boolean => report.status === 'changed';
const getWanted = (candidate: Candidate): BookingRecord =>
  isChanged(candidate) ? defined(candidate.update).after : candidate.booking;

/** A move that is refused stays where it is and may be in the way of others, so the rest is judged again. */
async function markConflicts(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
): Promise<void> {
  const wanted = await mapInTurns(candidates, (candidate) => usagesIn(catalogue, getWanted(candidate)));
  const rowOfUsage = new Map<Usage, ImportRow>();
  await forEachInTurns(candidates, ({ report }, index) => {
    for (const usage of wanted[index] ?? []) rowOfUsage.set(usage, report);
  });
  const updates = candidates.filter(isChanged);
  const exceptBookingPks = updates.map((candidate) => getWanted(candidate).pk);
  const shortfalls = await findShortfalls(context.db, catalogue, { wanted, exceptBookingPks });
  let named = 0;
  for (const [index, { report, reader, repeat, booking }] of candidates.entries()) {
    const shortfall = shortfalls[index];
    if (!shortfall) continue;
    const [obstacle] = shortfall.obstacles;
    const rival = shortfall.rivals.map((usage) => rowOfUsage.get(usage)).find((other) => other !== report);
    let message = rival && `Zeitkonflikt mit ${describePlace(rival)}${repeat ? ` (${formatPeriod(booking)})` : ''}.`;
    if (obstacle && named++ >= MOST_CONFLICTS_NAMED)
      message = `Zeitkonflikt: bereits belegt (${formatPeriod(obstacle)}).`;
    else if (obstacle || !message)
      message = `Zeitkonflikt: ${(await problemOfShortfall(context, catalogue, shortfall)).message}`;
    report.status = 'bad';
    report.errors.push({ column: reader.getHeader(reader.cells.time ? 'time' : 'from'), message });
  }
  if (!updates.every(isChanged))
    await markConflicts(
      context,
      catalogue,
      candidates.filter(({ report }) => report.status !== 'bad'),
    );
}

/** A corrected name means that the payment was the other customer's all along. */
const CORRECTION = { isQuiet: true, isReimported: true, movesPayments: true, note: 'Per Import aktualisiert' };

/** All in one go, so that two bookings can swap places. */
async function updateRows(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
): Promise<void> {
  if (candidates.length === 0) return;
  const { db } = context;
  const now = Date.now();
  const updates = candidates.map(({ update }) => defined(update));
  const passedOn = updates.filter(
    ({ before, after }) =>
      before.mail !== after.mail || before.company !== after.company || (!after.mail && before.name !== after.name),
  );
  const rematched = new Map(
    (
      await withCustomers(
        db,
        passedOn.map(({ after }) => after),
      )
    ).map((booking) => [booking.pk, booking]),
  );
  await storeChanges(
    context,
    catalogue,
    updates.map(({ before, after }, index) =>
      withPayment({ before, after: rematched.get(after.pk) ?? after, ...CORRECTION }, candidates[index]?.paid, now),
    ),
  );

  // The corrected row is the one to be known from now on.
  const records = candidates.flatMap(({ fingerprint, match }) =>
    match?.importPk ? { fingerprint, importPk: match.importPk, bookingPk: match.bookingPk, bookableId: null } : [],
  );
  await db
    .from(importedTable)
    .whereIn(
      'bookingPk',
      records.map(({ bookingPk }) => bookingPk),
    )
    .delete();
  await db.insert(importedTable, records);
}

async function addRows(
  context: StaffContext,
  catalogue: Catalogue,
  candidates: readonly Candidate[],
  options: ImportOptions,
  run: Run,
): Promise<void> {
  const now = Date.now();
  const seriesIds = await storeSeries(context.db, candidates, options);
  // In order of time, each batch meets only a short stretch of what is stored.
  const byTime = candidates.filter(isNew).toSorted((a, b) => (a.booking.timeBegin ?? 0) - (b.booking.timeBegin ?? 0));
  for (const [index, batch] of chunk(byTime, STORED_AT_ONCE).entries()) {
    const bookings = await withCustomers(
      context.db,
      batch.map((candidate) => ({
        ...waivePastDeposit(candidate.booking, candidate.paid, now),
        recurringBookingId: seriesIds.get(candidate) ?? null,
      })),
    );
    const stored = await storeChanges(
      context,
      catalogue,
      bookings.map((after, place) =>
        withPayment({ before: null, after, isQuiet: true, note: 'Importiert' }, batch[place]?.paid, now),
      ),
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
    await run.reportProgress(index * STORED_AT_ONCE + batch.length);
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
  const { firstDay, lastDay } = options;
  if (firstDay && lastDay && lastDay < firstDay) throw fieldProblem('lastDay', 'Der letzte Tag liegt vor dem ersten.');

  const sheets = await readSheets(file.content);
  const seen = await catalogueOf(outer.db);
  const rooms = await Rooms.load(outer.db, seen, options);
  const table = await findTable(sheets, importFields.bookings, options, buildBookingLayout(options, rooms));
  const { reports, candidates } = await readCandidates(outer, seen, table, rooms, options);
  const isAllReadable = candidates.length === reports.length;
  if (!isSimulation) assertAnswered(table);
  if (!isSimulation && reports.some(({ errors }) => errors.some(({ message }) => message.endsWith(NO_PERIOD))))
    throw fieldProblem(
      firstDay ? 'lastDay' : 'firstDay',
      `Die Datei nennt keinen vollständigen Zeitraum. ${NO_PERIOD}`,
    );

  const listUpdates = (): Candidate[] => (options.updateChangedRows ? candidates.filter(isChanged) : []);
  async function judge(context: StaffContext, catalogue: Catalogue): Promise<void> {
    await markStored(context, catalogue, candidates, options);
    const moves = listUpdates().filter(
      ({ update }) => update && changesUsage(update) && !onlyShrinks(catalogue, update),
    );
    await markConflicts(context, catalogue, [...moves, ...candidates.filter(isNew)]);
    if (!isSimulation && !options.skipBadRows)
      assertNoBadRows(reports, isAllReadable ? 'booking.conflict' : 'request.invalid');
  }
  const present = (id: number | null): ImportResult => ({
    ...presentResult(id, table, reports),
    rooms: rooms.list(),
    series: presentWeekPlan(candidates),
  });

  await judge(outer, await catalogueOf(outer.db));
  if (isSimulation) return present(null);
  assertAsPreviewed(reports, options);
  const work = [...listUpdates(), ...candidates.filter(isNew)];
  if (work.length === 0) {
    await inTransaction(outer, ({ db }) => rooms.remember(db));
    return present(null);
  }

  const id = await runImport(
    outer,
    { kind: 'bookings', fileName: file.name, rowCount: work.length },
    async (context, run) => {
      const { catalogue } = await lockBookings(
        context.db,
        listUpdates().map((candidate) => getWanted(candidate).id),
        uniq(work.flatMap(({ booking }) => booking.items.map(({ bookableId }) => bookableId))),
      );
      const shown = new Map(listUpdates().map((candidate) => [candidate, candidate.update?.before.version]));
      await judge(context, catalogue);
      if (listUpdates().some((candidate) => shown.get(candidate) !== candidate.update?.before.version))
        throw new Problem('entity.stale', {
          detail: 'Eine der Buchungen wurde soeben geändert. Bitte prüfen Sie die Datei noch einmal.',
        });
      await updateRows(context, catalogue, listUpdates());
      await addRows(context, catalogue, candidates, options, run);
      await rooms.remember(context.db);
      return candidates.filter(isNew).length;
    },
  );
  return present(id);
}
