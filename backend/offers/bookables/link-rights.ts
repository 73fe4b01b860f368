/** A link that changes another record needs the right to change that record. A link that stays as it is needs none. */

import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { BookableFields } from '#common/api/offers/bookables.ts';
import { fieldProblem } from '#common/errors.ts';
import { getBookable, type BookableRecord, type Catalogue } from './catalogue.ts';

/** `effect` completes the sentence that tells the clerk why the link is refused. It names no record, as she may not see it. */
export function authorizeLink(
  context: StaffContext,
  { ownerPk }: { ownerPk: number | null },
  field: string,
  effect: string,
): void {
  if (!isAllowed(context, 'manageBookables', 'update', ownerPk))
    throw fieldProblem(field, `Ihnen fehlt das Recht, ${effect}.`, 'auth.forbidden');
}

/** A part takes its whole's opening hours, closures and bookings. A hidden offer goes on sale by becoming an add-on. */
export function authorizeLinks(
  context: StaffContext,
  catalogue: Catalogue,
  stored: BookableRecord | null,
  { eventId, relatedBookableIds: partIds, checkoutBookableIds: addOns }: BookableFields,
): void {
  // The tickets of one event go with the right to that event.
  const isOther = (linked: BookableRecord): boolean => !eventId || linked.eventId !== eventId;
  const oldPartIds = stored?.relatedBookableIds ?? [];
  for (const id of [...partIds, ...oldPartIds]) {
    const part = getBookable(catalogue, id);
    if (partIds.includes(id) !== oldPartIds.includes(id) && isOther(part))
      authorizeLink(context, part, 'relatedBookableIds', 'das Objekt zu ändern, das als Teil hinzukommt oder entfällt');
  }
  addOns.forEach(({ bookableId }, index) => {
    const addOn = getBookable(catalogue, bookableId);
    if (addOn.isPublic || !isOther(addOn) || stored?.checkoutBookableIds.some((old) => old.bookableId === bookableId))
      return;
    const effect = 'dieses nicht öffentliche Objekt zu ändern und es so als Zusatzbuchung anzubieten';
    authorizeLink(context, addOn, `checkoutBookableIds.${index}.bookableId`, effect);
  });
}
