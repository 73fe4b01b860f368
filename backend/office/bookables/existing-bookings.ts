/** What the bookings, events and closures that exist forbid doing to their bookables. The caller holds the locks. */

import { uniq } from 'es-toolkit';
import { conflictsOf, describeConflicts } from '#backend/booking/records/conflicts.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf, getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { blocksIn } from '#backend/offers/occupancy/blocks.ts';
import { fromNow, occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import { occupancyTable, type OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import { ALWAYS, capacityOf, takenTimes, type Usage } from '#common/domain/capacity.ts';
import { gaps, overlaps, type Interval } from '#common/domain/intervals.ts';
import { fieldProblem, Problem, type Conflict, type ProblemCode } from '#common/errors.ts';

const MOST_TIMES_NAMED = 20;

async function overbooked(context: TenantContext, rows: Query<OccupancyRow>, field: string): Promise<Problem> {
  const conflicts = await conflictsOf(context, rows);
  const detail = `Nach dieser Änderung wäre mehr gebucht als verfügbar ist. Betroffen: ${describeConflicts(conflicts)}.`;
  return new Problem('bookable.overbooked', { detail, conflicts, errors: { [field]: detail } });
}

/** Stock stays occupied for good, so it is the booking's own time that tells whether it is over. */
export async function assertNoFutureBookings(
  context: TenantContext,
  title: string,
  bookableIds: readonly string[],
  code: ProblemCode,
): Promise<void> {
  const { db } = context;
  const isOver = db
    .from(bookingsTable)
    .whereRaw('bookings.pk = occupancy.bookingPk')
    .where('bookings.timeEnd', '<=', Date.now());
  const future = occupancyIn(db, bookableIds, fromNow())
    .whereNull('closurePk')
    .whereNull('waitingPk')
    .whereNotExists(isOver);
  const conflicts = await conflictsOf(context, future);
  if (conflicts.length === 0) return;
  const detail = `„${title}“ kann nicht gelöscht werden, solange es dafür künftige Buchungen gibt: ${describeConflicts(conflicts)}.`;
  throw new Problem(code, { detail, conflicts });
}

const findClosures = (context: TenantContext, { hierarchy }: Catalogue, id: string): Promise<Conflict[]> =>
  conflictsOf(context, occupancyIn(context.db, [id, ...hierarchy.wholesOf(id)], fromNow()).whereNotNull('closurePk'));

/** A closure reaches the parts through their whole, and would open them if that went. */
export async function assertClosesNoParts(
  context: TenantContext,
  catalogue: Catalogue,
  whole: BookableRecord,
): Promise<void> {
  if (whole.relatedBookableIds.length === 0) return;
  const conflicts = await findClosures(context, catalogue, whole.id);
  if (conflicts.length === 0) return;
  const detail = `„${whole.title}“ kann nicht gelöscht werden, solange es mit seinen Teilen gesperrt ist: ${describeConflicts(conflicts)}.`;
  throw new Problem('bookable.inUse', { detail, conflicts });
}

/** Stock has no time that a closure could take, so a closed offer would open by losing its time mode. */
export async function assertNotClosed(
  context: TenantContext,
  catalogue: Catalogue,
  { id, title }: BookableRecord,
): Promise<void> {
  const conflicts = await findClosures(context, catalogue, id);
  if (conflicts.length === 0) return;
  const detail = `„${title}“ ist gesperrt und wäre ohne Buchungsart wieder buchbar: ${describeConflicts(conflicts)}. Heben Sie zuerst die Sperrung auf.`;
  throw new Problem('bookable.inUse', { detail, conflicts, errors: { isScheduleRelated: detail } });
}

/** An event finds its buyers by its tickets, so a ticket would take them along to another. */
export async function assertNoBuyers({ db }: TenantContext, { id, event }: BookableRecord): Promise<void> {
  if (!event || !(await occupancyIn(db, [id], ALWAYS).whereNotNull('bookingPk').first('pk'))) return;
  const detail = `Dieses Ticket wurde schon für „${event.name}“ gebucht und bleibt bei dieser Veranstaltung. Legen Sie für eine andere ein Duplikat an.`;
  throw fieldProblem('eventId', detail, 'bookable.inUse');
}

/** Refuses new parts that put an event into the same space as another, or as a closure. */
export async function assertEventsStayApart(
  context: TenantContext,
  before: Catalogue,
  after: Catalogue,
  wholeId: string,
): Promise<void> {
  const { db } = context;
  const blocks = await blocksIn(db, capacityOf(getBookable(after, wholeId), after).relevantIds, fromNow());
  const meet = (catalogue: Catalogue, one: Usage, other: Usage): boolean =>
    capacityOf(getBookable(catalogue, one.bookableId), catalogue).blockerIds.includes(other.bookableId);
  const clashing = blocks
    .filter(({ eventPk }) => eventPk)
    .flatMap((event) =>
      blocks
        .filter((other) => overlaps(event, other) && meet(after, event, other) && !meet(before, event, other))
        .flatMap((other) => [event.pk, other.pk]),
    );
  if (clashing.length > 0)
    throw await overbooked(context, db.from(occupancyTable).whereIn('pk', clashing), 'relatedBookableIds');
}

/** When a bookable is past its amount, or shut out by another. */
function overfullTimes(catalogue: Catalogue, id: string, usages: readonly Usage[]): Interval[] {
  const bookable = catalogue.bookables.get(id);
  return bookable ? takenTimes(capacityOf(bookable, catalogue), usages, 0) : [];
}

/** Call it after writing a change to these bookables: refuses it if bookings that fitted `before` no longer do. */
export async function assertBookingsStillFit(
  context: TenantContext,
  before: Catalogue,
  changedIds: readonly string[],
  field: string,
): Promise<void> {
  const { db } = context;
  const after = await catalogueOf(db);
  const { hierarchy } = after;
  const ids = uniq(changedIds.flatMap((id) => [id, ...hierarchy.wholesOf(id), ...hierarchy.partsOf(id)]));
  const relevantIds = uniq(ids.flatMap((id) => capacityOf(getBookable(after, id), after).relevantIds));
  const future = fromNow();
  const usages = await usageOf(occupancyIn(db, relevantIds, future));

  const affected = ids.flatMap((id) => {
    const known = overfullTimes(before, id, usages);
    const added = overfullTimes(after, id, usages).flatMap((time) => gaps(time, known));
    const { relevantIds: involved } = capacityOf(getBookable(after, id), after);
    const hit = usages.filter((usage) => usage.bookableId === id && added.some((time) => overlaps(time, usage)));
    const clashing = added.filter((time) => overlaps(time, future) && hit.some((usage) => overlaps(time, usage)));
    return usages.filter(
      (usage) => involved.includes(usage.bookableId) && clashing.some((time) => overlaps(time, usage)),
    );
  });
  if (affected.length === 0) return;

  const keys = uniq(affected)
    .toSorted((a, b) => a.timeBegin - b.timeBegin)
    .slice(0, MOST_TIMES_NAMED)
    .map(({ bookableId, timeBegin, timeEnd }) => [bookableId, timeBegin, timeEnd]);
  const rows = occupancyIn(db, relevantIds, future).whereIn(['bookableId', 'timeBegin', 'timeEnd'], keys);
  throw await overbooked(context, rows, field);
}
