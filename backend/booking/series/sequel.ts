/** More dates for a series: later ones of its own, or a new series that carries it on. */

import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import { authorize, mayRelease } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import type { NewRecurrence } from '#common/api/booking/recurrence.ts';
import type { Continuation, SeriesOutcome } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { daysOf, latestEndOf, periodOn } from '#common/domain/recurrence.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { isAutoCommitted, linesOf } from '../basket.ts';
import { findFeeGroupId, priceBasket, type Payer } from '../prices.ts';
import { contactFields, draftBooking, withManualPrice, type BookingRecord } from '../records/record.ts';
import { storePlan } from './create.ts';
import { planSeries, type SeriesRequest } from './plan.ts';
import { presentOutcome } from './presenter.ts';
import { termsOf } from './prices.ts';
import { getReadableSeries, type SeriesWithDates } from './queries.ts';
import { seriesTable, type SeriesRecord } from './tables.ts';

const INHERITED = [
  ...contactFields,
  'customerPk',
  'assignedUserPk',
  'paymentProvider',
  'billing',
  'feeGroupId',
  'isFeeGroupClaimed',
  'color',
  'internalNote',
  'answers',
] as const;

/** The date whose booker and state further ones take: the last one of the customer who holds the most. */
export function lastDateOf<Booking extends Pick<BookingRecord, 'customerPk' | 'state'>>(
  bookings: readonly Booking[],
): Booking {
  const byCustomer = [...groupBy(bookings, ({ customerPk }) => customerPk).values()];
  const own = defined(byCustomer.toSorted((a, b) => b.length - a.length)[0]);
  return own.findLast(({ state }) => occupies(state)) ?? defined(own.at(-1));
}

/** The bookables that further dates may get, to be locked. */
export const sequelBookableIdsOf = ({ series, bookings }: SeriesWithDates): string[] =>
  [...(series.terms?.basket ?? []), ...lastDateOf(bookings).items].map(({ bookableId }) => bookableId);

/**
 * Further dates are unpaid and have no coupon. They are released if the last date is, and the clerk may release.
 * Where the series' own room has been deleted, they get the last date's.
 */
export function draftSequel(
  context: StaffContext,
  catalogue: Catalogue,
  { series: { terms }, last, payer }: { series: SeriesRecord; last: BookingRecord; payer: Payer },
  first: Interval,
): Pick<SeriesRequest, 'model' | 'payer'> {
  const { tenant, viewer } = context;
  if (last.isErased)
    throw new Problem('booking.wrongState', {
      detail: 'Die Daten der buchenden Person wurden gelöscht. Bitte legen Sie eine neue Serie an.',
    });
  if (last.isUnproved)
    throw new Problem('booking.wrongState', {
      detail: 'Die E-Mail-Adresse dieser Serie ist noch nicht bestätigt. Bitte geben Sie die Serie zuerst frei.',
    });
  if (last.holdUntil !== null)
    throw new Problem('booking.wrongState', { detail: 'Die Serie wartet noch auf ihre Online-Zahlung.' });
  const stillHold = terms?.basket.every(({ bookableId }) => catalogue.bookables.has(bookableId));
  const { basket, manualPriceCents } = terms && stillHold ? terms : termsOf(last);
  const lines = linesOf(catalogue, basket);
  const isReleased =
    (last.state === 'confirmed' && mayRelease(context)) || (isAutoCommitted(lines) && !last.isFeeGroupClaimed);
  const listed = draftBooking(tenant.id, {
    ...pick(last, INHERITED),
    ...first,
    items: priceBasket(catalogue, lines, first, payer),
    isPriceManual: manualPriceCents !== null,
    state: isReleased ? 'confirmed' : 'requested',
    ownerPk: viewer.pk,
  });
  return { model: manualPriceCents === null ? listed : withManualPrice(listed, manualPriceCents), payer };
}

export async function sequelOf(
  context: StaffContext,
  catalogue: Catalogue,
  { series, bookings }: SeriesWithDates,
  first: Interval,
): Promise<Pick<SeriesRequest, 'model' | 'payer'>> {
  const { db, viewer } = context;
  const last = lastDateOf(bookings);
  const booker = last.assignedUserPk ? await findPersonByPk(db, last.assignedUserPk) : null;
  const payer = { booker, feeGroupId: await findFeeGroupId(db, catalogue, { ...last, ownerPk: viewer.pk }) };
  return draftSequel(context, catalogue, { series, last, payer }, first);
}

export function continueRule({ rule, first, team }: SeriesRecord, input: Continuation): NewRecurrence {
  // A fifth weekday means the last, which the new first date alone may no longer show.
  const monthWeekdayLast = rule.monthWeekdayLast || Number(localDateOf(first.timeBegin).slice(8)) > 28;
  return { ...rule, monthWeekdayLast, team, ...pick(input, ['repeatUntil', 'isAvailableOnly']) };
}

/** The rule goes on in step: a series of every other week keeps its weeks. */
export function nextPeriodOf({ rule, first }: SeriesRecord, { repeatFrom }: Continuation): Interval {
  if (repeatFrom && repeatFrom <= rule.repeatUntil)
    throw fieldProblem('repeatFrom', `Die bisherige Serie läuft noch bis zum ${formatDate(rule.repeatUntil)}.`);
  const from = defined([repeatFrom ?? addDays(rule.repeatUntil, 1), localDateOf(Date.now())].toSorted().at(-1));
  const next = daysOf({ ...rule, repeatUntil: latestEndOf(from) }, localDateOf(first.timeBegin))
    .filter((day) => day >= from)
    .map((day) => periodOn(first, day))
    .find(({ timeBegin }) => timeBegin > Date.now());
  if (!next) throw fieldProblem('repeatFrom', 'Im Jahr nach diesem Tag ergibt die Regel keinen Termin.');
  return next;
}

/** A continuation counts as a change, so that a colleague's dialog does not carry the same series on a second time. */
export async function raiseVersion(db: TenantDb, { id, version }: SeriesRecord): Promise<void> {
  const raised = await db.from(seriesTable).where({ id, version }).increment('version');
  // The series has changed while we waited for its rooms.
  if (raised === 0) throw new RetryTransaction();
}

export const continueSeries = (
  outer: StaffContext,
  id: string,
  input: Continuation,
  isSimulation = false,
): Promise<SeriesOutcome> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'create');
    const stored = await getReadableSeries(context, id);
    const { series } = stored;
    assertCurrent(series, input);
    const catalogue = await (isSimulation ? catalogueOf(db) : lockBookables(db, sequelBookableIdsOf(stored)));
    if (!isSimulation) await raiseVersion(db, series);

    const plan = await planSeries(context, catalogue, {
      ...(await sequelOf(context, catalogue, stored, nextPeriodOf(series, input))),
      rule: continueRule(series, input),
    });
    const dates = isSimulation ? plan.dates : await storePlan(context, catalogue, plan);
    const sequelId = dates[0]?.recurringBookingId;
    if (sequelId) await db.from(seriesTable).where({ id: series.id }).update({ sequelId });
    return presentOutcome(
      dates.map((after) => ({ before: null, after })),
      plan,
    );
  });
