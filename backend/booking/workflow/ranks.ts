/** The order of the cards in a column. */

import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import type { TaskMove } from '#common/api/booking/workflow.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';

type Place = Pick<BookingRow, 'pk' | 'workflowRank'>;

/** Both descending. */
export const CARD_ORDER = ['workflowRank', 'pk'] as const;

const ROOM = 1024;

const sorted = (rows: Query<BookingRow>, order: 'asc' | 'desc'): Query<BookingRow> =>
  rows.orderBy(CARD_ORDER.map((column) => ({ column, order })));

export const topFirst = (rows: Query<BookingRow>): Query<BookingRow> => sorted(rows, 'desc');

const under = (rows: Query<BookingRow>, { workflowRank, pk }: Place): Query<BookingRow> =>
  rows.where('workflowRank', '<=', workflowRank).whereRaw('(workflowRank < ? OR pk < ?)', [workflowRank, pk]);

const downTo = (rows: Query<BookingRow>, { workflowRank, pk }: Place): Query<BookingRow> =>
  rows.where('workflowRank', '>=', workflowRank).whereRaw('(workflowRank > ? OR pk >= ?)', [workflowRank, pk]);

async function cardAbove(others: () => Query<BookingRow>, move: TaskMove): Promise<Place | undefined> {
  if (move.afterTaskId)
    return others()
      .where({ id: move.afterTaskId })
      .first(...CARD_ORDER);
  if (!move.newIndex) return undefined;
  const atIndex = await topFirst(others())
    .offset(move.newIndex - 1)
    .first(...CARD_ORDER);
  return atIndex ?? sorted(others(), 'asc').first(...CARD_ORDER);
}

/** Gives a card its place between two others. Only where no rank is left between them do the cards above move up. */
export async function placeCard(db: TenantDb, card: BookingRecord, move: TaskMove): Promise<void> {
  const { pk, workflowStateId } = card;
  const others = (): Query<BookingRow> => db.from(bookingsTable).where({ workflowStateId }).whereNot({ pk });
  const above = await cardAbove(others, move);
  const below = await topFirst(above ? under(others(), above) : others()).first(...CARD_ORDER);

  let workflowRank = Math.max(card.workflowRank, (below?.workflowRank ?? 0) + 1);
  if (above) {
    let gap = below ? above.workflowRank - below.workflowRank : ROOM;
    const floor = above.workflowRank - gap;
    if (gap < 2) {
      await downTo(others(), above).increment('workflowRank', ROOM);
      gap += ROOM;
    }
    workflowRank = floor + Math.floor(gap / 2);
  }
  await db.from(bookingsTable).where({ pk }).update({ workflowRank });
}
