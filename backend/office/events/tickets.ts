/** The tickets that are made from an event's price categories. */

import { isDeepStrictEqual } from 'node:util';
import { catalogueOf, type BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import { readCurrentFields, ticketsOf } from '#backend/offers/events/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { BookableInput, BookablePatch } from '#common/api/offers/bookables.ts';
import type { EventFields } from '#common/api/offers/events.ts';
import { plainPrice } from '#common/domain/bookable-defaults.ts';
import { formatEventPlace, listAdmissions } from '#common/domain/events.ts';
import { saveBookable } from '../bookables/commands.ts';

const saveTicket = (context: StaffContext, ticket: BookablePatch): Promise<BookableRecord> =>
  saveBookable(context, ticket, { isForEvent: true });

/** What the event says about each of its tickets, by price category. */
function ticketsDescribedBy(event: EventFields): Map<string, BookableInput> {
  const { information, attendees } = event;
  return new Map(
    listAdmissions(attendees).map(({ id, name, price }) => [
      id,
      {
        type: 'ticket',
        title: `${information.name} – ${name}`,
        imgUrl: information.teaserImage,
        location: formatEventPlace(event).slice(0, 300),
        coordinates: event.eventAddress.coordinates,
        attachments: event.attachments,
        isPublic: event.isPublic,
        isBookable: true,
        priceValueAddedTax: attendees.priceValueAddedTax,
        priceCategories: [plainPrice(price)],
      },
    ]),
  );
}

const changedFields = (before: Partial<BookableInput>, after: BookableInput): Partial<BookableInput> =>
  Object.fromEntries(
    Object.entries(after).filter(([name, value]) => !isDeepStrictEqual(value, before[name as keyof BookableInput])),
  );

interface EventChange {
  eventId: string;
  before: EventFields | null;
  after: EventFields;
  ticketIds: [string, string][];
  addsMissing: boolean;
}

/**
 * Carries a change of the event over to the tickets made from it, and answers their ids by price category.
 *
 * Only what changed is carried over, so that what a clerk has set on a ticket since stays. A ticket whose category
 * is gone is taken off sale but kept, as it may have bookings. Switching registration off or on stops or resumes sales.
 */
export async function syncTickets(context: StaffContext, change: EventChange): Promise<[string, string][]> {
  const { bookables } = await catalogueOf(context.db);
  const old = change.before ? ticketsDescribedBy(change.before) : new Map<string, BookableInput>();
  const wanted = ticketsDescribedBy(change.after);
  const ticketIds = new Map<string, string>();
  const { needsRegistration } = change.after.attendees;
  const sale =
    needsRegistration === change.before?.attendees.needsRegistration ? {} : { isBookable: needsRegistration };

  for (const [categoryId, id] of change.ticketIds) {
    const ticket = bookables.get(id);
    if (ticket?.event?.id !== change.eventId) continue;
    ticketIds.set(categoryId, id);
    const described = wanted.get(categoryId);
    const withdrawal = old.has(categoryId) ? { isPublic: false, isBookable: false } : {};
    const patch: BookablePatch = described
      ? { ...changedFields(old.get(categoryId) ?? {}, described), ...sale }
      : withdrawal;
    const hasOwnTitle = ticket.title !== (old.get(categoryId)?.title ?? ticket.title);
    if (hasOwnTitle) delete patch.title;
    if (patch.priceCategories) patch.priceIsGross = true;
    if (Object.keys(patch).length > 0) await saveTicket(context, { id, ...patch });
  }

  for (const [categoryId, described] of change.addsMissing ? wanted : []) {
    if (ticketIds.has(categoryId)) continue;
    const usual = { eventId: change.eventId, amount: null, priceIsGross: true, autoCommitBooking: true };
    ticketIds.set(categoryId, (await saveTicket(context, { ...usual, ...described })).id);
  }
  return [...ticketIds];
}

/** Gives a new event the tickets of another as they stand but hidden, except those whose price category is gone. */
export async function copyTickets(
  context: StaffContext,
  original: EventRow,
  eventId: string,
): Promise<Pick<EventChange, 'before' | 'ticketIds'>> {
  authorize(context, 'manageBookables', 'read', original.ownerPk);
  const catalogue = await catalogueOf(context.db);
  const before = { ...readCurrentFields(catalogue, original), isPublic: false };
  const categories = ticketsDescribedBy(before);
  const made = fromJson(original.ticketIds);
  const tickets = ticketsOf(catalogue, original.id).filter((ticket) =>
    made.every(([categoryId, id]) => id !== ticket.id || categories.has(categoryId)),
  );

  const copies = new Map<string, string>();
  for (const ticket of tickets) {
    const unlinked = { ...ticket, id: null, eventId, isPublic: false, relatedBookableIds: [], checkoutBookableIds: [] };
    copies.set(ticket.id, (await saveTicket(context, unlinked)).id);
  }
  // Tickets that point at each other do so among the copies too.
  const copyOf = (id: string): string => copies.get(id) ?? id;
  for (const { id, relatedBookableIds, checkoutBookableIds } of tickets) {
    if (relatedBookableIds.length + checkoutBookableIds.length === 0) continue;
    await saveTicket(context, {
      id: copyOf(id),
      relatedBookableIds: relatedBookableIds.map(copyOf),
      checkoutBookableIds: checkoutBookableIds.map((link) => ({ ...link, bookableId: copyOf(link.bookableId) })),
    });
  }
  const ticketIds = made.filter(([, id]) => copies.has(id));
  return { before, ticketIds: ticketIds.map(([categoryId, id]) => [categoryId, copyOf(id)]) };
}
