/** Releasing and rejecting many bookings. One that cannot be changed is reported and does not hold up the others. */

import { group as groupBy } from 'd3-array';
import { chunk, uniq } from 'es-toolkit';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BulkResult, SeenVersions } from '#common/api/booking/booking-desk.ts';
import { packGroups } from '#common/domain/packing.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { storeChanges } from '../records/store.ts';
import { bookingsTable } from '../records/tables.ts';
import { assertSeenAmong } from '../records/transitions.ts';

/** Checkouts for the same rooms wait while a batch holds their locks. */
const BATCH_SIZE = 100;

interface Selection {
  ids: string[];
  versions?: SeenVersions;
}

type Transition = (booking: BookingRecord) => BookingRecord;

function failureOf(id: string, error: unknown): BulkResult['failed'][number] {
  if (!(error instanceof Problem)) throw error;
  return { id, code: error.code, detail: error.document.detail };
}

const changeTogether = (
  outer: TenantContext,
  { ids, versions }: Selection,
  transition: Transition,
  note?: string,
): Promise<BulkResult> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, ids);
    const failed: BulkResult['failed'] = [];
    const changes = ids.flatMap((id) => {
      try {
        const before = mustExist(bookings.find((booking) => booking.id === id));
        authorizeOnBooking(context, 'update', before);
        const after = transition(before);
        assertSeenAmong(before, versions);
        return { before, after, note };
      } catch (error) {
        failed.push(failureOf(id, error));
        return [];
      }
    });
    const stored = changes.length > 0 ? await storeChanges(context, catalogue, changes) : [];
    return { succeeded: stored.map(({ id }) => id), failed };
  });

/** The dates of a series stay in one batch, so that their booker gets one mail. */
async function packBatches(db: TenantDb, ids: readonly string[]): Promise<string[][]> {
  const rows = await db.from(bookingsTable).whereIn('id', ids).select('id', 'recurringBookingId');
  const seriesIds = new Map(rows.map(({ id, recurringBookingId }) => [id, recurringBookingId]));
  return packGroups(
    [...groupBy(ids, (id) => seriesIds.get(id) ?? id).values()],
    (group) => group.length,
    BATCH_SIZE,
  ).map((groups) => groups.flat());
}

export async function changeBookings(
  context: TenantContext,
  { ids, versions }: Selection,
  transition: Transition,
  note?: string,
): Promise<BulkResult> {
  const results: BulkResult[] = [];

  /** A batch that is refused as a whole, as for a time that is taken, is halved until the refusal has its booking. */
  async function attempt(batch: string[]): Promise<void> {
    try {
      results.push(await changeTogether(context, { ids: batch, versions }, transition, note));
    } catch (error) {
      const isFinal = batch.length === 1 || !(error instanceof Problem) || error.code === 'server.busy';
      if (isFinal) results.push({ succeeded: [], failed: batch.map((id) => failureOf(id, error)) });
      else for (const half of chunk(batch, Math.ceil(batch.length / 2))) await attempt(half);
    }
  }

  for (const batch of await packBatches(context.db, uniq(ids.map(normalizeBookingNumber)))) await attempt(batch);
  return { succeeded: results.flatMap(({ succeeded }) => succeeded), failed: results.flatMap(({ failed }) => failed) };
}
