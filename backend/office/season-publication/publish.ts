/**
 * A city's season is some ten thousand dates, and one transaction. To keep the office working meanwhile, they are written with
 * their charges while nobody else can see them, and no room, customer or account is locked. Only a short last step takes those
 * locks. A booking that came in between wins, and the attempt stores nothing.
 */

import { chunk, sortBy } from 'es-toolkit';
import type { Posting } from '#backend/accounting/posting/closing.ts';
import { EarlyPostings } from '#backend/accounting/posting/early.ts';
import { queueChangedRentals, queueRentals } from '#backend/booking/lockers/job.ts';
import type { BookingChange } from '#backend/booking/records/change.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { buildSeries } from '#backend/booking/series/create.ts';
import { insertSeries } from '#backend/booking/series/store.ts';
import { addToSums, differenceOf, updateSums } from '#backend/booking/sums/sums.ts';
import type { SumRow } from '#backend/booking/sums/tables.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { releaseHours } from '#backend/offers/reserved-hours.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { NewRow } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { lockOpenSeason } from '../seasons/rounds.ts';
import { assertNotRunning } from '../seasons/runs.ts';
import { seasonsTable, type SeasonRecord } from '../seasons/tables.ts';
import { claimClubs, claimRooms, countRooms } from './claims.ts';
import { buildGrantRow, buildPlan, type Grant } from './dates.ts';
import { issueNotices } from './notices.ts';
import { draftPublication, takeFingerprint, TIMES_AT_ONCE, type Draft } from './preview.ts';
import { freezePlan } from './record.ts';
import { grantsTable } from './tables.ts';

async function assertPublishable(season: SeasonRecord, draft: Draft, fingerprint?: string): Promise<void> {
  const [obstacle] = draft.obstacles;
  if (obstacle) throw new Problem('season.notPublishable', { detail: obstacle });
  if (fingerprint === undefined || fingerprint === (await takeFingerprint(season, draft))) return;
  throw new Problem('entity.stale', {
    detail: 'Seit der Vorschau haben sich Plan, Termine oder Entgelte geändert. Es wurde nichts veröffentlicht.',
  });
}

/**
 * Gives each grant its stored dates, and answers what they add to the dashboard's sums. They are quiet, since the notice tells
 * of them and they are no task in a workflow.
 */
async function storeGrants(
  context: TenantContext,
  catalogue: Catalogue,
  season: SeasonRecord,
  grants: readonly Grant[],
  posting: Posting,
): Promise<NewRow<SumRow>[]> {
  const { db } = context;
  const series = grants.map((grant) => buildSeries(buildPlan(grant)));
  await insertSeries(db, series);
  const changes = grants.flatMap(({ dates }, index) =>
    dates.map((date): BookingChange => {
      const after = { ...date, recurringBookingId: defined(series[index]).id };
      return { before: null, after, isQuiet: true, rentsLockers: true, note: `Saisonvergabe: ${season.name}` };
    }),
  );
  // The sums belong to the rooms, and writing them would hold up every booking there.
  const options = { posting, postpones: [updateSums, queueChangedRentals] };
  const stored = await storeChanges(context, catalogue, changes, options).catch((error: unknown) => {
    throw error instanceof Problem && error.document.code === 'booking.conflict' ? new RetryTransaction() : error;
  });
  const sums = await differenceOf([], stored);
  for (const grant of grants) grant.dates = stored.splice(0, grant.dates.length);
  await db.insert(
    grantsTable,
    grants.map((grant) => buildGrantRow(season, grant, defined(grant.dates.at(-1)))),
  );
  return sums;
}

interface Written {
  dates: BookingRecord[];
  /** These two are left for the last step. */
  sums: NewRow<SumRow>[];
  postings: EarlyPostings;
}

async function writeDraft(context: TenantContext, season: SeasonRecord, draft: Draft, time: number): Promise<Written> {
  const { catalogue, outcomes, plan } = draft;
  await freezePlan(context, season, plan);
  const served = outcomes.filter((outcome) => outcome.grants.length > 0);
  const postings = new EarlyPostings(served.map(({ customer }) => customer));
  const grants = served.flatMap((outcome) => outcome.grants).filter(({ dates }) => dates.length > 0);
  const sums: Written['sums'] = [];
  // Dates of one room share their rows of sums, and the query that counts its capacity.
  for (const batch of chunk(sortBy(grants, [({ slot }) => slot.bookableId]), TIMES_AT_ONCE))
    sums.push(...(await storeGrants(context, catalogue, season, batch, postings.start())));
  await issueNotices(context, catalogue, season, outcomes, time);
  const dates = grants.flatMap((grant) => grant.dates);
  await queueRentals(
    context,
    dates.toSorted((a, b) => defined(a.timeBegin) - defined(b.timeBegin)),
  );
  return { dates, sums, postings };
}

export const publishSeason = (outer: TenantContext, id: string, fingerprint?: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    authorize(context, 'manageBookings', 'create');
    const season = await lockOpenSeason(db, id);
    await assertNotRunning(db, season);
    const draft = await draftPublication(context, season);
    await assertPublishable(season, draft, fingerprint);
    const publishedAt = Date.now();
    const { dates, sums, postings } = await db.withoutReferenceChecks(() =>
      writeDraft(context, season, draft, publishedAt),
    );
    const count = await countRooms(db, draft.catalogue, dates);

    // From here on colleagues wait. The claims show that the rooms and customers are still there, and the history that the clerk is.
    await claimRooms(db, count);
    await claimClubs(db, draft.wishes, draft.applicants);
    await addToSums(db, sums);
    await postings.settle(context);
    await releaseHours(db, id);
    await db.from(seasonsTable).where({ id }).update({ publishedAt }).increment('version');
    await recordHistory(context, [{ action: 'season.published', subjectId: id, note: season.name }]);
  });
