import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import type { OwnWaitingEntry, WaitingEntry } from '#common/api/booking/waiting-list.ts';
import { defined } from '#common/defined.ts';
import { ALWAYS, capacityOf } from '#common/domain/capacity.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { waitingTable, type WaitingRow } from '../waiting-tables.ts';
import { getEntryOfToken } from './entries.ts';
import { presentOwnEntry, presentWish } from './presenter.ts';

/** Its position counts only those ahead who wait for something that it would be in the way of. */
export async function readOwnEntry(context: TenantContext, token: string): Promise<OwnWaitingEntry> {
  const { db } = context;
  const entry = await getEntryOfToken(context, token);
  const catalogue = await catalogueOf(db);
  const bookable = getBookable(catalogue, entry.bookableId);
  const ahead = db
    .from(waitingTable)
    .whereIn('bookableId', capacityOf(bookable, catalogue).relevantIds)
    .whereNull('offeredUntil')
    .where('place', '<', entry.place);
  const period = timeModeOf(bookable) === 'stock' ? null : intervalOf(entry);
  if (period) void ahead.where('timeBegin', '<', period.timeEnd).where('timeEnd', '>', period.timeBegin);
  return presentOwnEntry(catalogue, entry, (await countOf(ahead)) + 1);
}

/** The event, or the outermost whole. */
function findListOwner(catalogue: Catalogue, { bookableId }: WaitingRow): { id: string; title: string } {
  const { event } = getBookable(catalogue, bookableId);
  if (event) return { id: event.id, title: event.name };
  const { hierarchy } = catalogue;
  const outermostId = hierarchy.wholesOf(bookableId).find((id) => hierarchy.wholesOf(id).length === 0);
  return getBookable(catalogue, outermostId ?? bookableId);
}

const findStart = ({ timeBegin }: WaitingRow): number => timeBegin ?? ALWAYS.timeEnd;

/** Joins entries, which come earliest first, as long as their times meet. Those without a time are one list. */
function splitByTime(entries: readonly WaitingRow[]): WaitingRow[][] {
  const lists: WaitingRow[][] = [];
  let end = 0;
  for (const entry of entries) {
    if (findStart(entry) >= end) lists.push([]);
    lists.at(-1)?.push(entry);
    end = Math.max(end, entry.timeEnd ?? Infinity);
  }
  return lists;
}

/** Entries are limited for each offer and go with their date, so they stay few. */
export async function listEntries(context: TenantContext): Promise<WaitingEntry[]> {
  const { db } = context;
  authorize(context, 'manageBookings', 'read');
  const rows = await db.from(waitingTable).orderBy('place');
  const catalogue = await catalogueOf(db);
  const byStart = rows
    .filter(({ bookableId }) => catalogue.bookables.has(bookableId))
    .toSorted((a, b) => findStart(a) - findStart(b));
  return [...groupBy(byStart, (entry) => findListOwner(catalogue, entry).id).values()]
    .flatMap(splitByTime)
    .toSorted((a, b) => findStart(defined(a[0])) - findStart(defined(b[0])))
    .flatMap((list) => {
      const first = defined(list[0]);
      const owner = findListOwner(catalogue, first);
      let position = 0;
      return list
        .toSorted((a, b) => Number(a.offeredUntil === null) - Number(b.offeredUntil === null) || a.place - b.place)
        .map((entry) => ({
          ...presentOwnEntry(catalogue, entry, entry.offeredUntil === null ? ++position : 0),
          listId: `${owner.id}_${first.timeBegin ?? 0}`,
          listTitle: owner.title,
          timeCreated: entry.timeCreated,
        }));
    });
}

/** For the copy of what is stored about a person. */
export async function exportEntries(db: TenantDb, entries: readonly WaitingRow[]): Promise<object[]> {
  const catalogue = await catalogueOf(db);
  return entries.map((entry) => ({
    ...presentWish(catalogue, entry),
    ...pick(entry, ['tenantId', 'name', 'mail', 'offeredUntil', 'timeCreated']),
  }));
}
