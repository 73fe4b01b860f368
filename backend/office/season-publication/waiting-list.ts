/** The wishes that a published round has not served, in the order in which they are offered a time. */

import { group as groupBy } from 'd3-array';
import { sortBy } from 'es-toolkit';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { PlanWish } from '#common/api/office/season-plan.ts';
import { pickSlot, SeasonWeek } from '#common/domain/season-week.ts';
import { readBoard } from '../seasons/board.ts';
import { wishesTable, type SeasonRecord } from '../seasons/tables.ts';
import { grantsTable, offersTable, type GrantRow, type OfferRow } from './tables.ts';

export interface WaitingList {
  /** The typical week with the times that clubs hold now. What else is in the way shows in the dates. */
  week: SeasonWeek;
  grants: GrantRow[];
  /** The latest first. */
  offers: OfferRow[];
  /** By rank; then those without any time; then by lot. A time that a wish has given up still counts as served. */
  entries: { wish: PlanWish; missingCount: number }[];
}

export async function readWaitingList(db: TenantDb, season: SeasonRecord): Promise<WaitingList> {
  const ofSeason = { seasonPk: season.pk };
  const board = await readBoard(db, season, { withLastTimes: false });
  const grants = await db.from(grantsTable).where(ofSeason).orderBy('pk');
  const erased = db.from(customersTable).where({ isErased: 1 });
  const erasedPks = await erased.whereIn('pk', db.from(wishesTable).where(ofSeason).select('customerPk')).pluck('pk');
  const erasedIds = new Set(erasedPks.map(customerIdOf));
  const grantsOfWishes = groupBy(grants, ({ wishId }) => wishId);
  const entries = board.wishes
    .filter(({ customerId }) => !erasedIds.has(customerId))
    .map((wish) => ({ wish, missingCount: wish.timesPerWeek - (grantsOfWishes.get(wish.id)?.length ?? 0) }));
  const times = grants
    .filter(({ givenUpFrom }) => givenUpFrom === null)
    .map((grant) => ({ ...pickSlot(grant), wishId: grant.wishId, isPinned: false, isByHand: false }));
  return {
    week: new SeasonWeek({ ...board, times, standing: [] }),
    grants,
    offers: await db.from(offersTable).where(ofSeason).orderBy('pk', 'desc'),
    entries: sortBy(entries, [
      ({ wish }) => wish.rank,
      ({ wish }) => Number(grantsOfWishes.has(wish.id)),
      ({ wish }) => wish.lotNumber,
    ]),
  };
}
