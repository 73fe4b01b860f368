/** Who is told of what. */

import { isOwnBooking, ownershipColumns, type Ownership } from '#backend/booking/records/ownership.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { LiveChange } from '#common/api/office/live.ts';
import { reachOf } from '#common/domain/permissions.ts';
import type { FeedEntry } from './feed.ts';

/** Besides bookings: what the desk shows of other records. */
const SHARED_SUBJECTS = new Set(['bookable', 'event', 'closure', 'questions', 'workflow']);
const SUBJECTS_OF_ALL_BOOKINGS = new Set([
  'customer',
  'clubRequest',
  'series',
  'season',
  'document',
  'payment',
  'waitingList',
]);

/** The entries of one tenant. */
export interface TenantNews {
  tenantId: string;
  entries: readonly FeedEntry[];
  /** Whose each booking among them is, by its number. */
  ownerships: ReadonlyMap<string, Ownership>;
}

export async function tenantNewsOf(db: TenantDb, entries: readonly FeedEntry[]): Promise<TenantNews> {
  const ids = entries.filter(({ subject }) => subject === 'booking').map(({ subjectId }) => subjectId);
  const rows =
    ids.length > 0
      ? await db
          .from(bookingsTable)
          .whereIn('id', ids)
          .select('id', ...ownershipColumns)
      : [];
  return { tenantId: db.tenantId, entries, ownerships: new Map(rows.map((row) => [row.id, row])) };
}

/** The changes that a person may know of. */
export function changesFor(person: Person, { tenantId, entries, ownerships }: TenantNews): LiveChange[] {
  const reach = reachOf(person.permissions, tenantId, 'manageBookings', 'read');

  function mayKnow({ subject, subjectId, action }: FeedEntry): boolean {
    if (subject !== 'booking')
      return SHARED_SUBJECTS.has(subject) || (reach === 'any' && SUBJECTS_OF_ALL_BOOKINGS.has(subject));
    // Whose a deleted booking was is gone with it, so it is told without its number.
    const ownership = ownerships.get(subjectId);
    const mayBeOwn = ownership ? isOwnBooking(person.pk, ownership) : action === 'booking.deleted';
    return reach === 'any' || (reach === 'own' && mayBeOwn);
  }

  return entries.filter(mayKnow).map(({ pk, subject, subjectId, action, actorPk }) => ({
    action,
    id: subject === 'booking' && action !== 'booking.deleted' ? subjectId : '',
    isOwn: actorPk === person.pk,
    entry: actorPk === person.pk ? pk : undefined,
  }));
}
