import { sum, uniq } from 'es-toolkit';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import type { EventFields } from '#common/api/offers/events.ts';
import { ALWAYS, capacityOf, remainingIn, type Usage } from '#common/domain/capacity.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';
import { notFound, type Problem } from '#common/errors.ts';
import type { BookableRecord, Catalogue } from '../bookables/catalogue.ts';
import { eventsTable, fieldsOfEvent, type EventFacts, type EventRow } from '../bookables/event-tables.ts';
import { labelsOf, type Labels } from '../bookables/labels.ts';
import { occupancyIn, usageOf } from '../occupancy/queries.ts';

export const unknownEvent = (): Problem => notFound('Diese Veranstaltung existiert nicht.');

export async function getEvent(db: TenantDb, id: string): Promise<EventRow> {
  const row = await db.from(eventsTable).where({ id }).first();
  if (!row) throw unknownEvent();
  return row;
}

export const ticketsOf = ({ bookables }: Catalogue, eventId: string): BookableRecord[] =>
  [...bookables.values()].filter(({ event }) => event?.id === eventId);

/** Whether a ticket was made from one of the event's price categories, and not added by hand. */
export const isMadeFrom = (event: EventRow, ticketId: string): boolean =>
  fromJson(event.ticketIds).some(([, id]) => id === ticketId);

/** An event's fields, with each price category at what its ticket costs: a clerk may have changed the price there. */
export function readCurrentFields({ bookables }: Catalogue, event: EventRow): EventFields {
  const fields = fieldsOfEvent(event);
  const ticketIds = new Map(fromJson(event.ticketIds));
  const priceCategories = fields.attendees.priceCategories.map((category) => {
    const ticket = bookables.get(ticketIds.get(category.id) ?? '');
    return ticket?.eventId === event.id ? { ...category, price: lowestPriceOf(ticket) } : category;
  });
  return { ...fields, attendees: { ...fields.attendees, priceCategories } };
}

export interface Seats {
  seatsTaken: number;
  seatsLeft: number | null;
}

/** Reads the sales of many events at once, and answers the seats of each. */
export async function seatCounterFor(
  db: TenantDb,
  catalogue: Catalogue,
  events: readonly EventFacts[],
): Promise<(event: EventFacts) => Seats> {
  const ticketIds = events.flatMap(({ id }) => ticketsOf(catalogue, id).map((ticket) => ticket.id));
  // What is held for the waiting list is neither sold nor left.
  const rows = occupancyIn(db, uniq(ticketIds), ALWAYS);
  void rows.select(db.knex.raw('SUM(IF(bookingPk IS NULL, 0, amount)) AS sold'));
  const usages = (await usageOf(rows)) as (Usage & { sold: number })[];
  return ({ id, seats }) => {
    const tickets = ticketsOf(catalogue, id);
    const used = usages.filter(({ bookableId }) => tickets.some((ticket) => ticket.id === bookableId));
    const seatsTaken = sum(used.map(({ sold }) => sold));
    // The tickets' own amounts may run out before the hall is full.
    const ticketsLeft = tickets.map((ticket) => remainingIn(capacityOf(ticket, catalogue), used, ALWAYS));
    const left = Math.min(
      seats === null ? Infinity : seats - sum(used.map(({ amount }) => amount)),
      tickets.length > 0 ? sum(ticketsLeft) : Infinity,
    );
    return { seatsTaken, seatsLeft: Number.isFinite(left) ? Math.max(0, left) : null };
  };
}

export async function eventLabelsInUse(db: TenantDb): Promise<Labels> {
  return labelsOf((await db.from(eventsTable).pluck('labels')).map((labels) => fromJson<Labels>(labels)));
}

/** The quota is per tenant. */
export async function hasRoomForPublicEvent({ db, services }: StaffContext): Promise<boolean> {
  const { maxPublicEvents } = services.settings;
  return maxPublicEvents === null || (await countOf(db.from(eventsTable).where({ isPublic: 1 }))) < maxPublicEvents;
}
