/** Who is told of what. */

import type { TenantDb } from '#backend/db/db.ts';
import type { LiveChange } from '#common/api/live.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { bookingsTable } from '../bookings/tables.ts';
import type { Person } from '../users/person.ts';
import type { FeedEntry } from './feed.ts';

/** Besides bookings: what the desk shows of other records. */
const SHARED_SUBJECTS = new Set(['bookable', 'event', 'closure', 'workflow']);
const SUBJECTS_OF_ALL_BOOKINGS = new Set(['customer', 'series', 'document', 'payment']);

async function ownNumbersAmong(db: TenantDb, { pk }: Person, entries: readonly FeedEntry[]): Promise<string[]> {
  const ids = entries.filter(({ subject }) => subject === 'booking').map(({ subjectId }) => subjectId);
  return ids.length > 0 ? db.from(bookingsTable).whereIn('id', ids).where({ assignedUserPk: pk }).pluck('id') : [];
}

/** The changes among one tenant's entries that a person may know of. */
export async function changesFor(db: TenantDb, person: Person, entries: readonly FeedEntry[]): Promise<LiveChange[]> {
  const reach = reachOf(person.permissions, db.tenantId, 'manageBookings', 'read');
  const own = new Set(reach === 'own' ? await ownNumbersAmong(db, person, entries) : []);

  function mayKnow({ subject, subjectId, action }: FeedEntry): boolean {
    if (subject !== 'booking')
      return SHARED_SUBJECTS.has(subject) || (reach === 'any' && SUBJECTS_OF_ALL_BOOKINGS.has(subject));
    // Whose a deleted booking was is gone with it, so it is told without its number.
    return reach === 'any' || own.has(subjectId) || (reach === 'own' && action === 'booking.deleted');
  }

  return entries.filter(mayKnow).map(({ subject, subjectId, action, actorPk }) => ({
    action,
    id: subject === 'booking' && action !== 'booking.deleted' ? subjectId : '',
    isOwn: actorPk === person.pk,
  }));
}
