/**
 * Whatever frees capacity notes it here. The list is then served as the last step of that same transaction, so that
 * nobody else ever sees the capacity free, and a change of several steps is judged by how it ends.
 */

import { group as groupBy } from 'd3-array';
import { partition, pick, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { catalogueOf, getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { periodOfTickets } from '#backend/offers/events/sales.ts';
import { addHolds, removeHolds } from '#backend/offers/occupancy/holds.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { ALWAYS, capacityOf, type Usage } from '#common/domain/capacity.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { hull, intervalOf, overlaps, type Interval } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { findOfferEnd } from '#common/domain/waiting-list.ts';
import { brokenTimeLimits } from '../basket.ts';
import { changesUsage } from '../records/change.ts';
import { findShortfalls } from '../records/shortfalls.ts';
import { usagesIn, type Consequence } from '../records/store.ts';
import { waitingTable, type WaitingRow } from '../waiting-tables.ts';
import { describeWish, findErasureTime, listWishedLines, listWishedUsages, lockEntries } from './entries.ts';
import { mailEntries, type Occasion } from './mails.ts';

/** Where something has changed. */
interface Scope {
  bookableIds: Set<string>;
  range: Interval;
  /** The offers that are out may no longer be possible. */
  reviewsOffers: boolean;
}

/** A holiday or a season's reserved hours can keep an entry from its offer, and end without freeing anything. */
const RECHECK_MS = 10 * MINUTE_MS;

/** By transaction and tenant. */
const scopes = new WeakMap<Knex, Map<string, Scope>>();

function widenScope(context: TenantContext, catalogue: Catalogue, ids: readonly string[], range: Interval): Scope {
  const { db } = context;
  const open = scopes.get(db.knex) ?? new Map<string, Scope>();
  const scope = open.get(db.tenantId) ?? { bookableIds: new Set<string>(), range, reviewsOffers: false };
  if (!open.has(db.tenantId)) {
    scopes.set(db.knex, open.set(db.tenantId, scope));
    db.beforeCommit(() => {
      open.delete(db.tenantId);
      return serveList({ ...context, viewer: null, actorRole: 'system' }, scope);
    });
  }
  scope.range = hull([scope.range, range]);
  for (const bookable of uniq(ids).flatMap((id) => catalogue.bookables.get(id) ?? []))
    for (const id of capacityOf(bookable, catalogue).relevantIds) scope.bookableIds.add(id);
  // Whoever waits for an offer also waits for its mandatory add-ons.
  for (const id of scope.bookableIds)
    for (const offerId of catalogue.offersRequiring.get(id) ?? []) scope.bookableIds.add(offerId);
  return scope;
}

/** The caller has locked these bookables, or an entry that is being added could be missed. */
export function noteFreed(context: TenantContext, catalogue: Catalogue, usages: readonly Usage[]): void {
  const ids = usages.map(({ bookableId }) => bookableId);
  if (usages.length > 0) widenScope(context, catalogue, ids, hull(usages));
}

/** For a change to locked bookables, or to their events or closures, that may give capacity or take it. */
export function noteChanged(
  context: TenantContext,
  catalogue: Catalogue,
  bookableIds: readonly string[],
  range = ALWAYS,
): void {
  if (bookableIds.length > 0) widenScope(context, catalogue, bookableIds, range).reviewsOffers = true;
}

/** A new booking frees nothing, so a checkout costs no query here. */
export const noteFreedByBookings: Consequence = (context, changes, catalogue) => {
  const freed = changes.flatMap((change) =>
    change.before && changesUsage(change) ? usagesIn(catalogue, change.before) : [],
  );
  return Promise.resolve(noteFreed(context, catalogue, freed));
};

type Happening = 'joined' | 'offered' | 'withdrawn' | 'booked' | 'left' | 'lapsed' | 'removed' | 'closed' | 'erased';

/** The history outlives an entry, so it does not name the person. */
export const recordEntries = (
  context: TenantContext,
  catalogue: Catalogue,
  happening: Happening,
  entries: readonly WaitingRow[],
): Promise<void> =>
  recordHistory(
    context,
    entries.map((entry) => ({
      action: `waitingList.${happening}`,
      subjectId: entry.id,
      note: [describeWish(catalogue, entry), formatPeriod(entry)].filter(Boolean).join(', '),
    })),
  );

export async function announceToEntries(
  context: TenantContext,
  catalogue: Catalogue,
  happening: Happening & Occasion,
  entries: readonly WaitingRow[],
): Promise<void> {
  await mailEntries(context, catalogue, happening, entries);
  await recordEntries(context, catalogue, happening, entries);
}

/** The one way off the list, for locked entries. What was held for them passes on. */
export async function dropEntries(
  context: TenantContext,
  catalogue: Catalogue,
  entries: readonly WaitingRow[],
): Promise<void> {
  if (entries.length === 0) return;
  const { db } = context;
  const pks = entries.map(({ pk }) => pk);
  const held = await removeHolds(db, pks);
  const addOnIds = held.map(({ bookableId }) => bookableId).filter((id) => !entries.some((e) => e.bookableId === id));
  if (addOnIds.length > 0) await lockEntries(db, [], addOnIds);
  noteFreed(context, catalogue, held);
  await db.from(waitingTable).whereIn('pk', pks).delete();
}

/** Ends the lists of locked bookables that are about to be deleted. */
export async function closeLists(
  context: TenantContext,
  catalogue: Catalogue,
  bookableIds: readonly string[],
): Promise<void> {
  const entries = await context.db.from(waitingTable).whereIn('bookableId', bookableIds);
  await announceToEntries(context, catalogue, 'closed', entries);
  await dropEntries(context, catalogue, entries);
  noteChanged(context, catalogue, bookableIds);
}

function isCalledOff(catalogue: Catalogue, { bookableId, eventId }: WaitingRow): boolean {
  const { event } = getBookable(catalogue, bookableId);
  return (event?.id ?? null) !== eventId || event?.status === 'calledOff';
}

const hasBegun = ({ timeBegin }: WaitingRow, now: number): boolean => timeBegin !== null && timeBegin <= now;

/** Whether a checkout would get as far as counting. */
function isOnSale({ tenant }: TenantContext, catalogue: Catalogue, entry: WaitingRow): boolean {
  const lines = listWishedLines(catalogue, entry);
  const period = intervalOf(entry);
  return (
    getBookable(catalogue, entry.bookableId).isPublic &&
    lines.every(({ bookable }) => bookable.isBookable && (period || timeModeOf(bookable) === 'stock')) &&
    brokenTimeLimits(tenant, catalogue, lines, period).length === 0
  );
}

const FOLLOWING_COLUMNS = ['timeBegin', 'timeEnd', 'offeredUntil', 'dueAt'] as const;

/** Answers the entries as they stand afterwards. An offer that is out comes first; then each is asked in its turn. */
async function shareOut(context: TenantContext, catalogue: Catalogue, entries: WaitingRow[]): Promise<WaitingRow[]> {
  const { db } = context;
  const now = Date.now();
  const [offered, waiting] = partition(entries, ({ offeredUntil }) => offeredUntil !== null);
  const pks = offered.map(({ pk }) => pk);
  const formerHolds = groupBy(await removeHolds(db, pks), ({ waitingPk }) => waitingPk);

  const asked = [...offered, ...waiting].filter(
    (entry) => !hasBegun(entry, now) && isOnSale(context, catalogue, entry),
  );
  const wanted = asked.map((entry) => listWishedUsages(catalogue, entry));
  const shortfalls = await findShortfalls(db, catalogue, { wanted });
  const holds = asked.flatMap(({ pk }, index) =>
    shortfalls[index] ? [] : { waitingPk: pk, usages: wanted[index] ?? [] },
  );
  await addHolds(db, holds);

  const [askedPks, heldPks] = [new Set(asked.map(({ pk }) => pk)), new Set(holds.map(({ waitingPk }) => waitingPk))];
  return entries.map((entry) => {
    if (heldPks.has(entry.pk)) {
      const until = Math.min(entry.offeredUntil ?? findOfferEnd(now, entry.timeBegin), entry.timeBegin ?? Infinity);
      return { ...entry, offeredUntil: until, dueAt: until };
    }
    noteFreed(context, catalogue, formerHolds.get(entry.pk) ?? []);
    const recheck = askedPks.has(entry.pk) || hasBegun(entry, now) ? Infinity : now + RECHECK_MS;
    return { ...entry, offeredUntil: null, dueAt: Math.min(recheck, findErasureTime(entry)) };
  });
}

async function serveList(context: TenantContext, { bookableIds, range, reviewsOffers }: Scope): Promise<void> {
  const { db } = context;
  const near = await db.from(waitingTable).whereIn('bookableId', [...bookableIds]);
  if (near.length === 0) return;

  const known = await catalogueOf(db);
  const wished = near
    .filter(({ bookableId }) => known.bookables.has(bookableId))
    .map((entry) => ({ entry, usages: listWishedUsages(known, entry) }))
    .filter(({ usages }) => usages.some((usage) => overlaps(usage, range)));
  const isConcerned = ({ offeredUntil }: WaitingRow): boolean => reviewsOffers || offeredUntil === null;
  if (wished.length === 0) return;
  // A whole needs the locks of all its parts. Two who free different parts at once meet here, and one starts again.
  const { catalogue, entries } = await lockEntries(
    db,
    wished.map(({ entry }) => entry),
    wished.flatMap(({ usages }) => usages.map(({ bookableId }) => bookableId)),
  );

  const [calledOff, stored] = partition(entries.filter(isConcerned), (entry) => isCalledOff(catalogue, entry));
  await announceToEntries(context, catalogue, 'closed', calledOff);
  await dropEntries(context, catalogue, calledOff);

  const dated = stored.map((entry) => ({ ...entry, ...periodOfTickets([getBookable(catalogue, entry.bookableId)]) }));
  const served = await shareOut(context, catalogue, dated);
  const changed = served.filter((entry, index) =>
    FOLLOWING_COLUMNS.some((name) => entry[name] !== stored[index]?.[name]),
  );
  await db.overwriteColumns(
    waitingTable,
    changed.map((entry) => pick(entry, ['pk', ...FOLLOWING_COLUMNS])),
    FOLLOWING_COLUMNS,
  );

  const formerEnds = new Map(stored.map(({ pk, offeredUntil }) => [pk, offeredUntil]));
  const [withdrawn, offered] = partition(
    served.filter(({ pk, offeredUntil }) => offeredUntil !== formerEnds.get(pk)),
    ({ offeredUntil }) => offeredUntil === null,
  );
  await announceToEntries(context, catalogue, 'withdrawn', withdrawn);
  await announceToEntries(context, catalogue, 'offered', offered);
}
