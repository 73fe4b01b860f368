import { group as groupBy } from 'd3-array';
import { memoize, uniq } from 'es-toolkit';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { fromNow, occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import { UsageIndex } from '#backend/offers/occupancy/usage-index.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { hasBuffers } from '#common/domain/buffers.ts';
import { ALWAYS, capacityOf, inTheWay, remainingIn, type Capacity, type Usage } from '#common/domain/capacity.ts';
import { formatNumber } from '#common/domain/format.ts';
import { hull } from '#common/domain/intervals.ts';
import { Problem } from '#common/errors.ts';
import { conflictsOf, describeConflicts } from './conflicts.ts';

/** What some bookings want, each with all its items, and which stored bookings they replace. */
export interface Demand {
  wanted: readonly (readonly Usage[])[];
  exceptBookingPks?: readonly number[];
  /** The entry of the waiting list whose hold they would take up. */
  exceptWaitingPk?: number;
  /** Any of them may be taken without the others, so none is in another's way. */
  areAlternatives?: boolean;
}

/** The first item of a booking that does not fit. */
export interface Shortfall {
  usage: Usage;
  remaining: number;
  /** Stored usage in the way. With none, the demand is in its own way or simply too large. */
  obstacles: Usage[];
  /** Wanted usage in the way. */
  rivals: Usage[];
  /** It may be only the buffers that meet. */
  isBuffered: boolean;
}

const isStock = ({ timeEnd }: Usage): boolean => timeEnd === ALWAYS.timeEnd;

/**
 * Judges each booking against what is stored and against the earlier ones that fit; null means that it fits.
 * The answer holds only while the bookables are locked.
 */
export async function findShortfalls(
  db: TenantDb,
  catalogue: Catalogue,
  { wanted, exceptBookingPks, exceptWaitingPk, areAlternatives }: Demand,
): Promise<(Shortfall | null)[]> {
  const findCapacity = memoize((id: string) => capacityOf(getBookable(catalogue, id), catalogue));
  const capacityFor = ({ bookableId }: Usage): Capacity => findCapacity(bookableId);

  // Stock spans all time; asked for together with a room, it would pull in that room's whole history.
  const storedFor = new Map<boolean, UsageIndex>();
  for (const [kind, usages] of groupBy(wanted.flat(), isStock)) {
    const bookableIds = uniq(usages.flatMap((usage) => capacityFor(usage).relevantIds));
    const range = kind ? fromNow() : hull(usages);
    const rows = occupancyIn(db, bookableIds, range, exceptBookingPks);
    if (exceptWaitingPk) void rows.whereRaw('NOT waitingPk <=> ?', [exceptWaitingPk]);
    storedFor.set(kind, new UsageIndex(await usageOf(rows)));
  }

  const granted = new UsageIndex();
  return mapInTurns(wanted, (usages) => {
    for (const [index, usage] of usages.entries()) {
      const capacity = capacityFor(usage);
      const stored = storedFor.get(isStock(usage))?.near(usage) ?? [];
      const all = [...stored, ...granted.near(usage), ...usages.slice(0, index)];
      const remaining = remainingIn(capacity, all, usage);
      if (remaining < usage.amount) {
        const inWay = groupBy(inTheWay(capacity, all, usage), (other) => stored.includes(other));
        const [obstacles = [], rivals = []] = [inWay.get(true), inWay.get(false)];
        const isBuffered = [usage, ...obstacles].some(({ bookableId }) =>
          hasBuffers(getBookable(catalogue, bookableId)),
        );
        return { usage, remaining, obstacles, rivals, isBuffered };
      }
    }
    if (!areAlternatives) granted.add(usages);
    return null;
  });
}

export function describeShortfall(title: string, { usage, remaining, obstacles, isBuffered }: Shortfall): string {
  if (remaining > 0)
    return `Von „${title}“ ${remaining === 1 ? 'ist' : 'sind'} nur noch ${formatNumber(remaining)} verfügbar.`;
  if (obstacles.length === 0) return `„${title}“ wird durch diese Buchung selbst schon belegt.`;
  if (isStock(usage)) return `„${title}“ ist ausgebucht.`;
  return `„${title}“ ist in diesem Zeitraum bereits belegt${isBuffered ? ' (einschließlich der Pufferzeiten)' : ''}.`;
}

/** Staff learn which booking is in the way; a visitor learns only that the time is taken. */
export async function problemOfShortfall(
  context: TenantContext,
  catalogue: Catalogue,
  shortfall: Shortfall,
  exceptBookingPks?: readonly number[],
): Promise<Problem> {
  const { usage, obstacles } = shortfall;
  const message = describeShortfall(getBookable(catalogue, usage.bookableId).title, shortfall);
  const errors = { [isStock(usage) || shortfall.remaining > 0 ? 'bookableItems' : 'timeBegin']: message };
  if (context.actorRole === 'visitor') return new Problem('checkout.unavailable', { detail: message, errors });
  if (obstacles.length === 0) return new Problem('booking.conflict', { detail: message, errors, conflicts: [] });

  const rows = occupancyIn(context.db, uniq(obstacles.map(({ bookableId }) => bookableId)), usage, exceptBookingPks);
  const keys = obstacles.map(({ bookableId, timeBegin, timeEnd }) => [bookableId, timeBegin, timeEnd]);
  const conflicts = await conflictsOf(context, rows.whereIn(['bookableId', 'timeBegin', 'timeEnd'], keys));
  return new Problem('booking.conflict', {
    detail: `${message} Im Weg: ${describeConflicts(conflicts)}.`,
    errors,
    conflicts,
  });
}

export async function assertCapacity(context: TenantContext, catalogue: Catalogue, demand: Demand): Promise<void> {
  const shortfall = (await findShortfalls(context.db, catalogue, demand)).find((found) => found !== null);
  if (shortfall) throw await problemOfShortfall(context, catalogue, shortfall, demand.exceptBookingPks);
}
