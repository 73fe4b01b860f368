import { pick } from 'es-toolkit';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { Context } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { PublicEvent, StaffEvent } from '#common/api/offers/events.ts';
import { newEvent } from '#common/domain/events.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';
import { isListedFor } from '../bookables/audience.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { presentOffer, type Shop } from '../catalogue/presenter.ts';
import { readCurrentFields, seatCounterFor, ticketsOf } from './queries.ts';
import type { EventRow } from './tables.ts';

const STANDING = ['status', 'statusReason', 'formerTimeBegin'] as const;

export async function presentEvents(db: TenantDb, rows: readonly EventRow[]): Promise<StaffEvent[]> {
  const catalogue = await catalogueOf(db);
  const seatsOf = await seatCounterFor(db, catalogue, rows);
  const mails = await mailsOfUsers(
    db,
    rows.map(({ ownerPk }) => ownerPk),
  );
  return rows.map((row) => ({
    ...pick(row, ['id', 'tenantId', 'timeBegin', 'timeEnd', 'version', ...STANDING]),
    ...readCurrentFields(catalogue, row),
    ...seatsOf(row),
    ticketIds: ticketsOf(catalogue, row.id).map(({ id }) => id),
    tickets: ticketsOf(catalogue, row.id).map((ticket) => ({
      ...pick(ticket, ['id', 'isPublic', 'isBookable']),
      categoryId: fromJson(row.ticketIds).find(([, id]) => id === ticket.id)?.[0] ?? null,
      priceEur: lowestPriceOf(ticket),
    })),
    hasOwnTickets: fromJson(row.ticketIds).some(([, id]) => catalogue.bookables.has(id)),
    ownerUserId: mails.get(row.ownerPk) ?? null,
  }));
}

/** The events of one tenant, for a visitor. */
export async function presentPublicEvents(
  { db, viewer }: Context,
  tenantId: string,
  shop: Shop,
  rows: readonly EventRow[],
): Promise<PublicEvent[]> {
  const seatsOf = await seatCounterFor(db.forTenant(tenantId), shop.catalogue, rows);
  return rows.map((row) => {
    const fields = readCurrentFields(shop.catalogue, row);
    const { eventOrganizer, speakers, attachments } = fields;
    return {
      ...pick(row, ['id', 'tenantId', 'timeBegin', 'timeEnd', ...STANDING]),
      tenantName: shop.tenantName,
      seatsLeft: seatsOf(row).seatsLeft,
      ...pick(fields, ['format', 'information', 'eventLocation', 'eventAddress', 'attendees', 'schedules', 'images']),
      eventOrganizer: eventOrganizer.addContactPerson
        ? eventOrganizer
        : { ...newEvent().eventOrganizer, name: eventOrganizer.name },
      speakers: speakers.map(({ id, name, image }) => ({ id, name, image })),
      attachments: attachments.filter(({ show }) => show),
      tickets: ticketsOf(shop.catalogue, row.id)
        .filter((ticket) => isListedFor(ticket, viewer))
        .map((ticket) => presentOffer(ticket, shop, viewer)),
    };
  });
}
