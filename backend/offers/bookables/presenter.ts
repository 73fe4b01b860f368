import { pick } from 'es-toolkit';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { Bookable } from '#common/api/offers/bookables.ts';
import type { BookableRecord } from './catalogue.ts';

const FIELDS = Object.keys(Bookable.properties) as (keyof Bookable)[];

/** Staff who only book it for others get it without the people named on it. */
export function presentBookable(context: TenantContext, bookable: BookableRecord): Bookable {
  const whole = pick(bookable, FIELDS);
  const isManaged = isAllowed(context, 'manageBookables', 'read', bookable.ownerPk);
  return isManaged ? whole : { ...whole, permittedUsers: [], freeBookingUsers: [], ownerUserId: null };
}
