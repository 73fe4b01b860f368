import { createHash } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { pick, uniq } from 'es-toolkit';
import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import type { Admission, DoorList, DoorTicket, Incident } from '#common/api/booking/tickets.ts';
import { CODE_DIGEST_LENGTH } from '#common/domain/tickets.ts';
import { describeEventTime, nameCategory } from '../tickets/presenter.ts';
import { checkInsTable, ticketsTable, type TicketRow } from '../tickets/tables.ts';
import { findExpiry, type Door } from './links.ts';

/** A change carries the time at which it was written, and shows only once its transaction has ended. */
const OVERLAP_MS = 15_000;

type Held = TicketRow & { bookingId: string; name: string; company: string };

const ticketsOf = (db: TenantDb, event: EventRow): Query<TicketRow> =>
  db.from(ticketsTable).where({ eventId: event.id });

async function loadDoorTickets(rows: Query<TicketRow>, event: EventRow): Promise<DoorTicket[]> {
  const tickets = await rows
    .join('bookings', 'bookings.pk', 'bookingPk')
    .select<Held[]>('tickets.*', 'bookings.id as bookingId', 'name', 'company')
    .orderBy('tickets.pk');
  return tickets.map((ticket) => ({
    id: ticket.pk,
    digest: createHash('sha256').update(ticket.code).digest('hex').slice(0, CODE_DIGEST_LENGTH),
    name: uniq([ticket.name, ticket.company]).filter(Boolean).join(', '),
    category: nameCategory(ticket.title, event.name),
    ...pick(ticket, ['bookingId', 'state', 'timeCheckedIn', 'door', 'checkInId']),
  }));
}

export const findDoorTickets = (db: TenantDb, event: EventRow, pks: readonly number[]): Promise<DoorTicket[]> =>
  loadDoorTickets(ticketsOf(db, event).whereIn('tickets.pk', pks), event);

export async function listIncidents(db: TenantDb, event: EventRow): Promise<Incident[]> {
  const pks = uniq(await db.from(checkInsTable).where({ eventId: event.id, isIncident: 1 }).pluck('ticketPk'));
  if (pks.length === 0) return [];
  const checkIns = groupBy(
    await db.from(checkInsTable).whereIn('ticketPk', pks).where({ isUndone: 0 }).orderBy(['time', 'pk']),
    ({ ticketPk }) => ticketPk,
  );
  return (await findDoorTickets(db, event, pks)).map((ticket) => ({
    ticketId: ticket.id,
    ...pick(ticket, ['bookingId', 'name', 'category']),
    checkIns: (checkIns.get(ticket.id) ?? []).map((checkIn) => pick(checkIn, ['time', 'door', 'state'])),
  }));
}

export async function loadDoorList(db: TenantDb, { name, event }: Door, since?: number): Promise<DoorList> {
  const time = Date.now();
  const rows = ticketsOf(db, event);
  if (since !== undefined) rows.where('timeChanged', '>', since - OVERLAP_MS);
  return {
    eventId: event.id,
    eventName: event.name,
    eventTime: describeEventTime(event),
    isCalledOff: event.status === 'calledOff',
    door: name,
    time,
    expiresAt: findExpiry(event),
    tickets: await loadDoorTickets(rows, event),
    incidents: await listIncidents(db, event),
  };
}

type Counts = Pick<Admission, 'tickets' | 'pending' | 'checkedIn' | 'unsentBookings'>;

export async function countTickets(db: TenantDb, event: EventRow): Promise<Counts> {
  const counts = await ticketsOf(db, event).first<Counts>(
    db.knex.raw(`
      COUNT(IF(state = 'valid', 1, NULL)) AS tickets,
      COUNT(IF(state IN ('unreleased', 'unpaid'), 1, NULL)) AS pending,
      COUNT(timeCheckedIn) AS checkedIn,
      COUNT(DISTINCT IF(isUnsent, bookingPk, NULL)) AS unsentBookings`),
  );
  return event.timeEnd > Date.now() ? counts : { ...counts, unsentBookings: 0 };
}
