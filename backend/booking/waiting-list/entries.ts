/** What an entry waits for, how its link finds it, and how it is locked. */

import { uniq } from 'es-toolkit';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { titleWithEvent } from '#backend/offers/events/sales.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Services } from '#backend/platform/services.ts';
import { digestOf, digestWithKey } from '#backend/platform/tokens.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import { ALWAYS, type Usage } from '#common/domain/capacity.ts';
import { formatItem } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { linesOf, type BasketLine } from '../basket.ts';
import { waitingTable, type WaitingRow } from '../waiting-tables.ts';

export type Wish = Pick<WaitingRow, 'bookableId' | 'amount' | 'timeBegin' | 'timeEnd'>;

/** Stock without a date is never over. */
const UNDATED_MS = 180 * DAY_MS;

export const findErasureTime = ({ timeEnd, timeCreated }: Pick<WaitingRow, 'timeEnd' | 'timeCreated'>): number =>
  timeEnd ?? timeCreated + UNDATED_MS;

/** An offer is of no use without its mandatory add-ons, so they are waited for and held with it. */
export const listWishedLines = (catalogue: Catalogue, { bookableId, amount }: Wish): BasketLine[] =>
  linesOf(
    catalogue,
    followAddOns([], [{ bookableId, amount }], (id) => catalogue.bookables.get(id)),
  );

/** What a booking of the wish would occupy. */
export const listWishedUsages = (catalogue: Catalogue, wish: Wish): Usage[] =>
  listWishedLines(catalogue, wish).map(({ bookable, amount }) =>
    withBuffers(bookable, {
      bookableId: bookable.id,
      amount,
      ...((timeModeOf(bookable) !== 'stock' && intervalOf(wish)) || ALWAYS),
    }),
  );

export const describeWish = (catalogue: Catalogue, { bookableId, amount }: Wish): string =>
  formatItem(amount, titleWithEvent(getBookable(catalogue, bookableId)));

/** Every mail about an entry has the same link, so it is derived and not stored. It ends with the entry. */
export const signEntry = ({ settings }: Services, id: string): string =>
  `${id}_${digestWithKey(settings.secretKey, 'waiting', id)}`;

export async function getEntry(db: TenantDb, id: string): Promise<WaitingRow> {
  const entry = await db.from(waitingTable).where({ id }).first();
  if (!entry) throw new Problem('waitingList.gone');
  return entry;
}

export async function getEntryOfToken({ db, services }: TenantContext, token: string): Promise<WaitingRow> {
  const [id = ''] = token.split('_');
  if (digestOf(token) !== digestOf(signEntry(services, id))) throw new Problem('waitingList.gone');
  return getEntry(db, id);
}

/** An entry changes only under the lock of its bookable. Answers those that are left once it is won, in their order. */
export async function lockEntries(
  db: TenantDb,
  seen: readonly WaitingRow[],
  furtherBookableIds: readonly string[] = [],
): Promise<{ catalogue: Catalogue; entries: WaitingRow[] }> {
  const bookableIds = uniq([...seen.map(({ bookableId }) => bookableId), ...furtherBookableIds]);
  const catalogue = await lockBookables(db, bookableIds);
  const pks = seen.map(({ pk }) => pk);
  return { catalogue, entries: await db.from(waitingTable).whereIn('pk', pks).orderBy('place') };
}

export async function lockEntry(
  db: TenantDb,
  seen: WaitingRow,
  furtherBookableIds: readonly string[] = [],
): Promise<{ catalogue: Catalogue; entry: WaitingRow }> {
  const catalogue = await lockBookables(db, [seen.bookableId, ...furtherBookableIds]);
  return { catalogue, entry: await getEntry(db, seen.id) };
}
