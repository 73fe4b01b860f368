/** Changing a stored series: its time, its bookables and its end, in one step. */

import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import type { SeriesChange, SeriesOutcome } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { instantAt, type LocalDate } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { linesOf } from '../basket.ts';
import type { BookingChange } from '../records/change.ts';
import { lockBookings } from '../records/lock.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { storeChanges } from '../records/store.ts';
import { rejected } from '../records/transitions.ts';
import { anonymous, assertAccepted, byDate, dayOf, type Skip } from './conflicts.ts';
import { withAddOns } from './items.ts';
import { isAhead, movesThatFit, planMoves, startDayOf } from './moves.ts';
import { assertEnd, holidaySkipOf, planDates, sift, warningsOf } from './plan.ts';
import { presentOutcome } from './presenter.ts';
import { datesLike } from './prices.ts';
import { getSeries, seriesRowOf, type SeriesWithDates } from './queries.ts';
import { lastDateOf, sequelBookableIdsOf, sequelOf } from './sequel.ts';
import { seriesTable, type RuleDays, type SeriesRecord } from './tables.ts';

interface ChangePlan {
  series: SeriesRecord;
  changes: BookingChange[];
  skips: Skip[];
  warnings: string[];
  ruleDays?: RuleDays;
}

/** The dates between the old end and a later one, on the series' terms as they are going to be. */
async function planGrowth(
  context: StaffContext,
  catalogue: Catalogue,
  { series, bookings }: SeriesWithDates,
  repeatUntil: LocalDate,
): Promise<{ added: BookingChange[]; skips: Skip[] }> {
  if (repeatUntil <= series.rule.repeatUntil) return { added: [], skips: [] };
  authorize(context, 'manageBookings', 'create');
  const { dates, skips } = await planDates(context, catalogue, {
    ...(await sequelOf(context, catalogue, { series, bookings }, series.first)),
    rule: { ...series.rule, repeatUntil },
    notBefore: Math.max(Date.now(), instantAt(series.rule.repeatUntil, '24:00')),
  });
  return { added: dates.map((date) => ({ before: null, after: { ...date, recurringBookingId: series.id } })), skips };
}

/** Dates for the weeks in which the old weekday was left out, unless the new one is a holiday too. */
async function planGaps(
  context: StaffContext,
  catalogue: Catalogue,
  { series, bookings }: SeriesWithDates,
  gaps: readonly Interval[],
): Promise<{ added: BookingChange[]; skips: Skip[] }> {
  const skips: Skip[] = [];
  const holidays = gaps.map((gap) => holidaySkipOf(catalogue, series.rule, startDayOf(gap)));
  const periods = sift(gaps, holidays, skips);
  if (periods.length === 0) return { added: [], skips };
  if (!isAllowed(context, 'manageBookings', 'create')) {
    throw new Problem('auth.forbidden', {
      detail: 'Mit dem neuen Wochentag kommen Termine hinzu. Dafür fehlt Ihnen das Recht, Buchungen zu erstellen.',
    });
  }
  const { model, payer } = await sequelOf(context, catalogue, { series, bookings }, series.first);
  const dates = await datesLike(catalogue, model, linesOf(catalogue, model.items), payer, periods);
  return { added: dates.map((date) => ({ before: null, after: { ...date, recurringBookingId: series.id } })), skips };
}

/** The holiday that a date is moved onto, if the rule skips it. */
const findHoliday = (catalogue: Catalogue, { rule }: SeriesRecord, move: BookingChange): Skip | null =>
  startDayOf(defined(move.before)) === dayOf(move) ? null : holidaySkipOf(catalogue, rule, dayOf(move));

const describeHoliday = ({ date, reason }: Skip): string => `Der Termin am ${formatDate(date)} fällt auf „${reason}“.`;

const cancel = (before: BookingRecord, note: string): BookingChange => ({
  before,
  after: rejected(before, 'office', note),
  note,
});

/** A change to one date leaves the series' version alone, so the dates have to be compared one by one. */
function assertSeen(changes: readonly BookingChange[], { seenDates }: SeriesChange): void {
  const isSeen = ({ before }: BookingChange): boolean =>
    seenDates?.some(({ id, version }) => id === before?.id && version === before.version) ?? true;
  if (!changes.every(isSeen)) throw new Problem('entity.stale');
}

/** An end that was left as it was follows a new weekday. */
function chooseEnd(oldEnd: LocalDate, shiftedEnd: LocalDate, askedEnd: LocalDate): LocalDate {
  if (askedEnd === oldEnd) return shiftedEnd;
  return askedEnd < oldEnd === askedEnd < shiftedEnd ? askedEnd : shiftedEnd;
}

async function planChange(
  context: StaffContext,
  catalogue: Catalogue,
  stored: SeriesWithDates,
  input: SeriesChange,
): Promise<ChangePlan> {
  assertCurrent(stored.series, input);
  const oldEnd = stored.series.rule.repeatUntil;
  const { repeatUntil: askedEnd = oldEnd } = input;
  const { series, moves, gaps, ruleDays, warnings } = await planMoves(context, catalogue, stored, input);
  if (askedEnd !== oldEnd) assertEnd(startDayOf(series.first), askedEnd, 'repeatUntil');
  const repeatUntil = chooseEnd(oldEnd, series.rule.repeatUntil, askedEnd);

  const isOneDate = input.scope === 'date';
  const asMoved = (booking: BookingRecord): BookingRecord =>
    (!isOneDate && moves.find(({ before }) => before === booking)?.after) || booking;
  const dropped = stored.bookings.filter(
    (booking) => askedEnd < oldEnd && isAhead(booking) && startDayOf(asMoved(booking)) > askedEnd,
  );
  const cancellations = dropped.map((before) => cancel(before, `Die Serie endet am ${formatDate(askedEnd)}.`));
  const wanted: BookingChange[] = [];
  const holidays: Skip[] = [];
  for (const move of moves.filter(({ before }) => !dropped.includes(defined(before)))) {
    const holiday = findHoliday(catalogue, series, move);
    // Several dates follow the rule, while one date goes where the clerk has put it.
    if (holiday && !isOneDate) {
      holidays.push(holiday);
      cancellations.push(cancel(defined(move.before), describeHoliday(holiday)));
      continue;
    }
    if (holiday) warnings.push(describeHoliday(holiday));
    wanted.push(move);
  }
  for (const { before } of [...cancellations, ...wanted]) authorizeOnBooking(context, 'update', before);
  assertSeen([...cancellations, ...wanted], input);

  const present = { series, bookings: stored.bookings.map(asMoved) };
  const dueGaps = gaps.filter((gap) => startDayOf(gap) <= repeatUntil);
  const filling = await planGaps(context, catalogue, present, dueGaps);
  const conflicts: Skip[] = [];
  const fitting = await movesThatFit(context, catalogue, [...cancellations, ...wanted, ...filling.added], conflicts);
  const growth = await planGrowth(context, catalogue, present, repeatUntil);
  const changes = [...fitting, ...growth.added];

  // A week that had no date and still gets none loses nothing, so it need not be accepted.
  const isGap = ({ date }: Skip): boolean => filling.added.some((change) => dayOf(change) === date);
  const stayed = conflicts.filter((skip) => !isGap(skip));
  const stillTaken = conflicts.filter(isGap).map((skip) => ({ ...skip, isConflict: false }));
  const leftOut = [...holidays, ...filling.skips, ...stillTaken, ...growth.skips];
  const skips = [...stayed, ...leftOut];
  assertAccepted(context, skips, { ...input, isAnyLeft: changes.length > 0, field: 'isAvailableOnly' });
  const booked = changes.filter(({ after }) => occupies(after.state));
  return {
    series: {
      ...series,
      rule: { ...series.rule, repeatUntil },
      team: input.team ?? series.team,
      skippedDates: byDate([
        ...series.skippedDates.filter(({ date }) => date <= repeatUntil),
        ...leftOut.map(anonymous),
      ]),
      version: series.version + 1,
    },
    changes,
    skips,
    ruleDays,
    warnings: [...(await warningsOf(context, catalogue, booked)), ...warnings],
  };
}

/** Locks every date, so that two changes to one series wait for each other. */
async function lockSeries(
  db: TenantDb,
  id: string,
  { bookableItems = [] }: SeriesChange,
): Promise<{ catalogue: Catalogue; stored: SeriesWithDates }> {
  const listFurtherIds = (catalogue: Catalogue, series: SeriesWithDates): string[] => [
    ...sequelBookableIdsOf(series),
    ...withAddOns(catalogue, [], bookableItems).map(({ bookableId }) => bookableId),
  ];
  const seen = await getSeries(db, id);
  const ids = seen.bookings.map((booking) => booking.id);
  const further = listFurtherIds(await catalogueOf(db), seen);
  const { catalogue } = await lockBookings(db, ids, further);
  const stored = await getSeries(db, id);
  const isLocked =
    stored.bookings.every((booking) => ids.includes(booking.id)) &&
    listFurtherIds(catalogue, stored).every((bookableId) => further.includes(bookableId));
  if (!isLocked) throw new RetryTransaction();
  return { catalogue, stored };
}

function authorizeSeries(context: StaffContext, { bookings }: SeriesWithDates): void {
  authorizeOnBooking(context, 'update', lastDateOf(bookings));
}

export async function simulateChange(context: StaffContext, id: string, input: SeriesChange): Promise<SeriesOutcome> {
  const stored = await getSeries(context.db, id);
  authorizeSeries(context, stored);
  const plan = await planChange(context, await catalogueOf(context.db), stored, input);
  return { ...presentOutcome(plan.changes, plan), recurringBookingId: stored.series.id };
}

export const changeSeries = (outer: StaffContext, id: string, input: SeriesChange): Promise<SeriesOutcome> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, stored } = await lockSeries(db, id, input);
    authorizeSeries(context, stored);
    const { series, changes, ruleDays, ...plan } = await planChange(context, catalogue, stored, input);
    const isSame = series.rule.repeatUntil === stored.series.rule.repeatUntil && series.team === stored.series.team;
    if (changes.length === 0 && isSame)
      throw new Problem('request.invalid', { detail: 'Mit diesen Angaben ändert sich kein Termin.' });

    await db
      .from(seriesTable)
      .where({ id: series.id })
      .update({ ...seriesRowOf(series), ...(ruleDays && { ruleDays: toJson(ruleDays) }) });
    const dates = changes.length > 0 ? await storeChanges(context, catalogue, changes) : [];
    const outcome = presentOutcome(
      changes.map((change, index) => ({ ...change, after: defined(dates[index]) })),
      plan,
    );
    return { ...outcome, recurringBookingId: series.id };
  });
