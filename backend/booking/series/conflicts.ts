/** Which dates of a series cannot be had, and why. */

import { uniq } from 'es-toolkit';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { SkippedDate } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { hull, intervalOf, overlaps } from '#common/domain/intervals.ts';
import { CONFIRM_CONFLICTS } from '#common/domain/recurrence.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem, Problem, type Conflict } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { conflictsOf, describeConflicts } from '../records/conflicts.ts';
import { describeShortfall, findShortfalls, problemOfShortfall, type Shortfall } from '../records/shortfalls.ts';
import { onlyShrinks, storedPksOf, usagesIn } from '../records/store.ts';

/** Only staff get `conflicts`, and they are never stored. */
export interface Skip extends SkippedDate {
  conflicts?: Conflict[];
}

const MOST_CONFLICTS = 1000;
const MOST_DATES_IN_A_SENTENCE = 12;

export const dayOf = ({ after }: BookingChange): LocalDate => localDateOf(defined(after.timeBegin));

export const byDate = <T extends SkippedDate>(skips: readonly T[]): T[] =>
  skips.toSorted((a, b) => a.date.localeCompare(b.date));

export const anonymous = ({ conflicts: _conflicts, ...skipped }: Skip): SkippedDate => skipped;

export const withNames = ({ conflicts = [], ...skipped }: Skip): SkippedDate =>
  conflicts.length > 0 ? { ...skipped, reason: `${skipped.reason} Im Weg: ${describeConflicts(conflicts)}.` } : skipped;

/** Leaving dates out cannot mend a series that is in its own way, or that wants more than there is. */
async function refuseHopeless(
  context: TenantContext,
  catalogue: Catalogue,
  changes: readonly BookingChange[],
  shortfall: Shortfall,
): Promise<never> {
  const meeting = changes.filter(({ after }) =>
    usagesIn(catalogue, after).some((usage) => overlaps(usage, shortfall.usage)),
  );
  const isTooLarge = changes.length === 1 || meeting.length < 2;
  if (isTooLarge) throw await problemOfShortfall(context, catalogue, shortfall);
  throw fieldProblem(
    'timeEnd',
    'Die Termine der Serie überschneiden sich: Ein Termin endet erst, nachdem der nächste begonnen hat.',
    context.actorRole === 'visitor' ? 'checkout.unavailable' : 'booking.conflict',
  );
}

/** The bookings behind all obstacles, in one query. */
async function conflictsBehind(
  context: TenantContext,
  shortfalls: readonly Shortfall[],
  exceptBookingPks: readonly number[],
): Promise<Conflict[]> {
  const obstacles = shortfalls.flatMap((shortfall) => shortfall.obstacles);
  if (context.actorRole === 'visitor' || obstacles.length === 0) return [];
  const bookableIds = uniq(obstacles.map(({ bookableId }) => bookableId));
  const keys = obstacles.map(({ bookableId, timeBegin, timeEnd }) => [bookableId, timeBegin, timeEnd]);
  const rows = occupancyIn(context.db, bookableIds, hull(obstacles), exceptBookingPks);
  return conflictsOf(context, rows.whereIn(['bookableId', 'timeBegin', 'timeEnd'], keys), MOST_CONFLICTS);
}

/** For each change, null if it fits. */
export async function findTaken(
  context: TenantContext,
  catalogue: Catalogue,
  changes: readonly BookingChange[],
): Promise<(Skip | null)[]> {
  const judged = changes.filter((change) => !onlyShrinks(catalogue, change));
  const exceptBookingPks = storedPksOf(judged);
  const wanted = changes.map((change) => (judged.includes(change) ? usagesIn(catalogue, change.after) : []));
  const shortfalls = await findShortfalls(context.db, catalogue, { wanted, exceptBookingPks });
  const found = shortfalls.filter((shortfall) => shortfall !== null);
  const hopeless = found.find(({ obstacles }) => obstacles.length === 0);
  if (hopeless) await refuseHopeless(context, catalogue, changes, hopeless);

  const conflicts = await conflictsBehind(context, found, exceptBookingPks);
  return changes.map((change, index) => {
    const shortfall = shortfalls[index];
    if (!shortfall) return null;
    const isObstacle = (conflict: Conflict): boolean =>
      shortfall.obstacles.some(
        (obstacle) =>
          obstacle.bookableId === conflict.bookableId && overlaps(obstacle, intervalOf(conflict) ?? obstacle),
      );
    return {
      date: dayOf(change),
      cause: 'taken',
      isConflict: true,
      reason: describeShortfall(getBookable(catalogue, shortfall.usage.bookableId).title, shortfall),
      conflicts: conflicts.filter(isObstacle),
    };
  });
}

/** Refuses conflicts that were not accepted, and a series of which nothing is left. `field` is the option's. */
export function assertAccepted(
  { actorRole }: TenantContext,
  skips: readonly Skip[],
  { isAvailableOnly, isAnyLeft, field }: { isAvailableOnly: boolean; isAnyLeft: boolean; field: string },
): void {
  const inConflict = byDate(skips.filter(({ isConflict }) => isConflict));
  if (inConflict.length === 0 || (isAvailableOnly && isAnyLeft)) return;

  const days = inConflict.slice(0, MOST_DATES_IN_A_SENTENCE).map(({ date }) => formatDate(date));
  const named = days.join(', ') + (days.length < inConflict.length ? ' und weitere' : '');
  const finding = isAnyLeft
    ? `${formatCount(inConflict.length, 'Termin ist', 'Termine sind')} nicht verfügbar`
    : 'Keiner der Termine ist verfügbar';
  const detail = `${finding}: ${named}. ${withNames(defined(inConflict[0])).reason}`;
  const isVisitor = actorRole === 'visitor';
  throw new Problem(isVisitor ? 'checkout.unavailable' : 'booking.conflict', {
    detail,
    errors: isAnyLeft ? { [field]: CONFIRM_CONFLICTS } : { timeBegin: detail },
    dates: inConflict.map(withNames).map(({ date, reason }) => ({ date, reason })),
    ...(isVisitor ? {} : { conflicts: inConflict.flatMap(({ conflicts = [] }) => conflicts) }),
  });
}
