/**
 * A city's season is some ten thousand dates, and one transaction. To keep the office working meanwhile, they are written
 * before the rooms are locked, when nobody else can see them yet. Only the last step locks the rooms and counts their
 * capacity again. A booking that came in between wins, and the publication stores nothing.
 */

import { chunk, uniq } from 'es-toolkit';
import type { BookingChange } from '#backend/booking/records/change.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls } from '#backend/booking/records/shortfalls.ts';
import { storeChanges, usagesIn } from '#backend/booking/records/store.ts';
import { buildSeries } from '#backend/booking/series/create.ts';
import { insertSeries } from '#backend/booking/series/store.ts';
import { updateSums } from '#backend/booking/sums/sums.ts';
import { lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { releaseHours } from '#backend/offers/reserved-hours.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { lockOpenSeason } from '../seasons/rounds.ts';
import { assertNotRunning } from '../seasons/runs.ts';
import { seasonsTable, type SeasonRecord } from '../seasons/tables.ts';
import { buildGrantRow, buildPlan, type Grant } from './dates.ts';
import { issueNotices } from './notices.ts';
import { draftPublication, takeFingerprint, TIMES_AT_ONCE, type Draft } from './preview.ts';
import { freezePlan } from './record.ts';
import { grantsTable } from './tables.ts';

const DATES_PER_CHECK = 1000;

function assertPublishable(season: SeasonRecord, draft: Draft, fingerprint?: string): void {
  const [obstacle] = draft.obstacles;
  if (obstacle) throw new Problem('season.notPublishable', { detail: obstacle });
  if (fingerprint === undefined || fingerprint === takeFingerprint(season, draft)) return;
  throw new Problem('entity.stale', {
    detail: 'Seit der Vorschau haben sich Plan, Termine oder Entgelte geändert. Es wurde nichts veröffentlicht.',
  });
}

/** Gives each grant its stored dates. They are quiet, since the notice tells of them and they are no task in a workflow. */
async function storeGrants(
  context: TenantContext,
  catalogue: Catalogue,
  season: SeasonRecord,
  grants: readonly Grant[],
): Promise<void> {
  const { db } = context;
  const series = grants.map((grant) => buildSeries(buildPlan(grant)));
  await insertSeries(db, series);
  const changes = grants.flatMap(({ dates }, index) =>
    dates.map((date): BookingChange => {
      const after = { ...date, recurringBookingId: defined(series[index]).id };
      return { before: null, after, isQuiet: true, note: `Saisonvergabe: ${season.name}` };
    }),
  );
  // The sums belong to the rooms, and writing them would hold up every booking there.
  const stored = await storeChanges(context, catalogue, changes, { postpones: updateSums }).catch((error: unknown) => {
    throw error instanceof Problem && error.document.code === 'booking.conflict' ? new RetryTransaction() : error;
  });
  for (const grant of grants) grant.dates = stored.splice(0, grant.dates.length);
  await db.insert(
    grantsTable,
    grants.map((grant) => buildGrantRow(season, grant, defined(grant.dates.at(-1)))),
  );
}

/** Another attempt plans around what has come in, or finds that the clerk's preview no longer holds. */
async function claimRooms(
  db: TenantDb,
  season: SeasonRecord,
  planned: Catalogue,
  dates: BookingRecord[],
): Promise<void> {
  if ((await lockCatalogue(db)).stamp !== planned.stamp) throw new RetryTransaction();
  await releaseHours(db, season.id);
  const findRoomId = ({ items }: BookingRecord): string => defined(items[0]).bookableId;
  const catalogue = await lockBookables(db, uniq(dates.map(findRoomId)));
  const byRoom = dates.toSorted((a, b) => findRoomId(a).localeCompare(findRoomId(b)));
  for (const batch of chunk(byRoom, DATES_PER_CHECK)) {
    const wanted = batch.map((date) => usagesIn(catalogue, date));
    const shortfalls = await findShortfalls(db, catalogue, { wanted, exceptBookingPks: batch.map(({ pk }) => pk) });
    if (shortfalls.some(Boolean)) throw new RetryTransaction();
  }
}

export const publishSeason = (outer: TenantContext, id: string, fingerprint?: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    authorize(context, 'manageBookings', 'create');
    const season = await lockOpenSeason(db, id);
    await assertNotRunning(db, season);
    const draft = await draftPublication(context, season);
    assertPublishable(season, draft, fingerprint);
    const { catalogue, outcomes, plan } = draft;
    await freezePlan(context, season, plan);

    const grants = outcomes.flatMap((outcome) => outcome.grants).filter(({ dates }) => dates.length > 0);
    for (const batch of chunk(grants, TIMES_AT_ONCE)) await storeGrants(context, catalogue, season, batch);
    const publishedAt = Date.now();
    await issueNotices(context, catalogue, season, outcomes, publishedAt);

    const dates = grants.flatMap((grant) => grant.dates);
    await claimRooms(db, season, catalogue, dates);
    await updateSums(
      context,
      dates.map((after) => ({ before: null, after })),
    );
    await db.from(seasonsTable).where({ id }).update({ publishedAt }).increment('version');
    await recordHistory(context, [{ action: 'season.published', subjectId: id, note: season.name }]);
  });
