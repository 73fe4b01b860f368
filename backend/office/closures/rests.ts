/** What a booking that is hit only in part can keep: the time before or after, or the other parts of its hall. */

import { clamp, pick, sumBy } from 'es-toolkit';
import { linesOf } from '#backend/booking/basket.ts';
import { priceBasket } from '#backend/booking/prices.ts';
import { findPricedGroup, keepLinesByHand, listLines, withLines } from '#backend/booking/records/price-lines.ts';
import { priceCentsOf, withManualPrice, type BookingRecord, type ItemRecord } from '#backend/booking/records/record.ts';
import { discountOfDate } from '#backend/booking/series/prices.ts';
import { getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { isDocument } from '#common/domain/documents.ts';
import { countHallUnits } from '#common/domain/fee-rates.ts';
import { gaps, type Interval } from '#common/domain/intervals.ts';
import { scale, type Cents } from '#common/domain/money.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { Hit } from './hits.ts';

export interface Rest extends Interval {
  id: string;
  /** They stand in for the room that is hit. Empty where the booking only gets shorter. */
  parts: BookableRecord[];
  /** The second of both ends, which becomes a booking of its own. */
  later?: Interval;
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

/** Money follows to a second booking only within a series. A request, a coupon or a locker is not shared by two. */
const canBeSplit = (booking: BookingRecord): boolean =>
  (booking.paidCents === 0 || booking.recurringBookingId !== null) &&
  booking.state === 'confirmed' &&
  !booking.coupon &&
  booking.lockerInfo.length === 0;

/** The largest first. A ticket takes its time from its event, so a booking that holds one has no rest. */
export function listRests(catalogue: Catalogue, hit: Hit, freeParts: readonly BookableRecord[]): Rest[] {
  const { event, bookings, room, closedItems } = hit;
  if (event || defined(bookings[0]).items.some(({ snapshot }) => snapshot.eventId)) return [];
  const rests = gaps(hit, hit.lostTimes)
    .filter((time) => measure(time) >= SHORTEST_REST_MS)
    .map((time): Rest => ({ id: `from-${time.timeBegin}`, ...time, parts: [], share: measure(time) / measure(hit) }));
  const [earlier, later, third] = rests;
  if (earlier && later && !third && canBeSplit(defined(bookings[0]))) {
    const share = earlier.share + later.share;
    rests.push({ ...earlier, id: 'both-ends', later: pick(later, ['timeBegin', 'timeEnd']), share });
  }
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

/** Prices things as they would be listed for this booking today. */
function listItems(catalogue: Catalogue, booking: BookingRecord, basket: Basket, period: Interval): ItemRecord[] {
  const payer = { booker: null, feeGroupId: findPricedGroup(booking)?.id ?? booking.feeGroupId };
  const items = priceBasket(catalogue, linesOf(catalogue, basket), period, payer, discountOfDate(booking));
  return keepLinesByHand(booking, items);
}

const priceByList = (catalogue: Catalogue, booking: BookingRecord, period: Interval): Cents =>
  priceCentsOf({ items: listItems(catalogue, booking, booking.items, pick(period, ['timeBegin', 'timeEnd'])) });

/**
 * The price falls as the list's does from the whole to the rest, and never rises. So a booking at its list price gets
 * the list price of its rest, and one at an older or a special price keeps that advantage.
 */
function scalePrice(catalogue: Catalogue, booking: BookingRecord, hit: Hit, listed: Cents, share: number): Cents {
  const [agreed, ofWhole] = [priceCentsOf(booking), priceByList(catalogue, booking, hit)];
  return ofWhole > 0 ? scale([agreed, Math.min(ofWhole, listed)], ofWhole) : Math.round(agreed * share);
}

export function reduceToRest(catalogue: Catalogue, booking: BookingRecord, hit: Hit, rest: Rest): BookingRecord {
  const basket = booking.items.flatMap((old) => {
    const isSplit = rest.parts.length > 0 && old.bookableId === hit.room?.id;
    const ids = isSplit ? rest.parts.map(({ id }) => id) : [old.bookableId];
    return ids.map((bookableId, index) => ({ bookableId, amount: old.amount, old, isHeir: index === 0 }));
  });
  const period = pick(rest, ['timeBegin', 'timeEnd']);
  const items = listItems(catalogue, booking, basket, period).map((listed, index) => {
    const { old, isHeir } = defined(basket[index]);
    return withTermsOf(catalogue, old, listed, isHeir);
  });
  const share = rest.later ? measure(rest) / measure(hit) : rest.share;
  const cents = scalePrice(catalogue, booking, hit, priceCentsOf({ items }), share);
  return withManualPrice({ ...booking, ...period, items }, cents);
}

/**
 * The later of both ends, as a new booking. It costs what its hours added to the whole, so that a flat price or a fee for
 * each booking is owed only once. Stock, the deposit and the readings stay with the earlier end.
 */
export function splitOffLaterEnd(
  catalogue: Catalogue,
  booking: BookingRecord,
  hit: Hit,
  rest: Rest,
): BookingRecord | null {
  const { later } = rest;
  if (!later) return null;
  const timed = booking.items.filter(({ isStock }) => !isStock);
  const items = listItems(catalogue, booking, timed, later).map((listed, index) =>
    withTermsOf(catalogue, defined(timed[index]), listed, false),
  );
  const untilThen = { timeBegin: hit.timeBegin, timeEnd: later.timeBegin };
  const added = priceByList(catalogue, booking, hit) - priceByList(catalogue, booking, untilThen);
  const listed = clamp(added, 0, priceCentsOf({ items }));
  const left = priceCentsOf(booking) - priceCentsOf(reduceToRest(catalogue, booking, hit, rest));
  const cents = Math.min(left, scalePrice(catalogue, booking, hit, listed, measure(later) / measure(hit)));
  const splitOff: BookingRecord = {
    ...booking,
    ...later,
    items,
    timeCreated: Date.now(),
    attachments: booking.attachments.filter((attachment) => !isDocument(attachment)),
    paymentMethod: null,
    workflowStateId: null,
    workflowSince: null,
  };
  return withManualPrice(splitOff, cents);
}
