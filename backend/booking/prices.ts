/** Prices the items of a booking. Every way of booking comes here. */

import { pick, sum } from 'es-toolkit';
import { isFreeFor } from '#backend/offers/bookables/audience.ts';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { titleWithEvent } from '#backend/offers/events/sales.ts';
import { findFeeGroup } from '#backend/offers/fees/queries.ts';
import { findCustomer, type Booker } from '#backend/people/customers/matching.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import { findPersons } from '#backend/people/members/person.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BookableSnapshot } from '#common/api/booking/bookings.ts';
import type { FeeComponent, FeeSchedule } from '#common/api/offers/fees.ts';
import { defined } from '#common/defined.ts';
import { describeCalculation } from '#common/domain/fee-calculation.ts';
import { describeRate, formatFeeQuantity } from '#common/domain/fee-labels.ts';
import { countHallUnits, findRateAt, findSchedule, listOpenRates, roundQuantity } from '#common/domain/fee-rates.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import {
  categoryOf,
  priceItems,
  type Discount,
  type FeeTerms,
  type ItemToPrice,
  type PricedItem,
  type RatedLine,
  type ReadingTerms,
} from '#common/domain/pricing.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { linesOf, type BasketLine } from './basket.ts';
import {
  buildPlainLine,
  keepLinesByHand,
  sumDeposits,
  withLines,
  type FeeLine,
  type ItemFees,
  type ItemRecord,
} from './records/price-lines.ts';
import { isVouchedFor } from './records/proof.ts';
import { priceCentsOf, type BookingRecord } from './records/record.ts';

/** Whom a price is for. What is free is judged on the booker, never on the clerk who types it in. */
export interface Payer {
  booker: Person | null;
  feeGroupId: string | null;
}

export const ANY_PAYER: Payer = { booker: null, feeGroupId: null };

const MAX_PRICE_CENTS = 1_000_000_000;
const SNAPSHOT_DESCRIPTION_LENGTH = 200;
const PRICE_TYPES = { booking: 'per-item', reading: 'per-item', day: 'per-day', time: 'per-hour' } as const;

export function describeItemToPrice(
  { hierarchy, holidays }: Catalogue,
  { bookable, amount }: BasketLine,
  schedule: FeeSchedule | undefined,
  { booker, feeGroupId }: Payer,
): ItemToPrice {
  const fees = schedule && {
    components: schedule.components,
    bookableId: bookable.id,
    feeGroupId,
    hallUnits: countHallUnits(bookable, hierarchy),
    holidays,
    timeOrdered: Date.now(),
  };
  return { prices: bookable, fees, amount, isFree: isFreeFor(bookable, booker) };
}

function measureUse({ component, parts }: RatedLine): NonNullable<FeeLine['use']> {
  const { per, unitMinutes } = defined(component);
  const units = sum(parts.map(({ quantity }) => quantity));
  if (per === 'booking' || units === 0) return { quantity: 1, unit: 'piece' };
  return per === 'day'
    ? { quantity: units, unit: 'day' }
    : { quantity: roundQuantity((units * unitMinutes) / 60), unit: 'hour' };
}

function buildFeeLine(line: RatedLine, feeGroup: ItemFees['feeGroup'], hallUnits: number): FeeLine {
  const component = defined(line.component);
  const findName = (id: string): string | undefined => (id === feeGroup?.id ? feeGroup.name : undefined);
  return {
    ...buildPlainLine(line),
    key: component.id,
    ...pick(component, ['name', 'isDeposit', 'budgetAccount', 'costCentre']),
    use: measureUse(line),
    rates: line.parts.map(({ rateIndex, quantity, cents }) => ({
      description: describeRate(component, defined(component.rates[rateIndex]), findName),
      quantity: formatFeeQuantity(component, quantity, hallUnits),
      calculation: describeCalculation(component, defined(component.rates[rateIndex]), quantity, hallUnits),
      cents,
    })),
  };
}

/** A reading takes the rate of the booking's start. */
function keepReadings(bookable: BookableRecord, fees: FeeTerms, timeBegin: number): ReadingTerms[] {
  const keep = ({ rates, isDeposit: _isDeposit, ...terms }: FeeComponent): ReadingTerms[] => {
    const rate = findRateAt(listOpenRates(rates, fees), timeBegin, fees.holidays);
    const budgetAccount = terms.budgetAccount || bookable.budgetAccount;
    const costCentre = terms.costCentre || bookable.costCentre;
    return rate ? [{ ...terms, budgetAccount, costCentre, rate, hallUnits: fees.hallUnits }] : [];
  };
  return fees.components.filter(({ per }) => per === 'reading').flatMap(keep);
}

type ListPrice = Pick<BookableSnapshot, 'priceType' | 'priceEur' | 'fixedPrice'>;

/** Of a schedule, a snapshot has what one unit of the first line came to. */
function findListPrice({ bookable, amount }: BasketLine, period: Interval | null, { lines }: PricedItem): ListPrice {
  const main = lines.find(({ component }) => !component?.isDeposit);
  if (!main) return { priceType: 'per-item', priceEur: 0, fixedPrice: false };
  if (!main.component)
    return {
      priceType: bookable.priceType,
      ...pick(categoryOf({ prices: bookable, amount }, period), ['priceEur', 'fixedPrice']),
    };
  const cents = sum(main.parts.map((part) => part.cents)) / amount / measureUse(main).quantity;
  return { priceType: PRICE_TYPES[main.component.per], priceEur: toEuros(Math.round(cents)), fixedPrice: false };
}

const takeSnapshot = (bookable: BookableRecord, { priceType, priceEur, fixedPrice }: ListPrice): BookableSnapshot => ({
  id: bookable.id,
  type: bookable.type,
  eventId: bookable.eventId,
  location: bookable.location,
  priceType,
  title: titleWithEvent(bookable),
  priceEur,
  fixedPrice,
  description: bookable.plainDescription.slice(0, SNAPSHOT_DESCRIPTION_LENGTH).toWellFormed(),
  attachments: bookable.shownAttachments,
});

/** Adds the deposit of an offer's own list. It is owed for each piece, but only once for an area. */
function withOwnDeposit(item: ItemRecord, { depositEur, priceType }: BookableRecord): ItemRecord {
  if (depositEur === 0) return item;
  const grossCents = toCents(depositEur) * (priceType === 'per-square-meter' ? 1 : item.amount);
  const deposit: FeeLine = {
    ...buildPlainLine({ taxRate: 0, grossCents, discountCents: 0 }),
    key: 'deposit',
    name: 'Kaution',
    isDeposit: true,
    use: { quantity: 1, unit: 'piece' },
  };
  return withLines(item, [buildPlainLine(item), deposit]);
}

export function assertPriceInRange(booking: Pick<BookingRecord, 'items'>, field: string): void {
  if (priceCentsOf(booking) + sumDeposits(booking) > MAX_PRICE_CENTS)
    throw fieldProblem(field, 'Der Preis einer Buchung darf höchstens 10.000.000 € betragen.');
}

/** Prices each line by the schedule that is in force for it on the first day, or else by its offer's own list. */
export function priceBasket(
  catalogue: Catalogue,
  lines: readonly BasketLine[],
  period: Interval | null,
  payer: Payer,
  discount?: Discount | null,
): ItemRecord[] {
  const timeBegin = period?.timeBegin ?? Date.now();
  const schedules = lines.map(({ bookable }) =>
    findSchedule(catalogue.feeSchedules, bookable.id, localDateOf(timeBegin)),
  );
  const wanted = lines.map((line, index) => describeItemToPrice(catalogue, line, schedules[index], payer));
  const group = findFeeGroup(catalogue, payer.feeGroupId);
  const feeGroup = group ? pick(group, ['id', 'name']) : null;

  const isPrivileged = wanted.some(({ isFree, fees }) => isFree || fees?.feeGroupId);
  const regular = isPrivileged
    ? priceItems(
        lines.map((line, index) => describeItemToPrice(catalogue, line, schedules[index], ANY_PAYER)),
        period,
      )
    : [];

  const items = priceItems(wanted, period, discount).map((priced, index): ItemRecord => {
    const [line, schedule, { fees, isFree }] = [defined(lines[index]), schedules[index], defined(wanted[index])];
    const { bookable, amount } = line;
    // An item with nothing but a deposit still needs a line that staff can give a price.
    const bare = priced.lines.every(({ component }) => component?.isDeposit) ? [buildPlainLine(priced)] : [];
    const item: ItemRecord = {
      bookableId: bookable.id,
      amount,
      isStock: timeModeOf(bookable) === 'stock',
      snapshot: takeSnapshot(bookable, findListPrice(line, period, priced)),
      taxRate: priced.taxRate,
      grossCents: priced.grossCents,
      discountCents: priced.discountCents,
      regularCents: regular[index]?.grossCents ?? priced.grossCents + priced.discountCents,
      fees:
        schedule && fees
          ? {
              scheduleId: schedule.id,
              feeGroup,
              lines: [...bare, ...priced.lines.map((rated) => buildFeeLine(rated, feeGroup, fees.hallUnits))],
              readings: isFree ? [] : keepReadings(bookable, fees, timeBegin),
              cancellationFees: schedule.cancellationFees,
            }
          : null,
    };
    return schedule || isFree ? item : withOwnDeposit(item, bookable);
  });
  assertPriceInRange({ items }, 'bookableItems');
  return items;
}

/** What some items keep of their booking's coupon when they are priced anew: the percentage, or their share of an amount. */
export const findKeptDiscount = (
  coupon: Discount | null,
  items: readonly { discountCents: number }[],
): Discount | null =>
  coupon?.type === 'fixed'
    ? { type: 'fixed', discount: toEuros(sum(items.map(({ discountCents }) => discountCents))) }
    : coupon;

/** Prices some items anew, at the time that they have. All else about them stays, and so do the other items. */
export function repriceItems(
  catalogue: Catalogue,
  booking: BookingRecord,
  payer: Payer,
  isConcerned: (item: ItemRecord) => boolean,
): BookingRecord {
  const old = booking.items.filter((item) => catalogue.bookables.has(item.bookableId) && isConcerned(item));
  if (old.length === 0) return booking;
  const discount = findKeptDiscount(booking.coupon, old);
  const listed = priceBasket(catalogue, linesOf(catalogue, old), intervalOf(booking), payer, discount);
  const repriced = keepLinesByHand({ items: old }, listed);
  const items = booking.items.map((item) => {
    const next = repriced[old.indexOf(item)];
    if (!next) return item;
    const snapshot = { ...item.snapshot, ...pick(next.snapshot, ['priceType', 'priceEur', 'fixedPrice']) };
    return { ...next, isStock: item.isStock, snapshot };
  });
  return { ...booking, items };
}

/** Prices anew what a schedule has priced for another group than the payer's. */
export const repriceForGroup = (catalogue: Catalogue, booking: BookingRecord, payer: Payer): BookingRecord =>
  repriceItems(
    catalogue,
    booking,
    payer,
    ({ fees }) => Boolean(fees?.scheduleId) && (fees?.feeGroup?.id ?? null) !== payer.feeGroupId,
  );

type Billed = Pick<BookingRecord, 'customerPk' | 'feeGroupId' | 'isProved' | 'assignedUserPk' | 'ownerPk'>;

/** A booking's own group wins. That of its customer is not for a guest who has not proved their address. */
const chooseFeeGroupId = (booking: Billed, ofCustomer: string | null = null): string | null =>
  booking.feeGroupId ?? (isVouchedFor(booking) ? ofCustomer : null);

/** The group of one booking. Until it has a customer, that is the one which `booker` is going to join. */
export async function findFeeGroupId(
  db: TenantDb,
  { feeGroups }: Catalogue,
  booking: Billed,
  booker?: Booker,
): Promise<string | null> {
  if (feeGroups.length === 0 || booking.feeGroupId || !isVouchedFor(booking)) return booking.feeGroupId;
  const customer = booking.customerPk
    ? await db.from(customersTable).where({ pk: booking.customerPk }).first('feeGroupId')
    : booker && (await findCustomer(db, booker));
  return customer?.feeGroupId ?? null;
}

/** Reads the bookers and customers of many stored bookings at once, and answers the payer of any of them. */
export async function loadPayers(db: TenantDb, bookings: readonly Billed[]): Promise<(booking: Billed) => Payer> {
  const userPks = new Set(bookings.flatMap(({ assignedUserPk }) => assignedUserPk ?? []));
  const persons = userPks.size > 0 ? await findPersons(db, (users) => users.whereIn('pk', [...userPks])) : [];
  const bookers = new Map<number | null, Person>(persons.map((person) => [person.pk, person]));
  const customers = await db
    .from(customersTable)
    .whereIn('pk', [...new Set(bookings.map(({ customerPk }) => customerPk))])
    .select('pk', 'feeGroupId');
  const groupIds = new Map(customers.map(({ pk, feeGroupId }) => [pk, feeGroupId]));
  return (booking) => ({
    booker: bookers.get(booking.assignedUserPk) ?? null,
    feeGroupId: chooseFeeGroupId(booking, groupIds.get(booking.customerPk)),
  });
}

/** A guest who has just been proved gets the fee group of their customer, unless staff have set the price. */
export async function priceProvedGuests<Change extends { before: BookingRecord | null; after: BookingRecord }>(
  db: TenantDb,
  catalogue: Catalogue,
  changes: readonly Change[],
): Promise<Change[]> {
  const isDue = ({ before, after }: Change): boolean =>
    before?.isUnproved === true && !after.isUnproved && !after.isPriceManual && after.items.some(({ fees }) => fees);
  const due = changes.filter(isDue).map(({ after }) => after);
  if (due.length === 0) return [...changes];
  const findPayer = await loadPayers(db, due);
  return changes.map((change) => {
    if (!isDue(change)) return change;
    return {
      ...change,
      after: repriceForGroup(catalogue, change.after, findPayer({ ...change.after, isProved: true })),
    };
  });
}
