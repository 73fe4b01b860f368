import { pick } from 'es-toolkit';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { titleWithEvent } from '#backend/offers/events/sales.ts';
import type { OwnWaitingEntry, WaitingWish } from '#common/api/booking/waiting-list.ts';
import type { WaitingRow } from '../waiting-tables.ts';

export const presentWish = (catalogue: Catalogue, entry: WaitingRow): WaitingWish => ({
  ...pick(entry, ['id', 'bookableId', 'eventId', 'amount', 'timeBegin', 'timeEnd']),
  title: titleWithEvent(getBookable(catalogue, entry.bookableId)),
});

export const presentOwnEntry = (catalogue: Catalogue, entry: WaitingRow, position: number): OwnWaitingEntry => ({
  ...presentWish(catalogue, entry),
  ...pick(entry, ['name', 'mail', 'offeredUntil']),
  position: entry.offeredUntil === null ? position : 0,
});
