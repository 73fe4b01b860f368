/**
 * Changes by hand. Each names the times that it expects, and none needs the plan as a whole to be unchanged, so that
 * two clerks get in each other's way only over the same time.
 */

import { uniq, xor } from 'es-toolkit';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { CapInput, PlanChange, PlanRecord, PlanTime, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import { END_TOO_EARLY, overlaps } from '#common/domain/intervals.ts';
import { placeInWeek } from '#common/domain/season-hours.ts';
import { barrierTexts, countMinutes, isSameSlot, nameWish, pickSlot, SeasonWeek } from '#common/domain/season-week.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { readBoard } from './board.ts';
import { findWishes } from './queries.ts';
import { isSameState, listRecords, readWishState, storeChange } from './records.ts';
import { lockOpenSeason } from './rounds.ts';
import { assertNotRunning } from './runs.ts';
import { capsTable, recordsTable, type SeasonRecord, type WishState } from './tables.ts';

const MOST_BANS = 100;

const refuse = (detail: string): Problem => new Problem('season.timeRefused', { detail });

function getOwnTime(week: SeasonWeek, wish: PlanWish, slot: Slot): PlanTime {
  const time = week.listTimes(wish).find((own) => isSameSlot(own, slot));
  if (!time) throw new Problem('season.planStale');
  return time;
}

const takeAway = (state: WishState, lost: readonly PlanTime[]): WishState => ({
  ...state,
  times: state.times.filter((time) => !lost.includes(time)),
  isCutByHand: state.isCutByHand || state.times.some((time) => lost.includes(time)),
});

/** Staff may go outside a wish's options. The time is pinned, or the next proposal would undo their decision. */
function placeTime(week: SeasonWeek, wish: PlanWish, { slot, from, displacedWishIds }: PlanChange): WishState[] {
  const own = readWishState(week, wish);
  const leaving = from ? [getOwnTime(week, wish, from)] : [];
  const kept = own.times.filter((time) => !leaving.includes(time));
  if (countMinutes(slot) !== wish.minutes) throw refuse(`Der Wunsch gilt für ${wish.minutes} Minuten.`);
  if (kept.length >= wish.timesPerWeek) throw refuse('Die Gruppe hat schon alle Zeiten, die sie wünscht.');
  const displaced = week.findDisplaced(slot, leaving);
  const barrier = week.findBarrier(wish, slot, [...leaving, ...displaced]);
  if (barrier) throw refuse(barrierTexts[barrier]);
  const loserIds = uniq(displaced.map(({ wishId }) => wishId));
  if (xor(loserIds, displacedWishIds).length > 0) throw new Problem('season.planStale');
  const placed = { wishId: wish.id, ...slot, isPinned: true, isByHand: true };
  const losers = loserIds.filter((id) => id !== wish.id).map((id) => defined(week.wishes.get(id)));
  return [
    { ...own, times: [...kept.filter((time) => !displaced.includes(time)), placed] },
    ...losers.map((loser) => takeAway(readWishState(week, loser), displaced)),
  ];
}

function applyChange(week: SeasonWeek, wish: PlanWish, change: PlanChange): WishState[] {
  const { action, slot } = change;
  const own = readWishState(week, wish);
  const otherBans = own.bans.filter((ban) => !isSameSlot(ban, slot));
  if (action === 'place') return placeTime(week, wish, change);
  if (action === 'unban') {
    if (otherBans.length === own.bans.length) throw new Problem('season.planStale');
    return [{ ...own, bans: otherBans }];
  }
  if (action === 'ban') {
    if (!week.rooms.has(slot.bookableId)) throw refuse(barrierTexts.closed);
    if (otherBans.length >= MOST_BANS) throw refuse(`Für einen Wunsch lassen sich ${MOST_BANS} Zeiten ausschließen.`);
    const lost = own.times.filter(
      (time) => time.bookableId === slot.bookableId && overlaps(placeInWeek(time), placeInWeek(slot)),
    );
    if (otherBans.length < own.bans.length && lost.length === 0) throw new Problem('season.planStale');
    return [{ ...takeAway(own, lost), bans: [...otherBans, slot] }];
  }
  const time = getOwnTime(week, wish, slot);
  if (action === 'remove') return [takeAway(own, [time])];
  return [{ ...own, times: own.times.map((one) => (one === time ? { ...time, isPinned: action === 'pin' } : one)) }];
}

const changeByHand = (
  outer: TenantContext,
  id: string,
  work: (context: TenantContext, season: SeasonRecord, week: SeasonWeek) => Promise<number>,
): Promise<PlanRecord> =>
  inTransaction(outer, async (context) => {
    const season = await lockOpenSeason(context.db, id);
    await assertNotRunning(context.db, season);
    const week = new SeasonWeek(await readBoard(context.db, season, { withLastTimes: false }));
    const pk = await work(context, season, week);
    return defined((await listRecords(context, season, { pk }))[0]);
  });

export const changePlan = (outer: TenantContext, id: string, input: PlanChange): Promise<PlanRecord> =>
  changeByHand(outer, id, (context, season, week) => {
    const wish = week.wishes.get(input.wishId);
    if (!wish) throw notFound('Dieser Wunsch existiert nicht.');
    if (countMinutes(input.slot) <= 0) throw fieldProblem('slot.endTime', END_TOO_EARLY);
    const { action: kind, note } = input;
    const [slot, from] = [pickSlot(input.slot), kind === 'place' && input.from ? pickSlot(input.from) : undefined];
    const displacedWishIds = kind === 'place' ? input.displacedWishIds : [];
    const details = { kind, wishId: wish.id, slot, from, displacedWishIds, note };
    return storeChange(context, season, week, details, applyChange(week, wish, { ...input, slot }));
  });

export const undoChange = (outer: TenantContext, id: string, changeId: string): Promise<PlanRecord> =>
  changeByHand(outer, id, async (context, season, week) => {
    const ofRecord = { seasonPk: season.pk, pk: /^\d{1,15}$/.test(changeId) ? Number(changeId) : 0 };
    const record = await context.db.from(recordsTable).where(ofRecord).first();
    if (!record) throw notFound('Diese Änderung existiert nicht.');
    if (record.isUndone || !record.snapshot || record.kind === 'undo')
      throw refuse('Diese Änderung lässt sich nicht (mehr) zurücknehmen.');
    const changes = fromJson(record.snapshot);
    await mapInTurns(changes, ({ after }) => {
      const wish = week.wishes.get(after.wishId);
      if (!isSameState(after, wish && readWishState(week, wish)))
        throw refuse('Die betroffenen Wünsche oder ihre Zeiten wurden seitdem geändert.');
    });

    const restored = new Map(changes.map(({ before }) => [before.wishId, before]));
    const returning = changes.flatMap(({ before }) => before.times);
    const then = new SeasonWeek({
      ...week.board,
      wishes: week.board.wishes.map((wish) => ({ ...wish, bans: restored.get(wish.id)?.bans ?? wish.bans })),
      times: [...week.board.times.filter(({ wishId }) => !restored.has(wishId)), ...returning],
    });
    await mapInTurns(returning, (time) => {
      const conflict = then.findConflict(time);
      const name = nameWish(defined(week.wishes.get(time.wishId)));
      if (conflict) throw refuse(`${name} kann die Zeit ${week.nameSlot(time)} nicht zurückerhalten. ${conflict}`);
    });
    await context.db.from(recordsTable).where(ofRecord).update({ isUndone: 1 });
    const undone = { ...fromJson(record.details), note: '' };
    return storeChange(context, season, week, { kind: 'undo', undone }, [...restored.values()]);
  });

/** Times beyond a new cap stay in the plan, marked as conflicts, until staff take them out or solve again. */
export const capClub = (
  outer: TenantContext,
  id: string,
  { customerId, minutes, expectedMinutes }: CapInput,
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const season = await lockOpenSeason(db, id);
    await assertNotRunning(db, season);
    const { pk: customerPk } = await getCustomer(db, customerId, 'customerId');
    const [wish] = await findWishes(db, season, { customerPk });
    if (!wish) throw fieldProblem('customerId', 'Dieser Verein hat in dieser Runde keinen Wunsch.');
    const ofClub = { seasonPk: season.pk, customerPk };
    const stored = await db.from(capsTable).where(ofClub).first();
    if (expectedMinutes !== undefined && expectedMinutes !== (stored?.minutes ?? null))
      throw new Problem('entity.stale');
    await db.from(capsTable).where(ofClub).delete();
    if (minutes !== null) await db.insert(capsTable, [{ ...ofClub, minutes }]);
    await storeChange(context, season, null, { kind: 'cap', wishId: wish.id, minutes });
  });
