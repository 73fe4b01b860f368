import type { TenantContext } from '#backend/context.ts';
import { asFailure } from '#backend/integrations/service-call.ts';
import type { LockerRental } from '#common/api/bookings.ts';
import type { Application } from '#common/api/tenants.ts';
import { needsStaff } from '#common/domain/lockers.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { mustExist } from '../bookings/queries.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { authorizeOnBooking } from '../bookings/rights.ts';
import type { HistoryAction } from '../history/actions.ts';
import { recordHistory } from '../history/commands.ts';
import { assertNotPaused } from '../system/pause.ts';
import { mergeSettings } from '../tenants/settings.ts';
import { queueRentals } from './job.ts';
import { parevaOf, storeRental, withLockedBooking } from './store.ts';

type Mend = (context: TenantContext, bookingId: string, key: string) => Promise<BookingRecord>;

const mending =
  (action: HistoryAction, mend: (rental: LockerRental) => Partial<LockerRental> | null): Mend =>
  async (outer, bookingId, key) =>
    mustExist(
      await withLockedBooking(outer, bookingId, async (context, booking) => {
        authorizeOnBooking(context, 'update', booking);
        const rental = booking.lockerInfo.find((it) => it.key === key);
        if (!rental) throw notFound('Dieses Schließfach gehört nicht mehr zu der Buchung.');
        if (!needsStaff(rental))
          throw new Problem('booking.wrongState', { detail: 'Bei diesem Schließfach ist nichts zu tun.' });
        const mended = await storeRental(context, booking, key, mend(rental));
        await recordHistory(context, [{ action, subjectId: booking.id }]);
        await queueRentals(context, [mended]);
        return mended;
      }),
    );

export const retryRental = mending('booking.lockerRetried', ({ isEnding, processId }) => {
  if (isEnding && !processId) {
    throw new Problem('booking.wrongState', { detail: 'Diese Miete lässt sich nur in Pareva selbst beenden.' });
  }
  return { state: isEnding ? 'active' : 'waiting', error: '' };
});

export const noteRentalDone = mending('booking.lockerDone', ({ isEnding }) =>
  isEnding ? null : { state: 'manual', error: '' },
);

export async function testLockerConnection(
  { db, services, tenant }: TenantContext,
  applications: Application[],
): Promise<string[]> {
  if (applications[0]?.id !== 'pareva') throw fieldProblem('applications.0.id', 'Das ist kein Schließsystem.');
  await assertNotPaused(db);
  const pareva = parevaOf(services, mergeSettings(services.secrets, tenant.settings, { applications }));
  return pareva.freeSizes().catch((error: unknown) => {
    throw new Problem('connection.failed', { detail: asFailure(error).message });
  });
}
