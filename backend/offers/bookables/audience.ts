/** Who may see and book an offer, and who books it for free. */

import { groupIdsIn } from '#backend/people/members/person.ts';
import type { Person } from '#backend/platform/actors.ts';
import { booksForFree, may } from '#common/domain/permissions.ts';
import type { BookableRecord } from './catalogue.ts';
import type { AudienceRow } from './tables.ts';

function isNamed(bookable: BookableRecord, wanted: AudienceRow['kind'], person: Person | null): boolean {
  if (!person) return false;
  const groupIds = groupIdsIn(person, bookable.tenantId);
  return bookable.audience.some(
    ({ kind, userPk, groupId }) => kind === wanted && (userPk === person.pk || groupIds.some((id) => id === groupId)),
  );
}

export const isPermitted = (bookable: BookableRecord, person: Person | null): boolean =>
  !bookable.isRestricted || isNamed(bookable, 'permitted', person);

export const isListedFor = (bookable: BookableRecord, person: Person | null): boolean =>
  bookable.isPublic && isPermitted(bookable, person);

/** An add-on need not be public itself: it comes with the listed offers that name it, of those in `offers`. */
export function isOfferedTo(
  bookable: BookableRecord,
  person: Person | null,
  offers: Iterable<BookableRecord>,
): boolean {
  if (bookable.isPublic || !isPermitted(bookable, person)) return isListedFor(bookable, person);
  return [...offers].some(
    (offer) =>
      isListedFor(offer, person) && offer.checkoutBookableIds.some(({ bookableId }) => bookableId === bookable.id),
  );
}

export const isFreeFor = (bookable: BookableRecord, booker: Person | null): boolean =>
  isNamed(bookable, 'free', booker) || (booker !== null && booksForFree(booker.permissions, bookable.tenantId));

/** Staff see an offer that is not on the portal if they manage it, or if they read all bookings and so all that is booked. */
export const mayReadHidden = ({ pk, permissions }: Person, { tenantId, ownerPk }: BookableRecord): boolean =>
  may(permissions, tenantId, 'manageBookables', 'read', ownerPk === pk) ||
  may(permissions, tenantId, 'manageBookings', 'read');
