import type { TenantContext } from '#backend/platform/context.ts';
import { notFound, Problem } from '#common/errors.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { hasLastName } from './rules.ts';

/** A wrong name gets the same answer as an unknown number, so that numbers cannot be tried out alone. */
export const noSuchBooking = (): Problem =>
  notFound('Zu dieser Buchungsnummer und diesem Nachnamen gibt es keine Buchung. Bitte prüfen Sie beides.');

export async function getBookingByName({ db }: TenantContext, id: string, lastName: string): Promise<BookingRecord> {
  const [booking] = await findBookings(db, [id]);
  if (booking && hasLastName(booking, lastName)) return booking;
  throw noSuchBooking();
}

export function assertStatusIsPublic({ tenant }: TenantContext): void {
  if (!tenant.settings.enablePublicStatusView) {
    throw new Problem('auth.forbidden', { detail: `${tenant.name} bietet keine öffentliche Statusabfrage an.` });
  }
}
