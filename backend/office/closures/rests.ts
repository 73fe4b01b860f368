/** What a booking that is hit only in part can keep: the time before or after, or the other parts of its hall. */

import { pick, sumBy } from 'es-toolkit';
import { linesOf } from '#backend/booking/basket.ts';
import { priceBasket } from '#backend/booking/prices.ts';
import { findPricedGroup, keepLinesByHand, listLines, withLines } from '#backend/booking/records/price-lines.ts';
import { priceCentsOf, withManualPrice, type BookingRecord, type ItemRecord } from '#backend/booking/records/record.ts';
import { discountOfDate } from '#backend/booking/series/prices.ts';
import { getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { countHallUnits } from '#common/domain/fee-rates.ts';
import { gaps, intervalOf, type Interval } from '#common/domain/intervals.ts';
import { scale } from '#common/domain/money.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { Hit } from './hits.ts';

export interface Rest extends Interval {
  id: string;
  /** They stand in for the room that is hit. Empty where the booking only gets shorter. */
  parts: BookableRecord[];
  /** How much of the time, or of the hall, it keeps: between 0 and 1. */
  share: number;
}

const SHORTEST_REST_MS = 15 * MINUTE_MS;

const measure = ({ timeBegin, timeEnd }: Interval): number => timeEnd - timeBegin;

/** As few of the free parts as cover all of them. */
function chooseParts({ hierarchy }: Catalogue, free: readonly BookableRecord[]): BookableRecord[] {
  const listCovered = ({ id }: BookableRecord): string[] => [id, ...hierarchy.partsOf(id)];
  const chosen: BookableRecord[] = [];
  for (const part of free.toSorted((a, b) => listCovered(b).length - listCovered(a).length)) {
    const covered = chosen.flatMap(listCovered);
    if (listCovered(part).every((id) => !covered.includes(id))) chosen.push(part);
  }
  return free.filter((part) => chosen.includes(part));
}

/** The largest first. A ticket takes its time from its event, so a booking that holds one has no rest. */
export function listRests(catalogue: Catalogue, hit: Hit, freeParts: readonly BookableRecord[]): Rest[] {
  const { event, bookings, room, closedItems } = hit;
  if (event || defined(bookings[0]).items.some(({ snapshot }) => snapshot.eventId)) return [];
  const rests = gaps(hit, hit.lostTimes)
    .filter((time) => measure(time) >= SHORTEST_REST_MS)
    .map((time): Rest => ({ id: `from-${time.timeBegin}`, ...time, parts: [], share: measure(time) / measure(hit) }));
  if (room && closedItems.length === 1 && freeParts.length > 0) {
    const parts = chooseParts(catalogue, freeParts);
    const count = (one: BookableRecord): number => countHallUnits(one, catalogue.hierarchy);
    const share = Math.min(1, sumBy(parts, count) / count(room));
    rests.push({ ...pick(hit, ['timeBegin', 'timeEnd']), id: 'parts', parts, share });
  }
  return rests.toSorted((a, b) => b.share - a.share);
}

/** The deposit, the readings and the terms for cancelling stay as they were agreed, and are not owed for each part. */
function withTermsOf(catalogue: Catalogue, old: ItemRecord, listed: ItemRecord, isHeir: boolean): ItemRecord {
  const deposits = isHeir ? listLines(old).filter(({ isDeposit }) => isDeposit) : [];
  const terms = listed.fees ?? (isHeir ? old.fees : null);
  const fees = terms && {
    ...terms,
    readings: isHeir ? (old.fees?.readings ?? []) : [],
    cancellationFees: old.fees?.cancellationFees ?? [],
  };
  const cancellationDeadlineHours =
    old.snapshot.cancellationDeadlineHours ?? getBookable(catalogue, old.bookableId).cancellationDeadlineHours ?? 0;
  const snapshot =
    listed.bookableId === old.bookableId ? old.snapshot : { ...listed.snapshot, cancellationDeadlineHours };
  const charged = listLines(listed).filter(({ isDeposit }) => !isDeposit);
  return withLines({ ...listed, isStock: old.isStock, snapshot, fees }, [...charged, ...deposits]);
}

/**
 * The price falls as the list's does from the whole to the rest, and never rises. So a booking at its list price gets
 * the list price of its rest, and one at an older or a special price keeps that advantage.
 */
export function reduceToRest(catalogue: Catalogue, booking: BookingRecord, hit: Hit, rest: Rest): BookingRecord {
  const payer = { booker: null, feeGroupId: findPricedGroup(booking)?.id ?? booking.feeGroupId };
  const list = (basket: Basket, period: Interval | null): ItemRecord[] =>
    keepLinesByHand(
      booking,
      priceBasket(catalogue, linesOf(catalogue, basket), period, payer, discountOfDate(booking)),
    );

  const basket = booking.items.flatMap((old) => {
    const isSplit = rest.parts.length > 0 && old.bookableId === hit.room?.id;
    const ids = isSplit ? rest.parts.map(({ id }) => id) : [old.bookableId];
    return ids.map((bookableId, index) => ({ bookableId, amount: old.amount, old, isHeir: index === 0 }));
  });
  const period = pick(rest, ['timeBegin', 'timeEnd']);
  const items = list(basket, period).map((listed, index) => {
    const { old, isHeir } = defined(basket[index]);
    return withTermsOf(catalogue, old, listed, isHeir);
  });

  const [paid, ofWhole] = [priceCentsOf(booking), priceCentsOf({ items: list(booking.items, intervalOf(booking)) })];
  const cents =
    ofWhole > 0 ? scale([paid, Math.min(ofWhole, priceCentsOf({ items }))], ofWhole) : Math.round(paid * rest.share);
  return withManualPrice({ ...booking, ...period, items }, cents);
}
