/** From a weekly time of a round to the dates of its series. */

import { pick, sumBy } from 'es-toolkit';
import { priceBasket } from '#backend/booking/prices.ts';
import { draftBooking, priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { describeShortfall, findShortfalls, type Demand } from '#backend/booking/records/shortfalls.ts';
import { byDate, type Skip } from '#backend/booking/series/conflicts.ts';
import { holidaySkipOf, type Plan } from '#backend/booking/series/plan.ts';
import { getBookable, wholesOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import type { Recurrence } from '#common/api/booking/recurrence.ts';
import type { Slot } from '#common/api/office/season-plan.ts';
import type { PlannedSeries } from '#common/api/office/season-publication.ts';
import type { Wish } from '#common/api/office/seasons.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { defined } from '#common/defined.ts';
import { closedTimesOf } from '#common/domain/booking-limits.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { usualRecurrence } from '#common/domain/recurrence.ts';
import { nameSlot, pickSlot } from '#common/domain/season-week.ts';
import { addDays, instantAt, localDateOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import type { Applicants } from './applicants.ts';
import type { GrantRow, OfferRow } from './tables.ts';

export interface WeeklyDates {
  slot: Slot;
  rule: Recurrence;
  /** Every week of the season that is still ahead. */
  due: Interval[];
  free: Interval[];
  skips: Skip[];
}

function listWeeks({ weekday, startTime, endTime }: Slot, from: LocalDate, until: LocalDate): Interval[] {
  const periods = [];
  for (let day = addDays(from, (weekday - weekdayOf(from) + 7) % 7); day <= until; day = addDays(day, 7))
    periods.push({ timeBegin: instantAt(day, startTime), timeEnd: instantAt(day, endTime) });
  return periods.filter(({ timeBegin }) => timeBegin > Date.now());
}

function listOpenDates(catalogue: Catalogue, season: SeasonRecord, slot: Slot, from: LocalDate): WeeklyDates {
  const [room, wholes] = [getBookable(catalogue, slot.bookableId), wholesOf(catalogue, slot.bookableId)];
  const rule = {
    ...usualRecurrence(from),
    ...pick(season, ['skipsPublicHolidays', 'skipsHolidayPeriods']),
    repeatOnWeekdays: [slot.weekday],
    repeatUntil: season.lastDay,
    isAvailableOnly: true,
  };
  const due = listWeeks(slot, from, season.lastDay);
  const skips = due.map((period): Skip | null => {
    const date = localDateOf(period.timeBegin);
    // The night of a clock change can swallow a time.
    const isOpen =
      period.timeBegin < period.timeEnd && closedTimesOf(room, wholes, period, catalogue.holidays).length === 0;
    const closed: Skip = { date, cause: 'limit', isConflict: false, reason: `„${room.title}“ ist geschlossen.` };
    return holidaySkipOf(catalogue, rule, date) ?? (isOpen ? null : closed);
  });
  return {
    slot,
    rule,
    due,
    free: due.filter((_, index) => !skips[index]),
    skips: skips.filter((skip) => skip !== null),
  };
}

/** A holiday, a closure or a single booking takes out only its date. One query serves all the times. */
async function dropTakenDates(
  db: TenantDb,
  catalogue: Catalogue,
  open: readonly WeeklyDates[],
  { areAlternatives }: Pick<Demand, 'areAlternatives'> = {},
): Promise<WeeklyDates[]> {
  const wanted = open.flatMap(({ slot: { bookableId }, free }) =>
    free.map((period) => [withBuffers(getBookable(catalogue, bookableId), { ...period, bookableId, amount: 1 })]),
  );
  const shortfalls = await findShortfalls(db, catalogue, { wanted, areAlternatives });
  return open.map((dates) => {
    const own = shortfalls.splice(0, dates.free.length);
    const { title } = getBookable(catalogue, dates.slot.bookableId);
    const taken = dates.free.flatMap(({ timeBegin }, index): Skip[] => {
      const [date, shortfall] = [localDateOf(timeBegin), own[index]];
      return shortfall ? [{ date, cause: 'taken', isConflict: true, reason: describeShortfall(title, shortfall) }] : [];
    });
    return { ...dates, free: dates.free.filter((_, index) => !own[index]), skips: byDate([...dates.skips, ...taken]) };
  });
}

/** For times that are booked together. */
export const findWeeklyDates = (
  db: TenantDb,
  catalogue: Catalogue,
  season: SeasonRecord,
  slots: readonly Slot[],
  from = season.firstDay,
): Promise<WeeklyDates[]> =>
  dropTakenDates(
    db,
    catalogue,
    slots.map((slot) => listOpenDates(catalogue, season, slot, from)),
  );

/** An offer holds nothing, so each has the dates that it would get if it were accepted first. */
export const findOfferedDates = (
  db: TenantDb,
  catalogue: Catalogue,
  season: SeasonRecord,
  offers: readonly OfferRow[],
): Promise<WeeklyDates[]> =>
  dropTakenDates(
    db,
    catalogue,
    offers.map((offer) => listOpenDates(catalogue, season, pickSlot(offer), offer.firstDay)),
    { areAlternatives: true },
  );

/** A time of a wish, with its dates priced for the club. It may have none. */
export interface Grant extends Pick<Plan, 'rule' | 'dates' | 'skips'> {
  wish: Wish;
  slot: Slot;
  first: Interval | undefined;
}

export function priceGrant(
  { tenant, viewer, actorRole }: TenantContext,
  catalogue: Catalogue,
  applicants: Applicants,
  wish: Wish,
  { slot, rule, due, free, skips }: WeeklyDates,
): Grant {
  const { customer } = applicants.get(wish.customerId);
  const model = draftBooking(tenant.id, {
    ...pick(customer, billingAddressColumns),
    ...applicants.findBooker(wish),
    customerPk: customer.pk,
    state: 'confirmed',
    isProved: true,
    ownerPk: actorRole === 'staff' ? defined(viewer).pk : null,
  });
  const lines = [{ bookable: getBookable(catalogue, slot.bookableId), amount: 1 }];
  const payer = { booker: null, feeGroupId: customer.feeGroupId };
  const dates = free.map((period) => ({ ...model, ...period, items: priceBasket(catalogue, lines, period, payer) }));
  return { wish, slot, rule, first: due[0], dates, skips };
}

/** For a grant that has dates. */
export const buildPlan = ({ wish, rule, first, dates, skips }: Grant): Plan => ({
  rule,
  team: wish.group,
  first: defined(first),
  dates,
  skips,
  warnings: [],
});

export function buildGrantRow(season: SeasonRecord, { wish, slot }: Grant, last: BookingRecord): NewRow<GrantRow> {
  return {
    ...pickSlot(slot),
    seasonPk: season.pk,
    wishId: wish.id,
    seriesId: defined(last.recurringBookingId),
    lastBookingPk: last.pk,
    lastTimeBegin: last.timeBegin,
    givenUpFrom: null,
  };
}

export const sumPrices = ({ dates }: Grant): Cents => sumBy(dates, priceCentsOf);

export const describeSlot = ({ bookables }: Catalogue, slot: Slot): string =>
  nameSlot(slot, bookables.get(slot.bookableId)?.title ?? 'gelöschter Raum');

export function presentGrant(catalogue: Catalogue, grant: Grant): PlannedSeries {
  const findDay = (date?: BookingRecord): LocalDate | null => (date ? localDateOf(defined(date.timeBegin)) : null);
  return {
    group: grant.wish.group,
    time: describeSlot(catalogue, grant.slot),
    firstDay: findDay(grant.dates[0]),
    lastDay: findDay(grant.dates.at(-1)),
    dateCount: grant.dates.length,
    priceEur: toEuros(sumPrices(grant)),
    skippedDates: grant.skips.map((skip) => pick(skip, ['date', 'reason', 'isConflict'])),
  };
}
