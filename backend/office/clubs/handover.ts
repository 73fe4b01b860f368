/** Whoever is out of a club must no longer be able to cancel its training, or get the mails and door codes for it. */

import { pick } from 'es-toolkit';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { findUserByMail } from '#backend/people/users/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { bookerNameOf } from '#common/domain/names.ts';

export type LockedDates = Awaited<ReturnType<typeof lockBookings>>;

/** The club's dates to come that are in a person's name. An order that is still being proved or paid stays theirs. */
export async function lockDatesOfMember({ db }: TenantContext, customerPk: number, mail: string): Promise<LockedDates> {
  const user = await findUserByMail(db, mail);
  const ids = await db
    .from(bookingsTable)
    .where({ customerPk, isUnproved: 0, holdUntil: null })
    .whereIn('state', occupyingStates)
    .where('timeBegin', '>', Date.now())
    .where(
      (own) => void own.whereRaw('mail = ? COLLATE utf8mb4_bin', [mail]).orWhere({ assignedUserPk: user?.pk ?? 0 }),
    )
    .pluck('id');
  return lockBookings(db, ids);
}

/** Times, prices and issued documents stay as they are. */
export async function handOverDates(
  context: TenantContext,
  club: CustomerRow,
  { catalogue, bookings }: LockedDates,
  adminMail: string,
): Promise<void> {
  const contact = { ...pick(club, billingAddressColumns), name: '', company: bookerNameOf(club), mail: adminMail };
  const changes = bookings
    .filter(({ customerPk }) => customerPk === club.pk)
    .map((before) => ({
      before,
      after: { ...before, ...contact, assignedUserPk: null, isProved: true },
      note: 'An den Vorstand übergeben',
      isQuiet: true,
    }));
  if (changes.length > 0) await storeChanges(context, catalogue, changes);
}
