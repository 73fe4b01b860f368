/** Every change to a plan is stored with what it replaced. That is the round's record, and what an undo goes back to. */

import { isEqual, sortBy } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { fromJson, toFlag, toJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { PlanRecord, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { nameSlot, nameWish, type SeasonWeek } from '#common/domain/season-week.ts';
import { replaceTimes } from './board.ts';
import { findWishes, presentWish } from './queries.ts';
import { reviseSeason } from './rounds.ts';
import { recordsTable, wishesTable, type RecordDetails, type SeasonRecord, type WishState } from './tables.ts';

export const readWishState = (week: SeasonWeek, wish: PlanWish): WishState => ({
  wishId: wish.id,
  version: wish.version,
  times: week.listTimes(wish),
  bans: wish.bans,
  isCutByHand: wish.isCutByHand,
});

const sortTimes = (state: WishState): WishState => ({ ...state, times: sortBy(state.times, ['weekday']) });

export const isSameState = (one: WishState, other?: WishState): boolean =>
  isEqual(sortTimes(one), other && sortTimes(other));

/** Gives wishes their new states, and answers the record's key. The caller holds `lockOpenSeason`. */
export async function storeChange(
  context: TenantContext,
  season: SeasonRecord,
  week: SeasonWeek | null,
  details: RecordDetails,
  states: readonly WishState[] = [],
  actorPk = context.viewer?.pk ?? null,
): Promise<number> {
  const { db } = context;
  const compared = await mapInTurns(states, (after) => {
    const wish = week?.wishes.get(after.wishId);
    const before = week && wish && readWishState(week, wish);
    return before && !isSameState(before, after) ? [{ before, after }] : [];
  });
  const changes = compared.flat();
  const changed = changes.map(({ after }) => after);
  const listIds = (some: readonly WishState[]): string[] => some.map(({ wishId }) => wishId);
  await replaceTimes(
    db,
    season,
    listIds(changed),
    changed.flatMap(({ times }) => times),
  );
  for (const isCut of [false, true]) {
    const ids = listIds(changed.filter(({ isCutByHand }) => isCutByHand === isCut));
    await db
      .from(wishesTable)
      .whereIn('id', ids)
      .update({ isCutByHand: toFlag(isCut) });
  }
  for (const { after } of changes.filter((change) => !isEqual(change.before.bans, change.after.bans)))
    await db
      .from(wishesTable)
      .where({ id: after.wishId })
      .update({ bans: toJson(after.bans) });
  await reviseSeason(db, season);
  const action = details.kind === 'proposal' ? 'season.proposed' : 'season.planChanged';
  await recordHistory(context, [{ action, subjectId: season.id, note: season.name }]);
  const snapshot = changes.length > 0 ? toJson(changes) : null;
  const row = { kind: details.kind, details: toJson(details), snapshot, actorPk, time: Date.now() };
  return db.insert(recordsTable, [{ ...row, seasonPk: season.pk, isUndone: 0 }]);
}

interface Names {
  wish(id: string): string;
  club(wishId: string): string;
  slot(slot: Slot): string;
}

function describeChange(details: RecordDetails, names: Names): string {
  if (details.kind === 'undo') return `Zurückgenommen: ${describeChange(details.undone, names)}`;
  if (details.kind === 'proposal') {
    const proof = details.isOptimal ? 'nachweislich der beste' : 'nicht in allen Zielen bewiesen';
    return `Vorschlag mit ${formatCount(details.timeCount, 'Zeit', 'Zeiten')} berechnet (${proof})`;
  }
  if (details.kind === 'cap') {
    const cap =
      details.minutes === null ? 'Grenze aufgehoben' : `höchstens ${formatNumber(details.minutes / 60)} Std. pro Woche`;
    return `${names.club(details.wishId)}: ${cap}`;
  }
  const slot = names.slot(details.slot);
  const instead = details.from ? ` statt ${names.slot(details.from)}` : '';
  const displaced = details.displacedWishIds.map((id) => names.wish(id)).join('; ');
  const text = {
    place: `${slot}${instead} vergeben${displaced && `. Verdrängt: ${displaced}`}`,
    remove: `${slot} entzogen`,
    pin: `${slot} festgehalten`,
    unpin: `${slot} nicht mehr festgehalten`,
    ban: `${slot} ausgeschlossen`,
    unban: `${slot} wieder zugelassen`,
  }[details.kind];
  return `${names.wish(details.wishId)}: ${text}`;
}

/** The latest first. A record holds only ids, so that an erased name is gone from it too. */
export async function listRecords(
  { db, viewer }: TenantContext,
  season: SeasonRecord,
  only: { pk?: number } = {},
): Promise<PlanRecord[]> {
  const rows = await db
    .from(recordsTable)
    .where({ seasonPk: season.pk, ...only })
    .orderBy('pk', 'desc')
    .select('pk', 'kind', 'actorPk', 'details', 'isUndone', 'time');
  const undoable = await db.from(recordsTable).where({ seasonPk: season.pk }).whereNotNull('snapshot').pluck('pk');
  const actorPks = rows.flatMap(({ actorPk }) => actorPk ?? []);
  const users = await db.shared(usersTable).whereIn('pk', actorPks).select('pk', 'mail', 'firstName', 'lastName');
  const wishes = new Map((await findWishes(db, season)).map((row) => [row.id, presentWish(row)]));
  const { bookables } = await catalogueOf(db);
  const gone = { customerName: 'Zurückgezogener Wunsch', group: '' };
  const names: Names = {
    wish: (id) => nameWish(wishes.get(id) ?? gone),
    club: (id) => (wishes.get(id) ?? gone).customerName,
    slot: (slot) => nameSlot(slot, bookables.get(slot.bookableId)?.title ?? 'gelöschter Raum'),
  };
  return rows.map((row) => {
    const details = fromJson(row.details);
    const actor = users.find(({ pk }) => pk === row.actorPk);
    return {
      id: String(row.pk),
      time: row.time,
      actorName: actor ? fullNameOf(actor) || actor.mail : 'Gelöschtes Konto',
      isOwn: row.actorPk === viewer?.pk,
      text: describeChange(details, names),
      note: 'note' in details ? details.note : '',
      canUndo: season.publishedAt === null && !row.isUndone && row.kind !== 'undo' && undoable.includes(row.pk),
      isUndone: Boolean(row.isUndone),
    };
  });
}
