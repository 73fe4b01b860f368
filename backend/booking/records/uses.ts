/** Keeps the narrow table that reports read, so that a year's figures need no booking's row. */

import { isDeepStrictEqual } from 'node:util';
import { group as groupBy } from 'd3-array';
import { sumBy } from 'es-toolkit';
import { listOwnCharges } from '#backend/accounting/ledger/charging.ts';
import type { Ledger } from '#backend/accounting/ledger/ledger.ts';
import type { ChargeLine } from '#backend/accounting/ledger/tables.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { filterInTurns, mapInTurns } from '#backend/platform/turns.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { numberDayAt, splitByDay, type DayPart } from '#common/domain/day-parts.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import type { Cents } from '#common/domain/money.ts';
import type { BookingChange } from './change.ts';
import { chargesFor, listPriceLines } from './charges.ts';
import { listLines } from './price-lines.ts';
import type { BookingRecord, ItemRecord } from './record.ts';
import { usesTable, type UseRow } from './tables.ts';

type Share = Partial<UseRow> & Pick<UseRow, 'bookableId' | 'feeGroupId'>;

const NOTHING = {
  budgetAccount: '',
  fromMinute: 0,
  untilMinute: 0,
  minutes: 0,
  returnedMinutes: 0,
  returnedTimes: 0,
  incomeCents: 0,
  waivedCents: 0,
};

function listDayParts(booking: BookingRecord, { isStock, snapshot }: ItemRecord): DayPart[] {
  const period = intervalOf(booking);
  return period && !isStock && isPlace(snapshot) ? splitByDay(period) : [];
}

const countMinutes = (part: DayPart, { amount }: ItemRecord): number => amount * (part.untilMinute - part.fromMinute);

/** A line that staff added has no regular price, and so takes nothing from what was waived of the others. */
function countWaived(item: ItemRecord): Cents {
  const addedCents = sumBy(listLines(item), (line) => (line.byHand?.listed === null ? line.grossCents : 0));
  const askedCents = item.grossCents - addedCents;
  return Math.max(0, item.discountCents, (item.regularCents ?? 0) - askedCents);
}

/** The first account of an item takes its hours and what was waived. Money counts on the first day. */
function shareOutItem(booking: BookingRecord, item: ItemRecord, lines: readonly ChargeLine[]): Share[] {
  const { bookableId, fees } = item;
  const own = { bookableId, feeGroupId: fees?.scheduleId ? (fees.feeGroup?.id ?? '') : booking.feeGroupId };
  const [main, ...others] = [...groupBy(lines, (line) => line.budgetAccount)].map(([budgetAccount, alike]) => ({
    budgetAccount,
    incomeCents: sumBy(alike, ({ grossCents }) => grossCents),
    ...own,
  }));
  const parts = listDayParts(booking, item);
  if (booking.state !== 'confirmed') {
    const returnedMinutes = sumBy(parts, (part) => countMinutes(part, item));
    return main || returnedMinutes > 0 ? [{ ...own, ...main, ...parts[0], returnedMinutes }, ...others] : [];
  }
  const [first, ...later] = parts.map((part) => ({
    budgetAccount: main?.budgetAccount ?? '',
    minutes: countMinutes(part, item),
    ...own,
    ...part,
  }));
  return [{ waivedCents: countWaived(item), ...own, ...main, ...first }, ...others, ...later];
}

/** `standing` are its charges in the ledger, which have kept the accounts that they were posted with. */
function buildUses(catalogue: Catalogue, booking: BookingRecord, standing: readonly ChargeLine[]): NewRow<UseRow>[] {
  const isReleased = booking.state === 'confirmed';
  const fees = isReleased ? [] : chargesFor(catalogue, booking);
  const withFrozenAccount = (line: ChargeLine): ChargeLine => ({
    ...line,
    budgetAccount: (standing.find(({ lineKey }) => lineKey === line.lineKey) ?? line).budgetAccount,
  });
  const shares = booking.items.flatMap((item, position) => {
    const isFirstOfOffer = booking.items.findIndex(({ bookableId }) => bookableId === item.bookableId) === position;
    const lines = isReleased
      ? listPriceLines(catalogue, { ...booking, items: [item] })
      : fees.filter(({ lineKey }) => isFirstOfOffer && lineKey?.startsWith(`${item.bookableId}:`));
    return shareOutItem(booking, item, lines.map(withFrozenAccount));
  });
  const returned = shares.find(({ returnedMinutes }) => returnedMinutes);
  return shares.map((share, position) => ({
    bookingPk: booking.pk,
    position,
    customerPk: booking.customerPk,
    ...NOTHING,
    day: numberDayAt(booking.timeBegin ?? booking.timeCreated),
    ...share,
    returnedTimes: Number(share === returned),
  }));
}

const describeUse = (booking: BookingRecord): unknown[] => [
  booking.state,
  booking.cancellationCause,
  booking.cancellationFeeCents,
  booking.timeBegin,
  booking.timeEnd,
  booking.customerPk,
  booking.feeGroupId,
  booking.items,
];

/** A released booking counts, and so does one that its booker has given back. A request that was withdrawn never did. */
export async function writeUses(
  db: TenantDb,
  catalogue: Catalogue,
  ledger: Ledger,
  all: readonly BookingChange[],
): Promise<void> {
  const changes = await filterInTurns(
    all,
    ({ before, after }) => !before || !isDeepStrictEqual(describeUse(before), describeUse(after)),
  );
  const storedPks = changes.flatMap(({ before }) => (before && before.state !== 'requested' ? before.pk : []));
  const countedPks = new Set(
    storedPks.length > 0 ? await db.from(usesTable).whereIn('bookingPk', storedPks).distinct().pluck('bookingPk') : [],
  );
  if (countedPks.size > 0)
    await db
      .from(usesTable)
      .whereIn('bookingPk', [...countedPks])
      .delete();
  const isCounted = ({ before, after }: BookingChange): boolean =>
    after.state === 'confirmed' || (after.cancellationCause === 'customer' && (!before || countedPks.has(after.pk)));
  const uses = await mapInTurns(changes.filter(isCounted), ({ after }) => {
    const source = ledger.findBookingSource(after.id);
    return buildUses(catalogue, after, source ? listOwnCharges(source) : []);
  });
  await db.insert(usesTable, uses.flat());
}

/** After a merge has given the customer further bookings. */
export async function moveUses(db: TenantDb, customerPk: number): Promise<void> {
  await db.knex.raw(
    `UPDATE bookings STRAIGHT_JOIN booking_uses ON bookingPk = bookings.pk SET booking_uses.customerPk = bookings.customerPk
     WHERE bookings.customerPk = ? AND bookings.tenantId = ?`,
    [customerPk, db.tenantId],
  );
}
