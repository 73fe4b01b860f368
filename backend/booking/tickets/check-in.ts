/** Letting a ticket in, and taking that back. */

import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { findTicketRefusal, normalizeTicketCode, UNKNOWN_TICKET } from '#common/domain/tickets.ts';
import { Problem } from '#common/errors.ts';
import { lockTickets } from './store.ts';
import { checkInsTable, ticketsTable, type TicketRow } from './tables.ts';

export interface Arrival {
  ticket: { code: string } | { pk: number };
  door: string;
  /** A check-in with the same id is answered again, and not refused. */
  id?: string;
}

/** Of several doors the one that locks the ticket first lets it in. */
export const checkIn = (
  outer: TenantDb,
  event: Pick<EventRow, 'id' | 'status'>,
  { ticket: wanted, door, id = randomUUID() }: Arrival,
): Promise<TicketRow> =>
  outer.transaction(async (db) => {
    const key = 'code' in wanted ? { code: normalizeTicketCode(wanted.code) } : wanted;
    const pks = await db.from(ticketsTable).where(key).where({ eventId: event.id }).pluck('pk');
    const [ticket] = await lockTickets(db, pks);
    if (!ticket) throw new Problem('ticket.unknown', { detail: UNKNOWN_TICKET });
    // A request that the door has given up on can arrive after the door has handed the same check-in in.
    if (await db.from(checkInsTable).where({ ticketPk: ticket.pk, id }).first('pk')) return ticket;
    const refusal = findTicketRefusal(ticket, event.status === 'calledOff');
    if (refusal) throw refusal;

    const time = Date.now();
    const facts = { ticketPk: ticket.pk, eventId: event.id, state: ticket.state, isIncident: 0, isUndone: 0 } as const;
    await db.insert(checkInsTable, [{ ...facts, id, door, time }]);
    const admission = { timeCheckedIn: time, door, checkInId: id };
    await db.from(ticketsTable).where({ pk: ticket.pk }).update(admission);
    return { ...ticket, ...admission };
  });

/** Has locked tickets follow their check-ins: the earliest counts, and every further one is an incident. */
export async function recountCheckIns(db: TenantDb, tickets: readonly TicketRow[]): Promise<TicketRow[]> {
  const pks = tickets.map(({ pk }) => pk);
  const checkIns = await db.from(checkInsTable).whereIn('ticketPk', pks).where({ isUndone: 0 }).orderBy(['time', 'pk']);
  const ofTicket = groupBy(checkIns, ({ ticketPk }) => ticketPk);
  const judged = [...ofTicket.values()].flatMap((own) =>
    own.map(({ pk, state }, index) => ({ pk, isIncident: index > 0 || state !== 'valid' ? 1 : 0 }) as const),
  );
  await db.overwriteColumns(checkInsTable, judged, ['isIncident']);
  const counted = tickets.map((ticket) => {
    const [first] = ofTicket.get(ticket.pk) ?? [];
    return { ...ticket, timeCheckedIn: first?.time ?? null, door: first?.door ?? '', checkInId: first?.id ?? null };
  });
  await db.overwriteColumns(ticketsTable, counted, ['timeCheckedIn', 'door', 'checkInId']);
  return counted;
}
