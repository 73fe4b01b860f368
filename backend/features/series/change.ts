/** Changing a stored series: its time, its bookables and its end, in one step. */

import { authorize } from '#backend/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import { RetryTransaction } from '#backend/db/errors.ts';
import { assertCurrent } from '#backend/db/version.ts';
import type { SeriesChange, SeriesOutcome } from '#common/api/series.ts';
import { defined } from '#common/collections.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import { instantAt, type LocalDate } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { catalogueOf, type Catalogue } from '../bookables/catalogue.ts';
import type { BookingChange } from '../bookings/change.ts';
import { lockBookings } from '../bookings/lock.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { authorizeOnBooking } from '../bookings/rights.ts';
import { storeChanges } from '../bookings/store.ts';
import { rejected } from '../bookings/transitions.ts';
import { anonymous, assertAccepted, dayOf, type Skip } from './conflicts.ts';
import { isAhead, movesThatFit, planMoves, startDayOf } from './moves.ts';
import { assertEnd, holidaySkipOf, planDates, warningsOf } from './plan.ts';
import { presentOutcome } from './presenter.ts';
import { getSeries, seriesRowOf, type SeriesWithDates } from './queries.ts';
import { lastDateOf, sequelBookableIdsOf, sequelOf } from './sequel.ts';
import { seriesTable, type SeriesRecord } from './tables.ts';

interface ChangePlan {
  series: SeriesRecord;
  changes: BookingChange[];
  skips: Skip[];
  warnings: string[];
}

const laterOf = (a: LocalDate, b: LocalDate): LocalDate => (a > b ? a : b);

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

/** A date that is moved onto a holiday is kept, although the rule would have skipped it. */
const holidayWarningsOf = (catalogue: Catalogue, { rule }: SeriesRecord, moved: readonly BookingChange[]): string[] =>
  moved
    .filter((change) => startDayOf(defined(change.before)) !== dayOf(change))
    .flatMap((change) => holidaySkipOf(catalogue, rule, dayOf(change)) ?? [])
    .map(({ date, reason }) => `Der Termin am ${formatDate(date)} fällt auf „${reason}“.`);

async function planChange(
  context: StaffContext,
  catalogue: Catalogue,
  stored: SeriesWithDates,
  input: SeriesChange,
): Promise<ChangePlan> {
  assertCurrent(stored.series, input);
  const oldEnd = stored.series.rule.repeatUntil;
  const { repeatUntil: askedEnd = oldEnd } = input;
  const { series, moves } = await planMoves(context, catalogue, stored, input);
  if (askedEnd !== oldEnd) assertEnd(startDayOf(series.first), askedEnd, 'repeatUntil');
  const bookedUntil = series.rule.repeatUntil;
  const repeatUntil = askedEnd > bookedUntil && askedEnd <= oldEnd ? bookedUntil : askedEnd;

  const note = `Die Serie endet am ${formatDate(askedEnd)}.`;
  const asMoved = (booking: BookingRecord): BookingRecord =>
    (input.scope !== 'date' && moves.find(({ before }) => before === booking)?.after) || booking;
  const dropped = stored.bookings.filter(
    (booking) => askedEnd < oldEnd && isAhead(booking) && startDayOf(asMoved(booking)) > askedEnd,
  );
  const cancellations = dropped.map((before) => ({ before, after: rejected(before, 'office', note), note }));
  const wanted = moves.filter(({ before }) => !dropped.includes(defined(before)));
  for (const { before } of [...cancellations, ...wanted]) authorizeOnBooking(context, 'update', before);

  const skips: Skip[] = [];
  const fitting = await movesThatFit(context, catalogue, [...cancellations, ...wanted], skips);
  const moved = fitting.filter(({ after }) => occupies(after.state));
  // A date moved to a later weekday can lie past the end; the end then follows it.
  const endOfMoved = input.scope === 'date' ? '' : moved.map(dayOf).reduce(laterOf, '');
  const bookings = stored.bookings.map(asMoved);
  const present = { ...series, rule: { ...series.rule, repeatUntil: laterOf(bookedUntil, endOfMoved) } };
  const growth = await planGrowth(context, catalogue, { series: present, bookings }, repeatUntil);

  const changes = [...fitting, ...growth.added];
  const allSkips = [...skips, ...growth.skips];
  assertAccepted(context, allSkips, { ...input, isAnyLeft: changes.length > 0, field: 'isAvailableOnly' });
  return {
    series: {
      ...series,
      rule: { ...series.rule, repeatUntil: laterOf(repeatUntil, endOfMoved) },
      skippedDates: [...series.skippedDates.filter(({ date }) => date <= repeatUntil), ...growth.skips.map(anonymous)],
      version: series.version + 1,
    },
    changes,
    skips: allSkips,
    warnings: [
      ...warningsOf(context, catalogue, [...moved, ...growth.added]),
      ...holidayWarningsOf(catalogue, series, moved),
    ],
  };
}

/** Locks every date, so that two changes to one series wait for each other. */
async function lockSeries(
  db: TenantDb,
  id: string,
  { bookableItems = [] }: SeriesChange,
): Promise<{ catalogue: Catalogue; stored: SeriesWithDates }> {
  const seen = await getSeries(db, id);
  const ids = seen.bookings.map((booking) => booking.id);
  const further = [...sequelBookableIdsOf(seen), ...bookableItems.map(({ bookableId }) => bookableId)];
  const { catalogue } = await lockBookings(db, ids, further);
  const stored = await getSeries(db, id);
  const isLocked =
    stored.bookings.every((booking) => ids.includes(booking.id)) &&
    sequelBookableIdsOf(stored).every((bookableId) => further.includes(bookableId));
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
    const { series, changes, ...plan } = await planChange(context, catalogue, stored, input);
    if (changes.length === 0 && series.rule.repeatUntil === stored.series.rule.repeatUntil)
      throw new Problem('request.invalid', { detail: 'Mit diesen Angaben ändert sich kein Termin.' });

    await db.from(seriesTable).where({ id: series.id }).update(seriesRowOf(series));
    const dates = changes.length > 0 ? await storeChanges(context, catalogue, changes) : [];
    const outcome = presentOutcome(
      changes.map((change, index) => ({ ...change, after: defined(dates[index]) })),
      plan,
    );
    return { ...outcome, recurringBookingId: series.id };
  });
