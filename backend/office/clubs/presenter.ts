import { pick } from 'es-toolkit';
import { isBooker } from '#backend/booking/records/booker.ts';
import { describeItems, type BookingRecord } from '#backend/booking/records/record.ts';
import { presentMyBooking } from '#backend/booking/self-service/presenter.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { CustomerAccount } from '#common/api/accounting/ledger.ts';
import type { ClubAccount, ClubTime } from '#common/api/office/clubs.ts';
import type { ClubRole } from '#common/domain/clubs.ts';

export function presentClubTime(
  catalogue: Catalogue,
  booking: BookingRecord,
  viewer: Person,
  role: ClubRole,
): ClubTime {
  const own = presentMyBooking(catalogue, booking);
  const isOwn = isBooker(viewer, booking);
  const isCancellable = own.isCancellable && (isOwn || role === 'admin');
  return {
    ...pick(booking, ['id', 'tenantId', 'recurringBookingId', 'timeBegin', 'timeEnd', 'state']),
    title: describeItems(booking),
    isOwn,
    isCancellable,
    feeIfCancelledEur: isCancellable ? own.feeIfCancelledEur : 0,
    // The price could be worked out from it.
    checksum: isCancellable ? own.checksum : 0,
  };
}

export const presentClubAccount = (account: CustomerAccount): ClubAccount => ({
  ...pick(account, ['balanceEur', 'depositEur', 'openingEur']),
  entries: account.entries.map((entry) => pick(entry, ['time', 'text', 'documentNumber', 'amountEur', 'balanceEur'])),
});
