/** The documents of an event that need consent. They bind every ticket of it, however that was made. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Attachment } from '#common/api/offers/bookables.ts';
import { eventsTable } from './event-tables.ts';

type TermsOfTicket = (ticket: { id: string; eventId: string | null }) => Attachment[];

/** A ticket that was made from a price category has none here: it holds copies, which a clerk may have changed. */
export async function readEventTerms(db: TenantDb): Promise<TermsOfTicket> {
  // Few events have terms, and the settings of all would be megabytes.
  const rows = await db
    .from(eventsTable)
    .where('settings', 'like', '%"required":true%')
    .select('id', 'settings', 'ticketIds');
  const madeIds = new Set(rows.flatMap(({ ticketIds }) => fromJson(ticketIds).map(([, id]) => id)));
  const termsByEvent = new Map<string | null, Attachment[]>(
    rows.map(({ id, settings }) => [id, fromJson(settings).attachments.filter(({ required }) => required)]),
  );
  return ({ id, eventId }) => (madeIds.has(id) ? [] : (termsByEvent.get(eventId) ?? []));
}
