/** Notices the times that have been given up, however that was done: returned, cancelled, moved, shortened or deleted. */

import { uniqBy } from 'es-toolkit';
import { findSeriesWithDates } from '#backend/booking/series/queries.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { runTenantTasks } from '#backend/people/tenants/jobs.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { defined } from '#common/defined.ts';
import { occupies, occupyingStates } from '#common/domain/booking-state.ts';
import { pickSlot } from '#common/domain/season-week.ts';
import { addDays, localDateOf, localTimeOf, MINUTE_MS, weekdayOf } from '#common/domain/time.ts';
import { lockSeason } from '../seasons/rounds.ts';
import { seasonsTable, type SeasonRecord } from '../seasons/tables.ts';
import { findWeeklyDates } from './dates.ts';
import { isWorthOffering, offerVacancies } from './offers.ts';
import { grantsTable, offersTable, type GrantRow, type OfferRow } from './tables.ts';

/** The grants whose last date is still ahead, but no longer in its place. */
function selectShortened(db: Db): Query<GrantRow> {
  const inPlace = db
    .knex('bookings')
    .join('booking_items', 'bookingPk', 'bookings.pk')
    .whereRaw('bookings.pk = lastBookingPk AND bookings.timeBegin = lastTimeBegin')
    .whereRaw('booking_items.bookableId = season_grants.bookableId')
    .whereIn('state', occupyingStates);
  return db
    .acrossTenants(grantsTable)
    .where('lastTimeBegin', '>', Date.now())
    .whereNotExists(inPlace.select('bookings.pk'));
}

const selectLapsed = (db: Db): Query<OfferRow> =>
  db.acrossTenants(offersTable).where({ state: 'open' }).where('answerUntil', '<', localDateOf(Date.now()));

async function followGrant({ db }: TenantContext, season: SeasonRecord, grant: GrantRow): Promise<void> {
  const { bookings = [] } = (await findSeriesWithDates(db, grant.seriesId)) ?? {};
  const last = bookings.findLast(
    ({ state, timeBegin, items }) =>
      occupies(state) &&
      items.some(({ bookableId }) => bookableId === grant.bookableId) &&
      weekdayOf(localDateOf(defined(timeBegin))) === grant.weekday &&
      localTimeOf(defined(timeBegin)) === grant.startTime,
  );
  const from = last ? addDays(localDateOf(defined(last.timeBegin)), 1) : season.firstDay;
  const catalogue = await catalogueOf(db);
  const slots = catalogue.bookables.has(grant.bookableId) ? [pickSlot(grant)] : [];
  const [rest] = await findWeeklyDates(db, catalogue, season, slots, from);
  await db
    .from(grantsTable)
    .where({ pk: grant.pk })
    .update({
      lastBookingPk: last?.pk ?? null,
      lastTimeBegin: last?.timeBegin ?? null,
      givenUpFrom: rest && isWorthOffering(season, rest) ? from : grant.givenUpFrom,
    });
}

async function tendWaitingList(context: TenantContext, seasonPk: number): Promise<void> {
  const { db } = context;
  const [id] = await db.from(seasonsTable).where({ pk: seasonPk }).pluck('id');
  if (!id) return;
  const season = await lockSeason(db, id);
  for (const grant of await selectShortened(db).where({ seasonPk })) await followGrant(context, season, grant);
  await selectLapsed(db).where({ seasonPk }).update({ state: 'lapsed' });
  await offerVacancies(context, season);
}

export const offerGivenUpTimes: TimedJob = {
  name: 'waiting lists',
  everyMs: MINUTE_MS,
  reachesOutside: true,
  async run(services): Promise<void> {
    const { db } = services;
    const due = [
      ...(await selectShortened(db).distinct('tenantId', 'seasonPk')),
      ...(await selectLapsed(db).distinct('tenantId', 'seasonPk')),
    ];
    const rounds = uniqBy(due, ({ seasonPk }) => seasonPk);
    await runTenantTasks(services, rounds, (context, { seasonPk }) => tendWaitingList(context, seasonPk));
  },
};
