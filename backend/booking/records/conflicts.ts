import { pick, uniq } from 'es-toolkit';
import { blockersOf } from '#backend/offers/occupancy/blocks.ts';
import type { OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { blockLabels, type Conflict } from '#common/errors.ts';
import { waitingTable } from '../waiting-tables.ts';
import { mayOnBooking } from './rights.ts';
import { bookingsTable } from './tables.ts';

const MOST_CONFLICTS = 20;
const MOST_IN_A_SENTENCE = 3;

/** Names the first bookings, closures, events and waiting people behind some occupancy, for staff. */
export async function conflictsOf(
  context: TenantContext,
  occupancy: Query<OccupancyRow>,
  most = MOST_CONFLICTS,
): Promise<Conflict[]> {
  const rows = await occupancy.orderBy(['timeBegin', 'pk']).limit(most);
  const bookings = await context.db.from(bookingsTable).whereIn(
    'pk',
    rows.flatMap(({ bookingPk }) => bookingPk ?? []),
  );
  const blockerOf = await blockersOf(context.db, rows);
  const waitingPks = rows.flatMap(({ waitingPk }) => waitingPk ?? []);
  const entries = waitingPks.length > 0 ? await context.db.from(waitingTable).whereIn('pk', waitingPks) : [];
  return rows.map((row): Conflict => {
    if (row.waitingPk) {
      const { name = '', timeBegin = null, timeEnd = null } = entries.find(({ pk }) => pk === row.waitingPk) ?? {};
      const shownName = isAllowed(context, 'manageBookings', 'read') ? name : '';
      return { bookingId: null, bookableId: row.bookableId, block: 'waitingList', name: shownName, timeBegin, timeEnd };
    }
    if (row.bookingPk === null) {
      const block = row.eventPk ? 'event' : 'closure';
      return {
        ...pick(row, ['bookableId', 'timeBegin', 'timeEnd']),
        bookingId: null,
        block,
        name: blockerOf(row).name,
      };
    }
    const booking = bookings.find(({ pk }) => pk === row.bookingPk);
    const { timeBegin, timeEnd } = booking ?? row;
    const name = booking && mayOnBooking(context, 'read', booking) ? bookerNameOf(booking) : '';
    return { bookingId: booking?.id ?? null, bookableId: row.bookableId, name, timeBegin, timeEnd };
  });
}

/** `Buchung 7KQ4-M2XD (TSV Musterstadt, Mo., 01.03.2027, 18:00–20:00 Uhr)`, for the first few. */
export function describeConflicts(conflicts: readonly Conflict[]): string {
  const descriptions = uniq(
    conflicts.map((conflict) => {
      const facts = [conflict.name, formatPeriod(conflict)].filter(Boolean).join(', ');
      const block = blockLabels[conflict.block ?? 'closure'];
      return `${conflict.bookingId ? `Buchung ${conflict.bookingId}` : block}${facts && ` (${facts})`}`;
    }),
  );
  return (
    descriptions.slice(0, MOST_IN_A_SENTENCE).join('; ') +
    (descriptions.length > MOST_IN_A_SENTENCE ? ' und weitere' : '')
  );
}
