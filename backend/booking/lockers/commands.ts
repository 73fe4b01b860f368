import { mergeSettings } from '#backend/people/tenants/settings.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { asFailure } from '#backend/platform/network/service-call.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { LockerRental } from '#common/api/booking/bookings.ts';
import type { Application } from '#common/api/people/tenants.ts';
import { needsStaff } from '#common/domain/lockers.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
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
