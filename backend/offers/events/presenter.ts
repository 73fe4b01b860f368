import { pick } from 'es-toolkit';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import type { EventRow } from '../bookables/event-tables.ts';
import { readCurrentFields, seatCounterFor, ticketsOf } from './queries.ts';

export const STANDING = ['status', 'statusReason', 'formerTimeBegin'] as const;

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
