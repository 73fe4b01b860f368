import { isDeepStrictEqual } from 'node:util';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyRowOf, occupancyTable } from '#backend/offers/occupancy/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { isDuplicateKey, isMissingReference, RetryTransaction } from '#backend/platform/db/errors.ts';
import { defined } from '#common/defined.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { consequences } from '../bookings/consequences.ts';
import { withRentals } from '../lockers/plan.ts';
import { withHoldSettled } from '../online-payments/hold.ts';
import { withWorkflow } from '../workflow/entering.ts';
import { changesUsage, type BookingChange } from './change.ts';
import { newBookingNumber } from './number.ts';
import { withProofRecorded } from './proof.ts';
import { usagesOf, type BookingRecord } from './record.ts';
import { withRevivalChecked } from './revival.ts';
import { bookingRowOf, itemRowsOf } from './rows.ts';
import { assertCapacity } from './shortfalls.ts';
import { bookingItemsTable, bookingsTable } from './tables.ts';

/** With the buffers. A bookable that has been deleted since has nothing left to occupy. */
export const usagesIn = ({ bookables }: Catalogue, booking: BookingRecord): Usage[] =>
  usagesOf(booking).flatMap((usage) => {
    const bookable = bookables.get(usage.bookableId);
    return bookable ? withBuffers(bookable, usage) : [];
  });

export const storedPksOf = (changes: readonly BookingChange[]): number[] =>
  changes.flatMap(({ before }) => before?.pk ?? []);

/**
 * A booking that only gets shorter or loses items keeps a part of what it has. It is not judged anew, since its buffers may rightly
 * reach into a closure, or into those of a neighbour from before they were raised.
 */
export function onlyShrinks(catalogue: Catalogue, { before, after }: BookingChange): boolean {
  const [had, wanted] = [before ? usagesIn(catalogue, before) : [], usagesIn(catalogue, after)];
  const isWithin = (usage: Usage, old: Usage): boolean =>
    usage.bookableId === old.bookableId &&
    usage.amount <= old.amount &&
    usage.timeBegin >= old.timeBegin &&
    usage.timeEnd <= old.timeEnd;
  for (const usage of wanted) {
    const index = had.findIndex((old) => isWithin(usage, old));
    if (index === -1) return false;
    had.splice(index, 1);
  }
  return wanted.length > 0;
}

/** Refuses changes that would go past capacity. A booking is never in its own way. */
export async function assertChangesFit(
  context: TenantContext,
  catalogue: Catalogue,
  changes: readonly BookingChange[],
): Promise<void> {
  const moves = changes.filter((change) => changesUsage(change) && !onlyShrinks(catalogue, change));
  await assertCapacity(context, catalogue, {
    wanted: moves.map(({ after }) => usagesIn(catalogue, after)),
    exceptBookingPks: storedPksOf(moves),
  });
}

/** Answers the keys by number. */
const insertBookings = (db: TenantDb, bookings: readonly BookingRecord[]): Promise<Map<string, number>> =>
  db.insertWithIds(bookingsTable, bookings.map(bookingRowOf)).catch((error: unknown) => {
    // The random number is taken, or the customer has just been merged into another. The next attempt mends both.
    throw isDuplicateKey(error) || isMissingReference(error) ? new RetryTransaction() : error;
  });

async function writeBookings(db: TenantDb, changes: readonly BookingChange[]): Promise<BookingChange[]> {
  const numbered = changes.map((change) => {
    const { before, after } = change;
    return {
      ...change,
      after: { ...after, id: before?.id ?? newBookingNumber(), version: (before?.version ?? 0) + 1 },
    };
  });
  await db.overwrite(
    bookingsTable,
    numbered.flatMap(({ before, after }) => (before ? { ...bookingRowOf(after), pk: before.pk } : [])),
  );
  const newPks = await insertBookings(
    db,
    numbered.filter(({ before }) => !before).map(({ after }) => after),
  );
  return numbered.map((change) => ({
    ...change,
    after: { ...change.after, pk: change.before?.pk ?? defined(newPks.get(change.after.id)) },
  }));
}

async function writeItems(db: TenantDb, changes: readonly BookingChange[]): Promise<void> {
  const changed = changes.filter(
    ({ before, after }) => !before || !isDeepStrictEqual(itemRowsOf(before), itemRowsOf(after)),
  );
  const storedPks = storedPksOf(changed);
  if (storedPks.length > 0) await db.from(bookingItemsTable).whereIn('bookingPk', storedPks).delete();
  await db.insert(
    bookingItemsTable,
    changed.flatMap(({ after }) => itemRowsOf(after)),
  );
}

async function writeOccupancy(db: TenantDb, catalogue: Catalogue, changes: readonly BookingChange[]): Promise<void> {
  const moves = changes.filter(changesUsage);
  const storedPks = storedPksOf(moves);
  if (storedPks.length > 0) await db.from(occupancyTable).whereIn('bookingPk', storedPks).delete();
  await db.insert(
    occupancyTable,
    moves.flatMap(({ after }) => usagesIn(catalogue, after).map((usage) => occupancyRowOf(usage, after.pk))),
  );
}

/**
 * The one way in which bookings are created or changed: check capacity, write, then draw every consequence.
 *
 * The caller is in a transaction and holds the locks; `catalogue` is the one that `lockBookables` or `lockBookings`
 * answered. The number of queries does not grow with the number of changes.
 */
export async function storeChanges(
  context: TenantContext,
  catalogue: Catalogue,
  wanted: readonly BookingChange[],
): Promise<BookingRecord[]> {
  const { db } = context;
  const changes = withWorkflow(context, catalogue.workflow, wanted.map(withHoldSettled))
    // A state of the workflow can release a booking, and mark it as paid.
    .map((change) => withRevivalChecked(catalogue, change))
    .map((change) => withRentals(context.tenant, catalogue, withHoldSettled(change)))
    .map(withProofRecorded);
  await assertChangesFit(context, catalogue, changes);
  const stored = await writeBookings(db, changes);
  await writeItems(db, stored);
  await writeOccupancy(db, catalogue, stored);
  for (const draw of consequences) await draw(context, stored, catalogue);
  return stored.map(({ after }) => after);
}

export const storeChange = async (
  context: TenantContext,
  catalogue: Catalogue,
  change: BookingChange,
): Promise<BookingRecord> => defined((await storeChanges(context, catalogue, [change]))[0]);
