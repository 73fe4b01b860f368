import { saveBooking } from '#backend/booking/bookings/save.ts';
import { payRefundOut } from '#backend/booking/box-office/refunds.ts';
import { sellTickets } from '#backend/booking/box-office/sales.ts';
import { takeSaleBack } from '#backend/booking/box-office/slips.ts';
import { closeTill, findOwnTill } from '#backend/booking/box-office/tills.ts';
import { cancelTicket } from '#backend/booking/tickets/commands.ts';
import { findTickets } from '#backend/booking/tickets/store.ts';
import { defined } from '#common/defined.ts';
import type { TillMethod } from '#common/domain/box-office.ts';
import { citizens } from './bookers.ts';
import { offerTitled, type DemoTown } from './town.ts';

/** The concert has had a day of advance sales at the counter, and one reservation waits to be paid there. */
export async function addBoxOffice({ culture: office }: DemoTown): Promise<void> {
  const adult = await offerTitled(office, 'Festkonzert des Stadtorchesters – Erwachsene');
  const reduced = await offerTitled(office, 'Festkonzert des Stadtorchesters – Ermäßigt');
  const eventId = defined(adult.eventId);
  const sell = ({ id }: { id: string }, amount: number, method: TillMethod): ReturnType<typeof sellTickets> =>
    sellTickets(office, eventId, { bookableItems: [{ bookableId: id, amount }], method });

  const { bookingId, bookingPk } = await sell(adult, 3, 'CASH');
  await sell(adult, 3, 'CARD');
  await takeSaleBack(office, (await sell(adult, 1, 'CASH')).id);
  await sell(reduced, 1, 'CASH');
  const { code } = defined((await findTickets(office.db, [bookingPk]))[0]);
  await cancelTicket(office, bookingId, code, { reason: 'Erkrankt' });
  await payRefundOut(office, eventId, { bookingId, method: 'CASH' });
  const till = defined(await findOwnTill(office, eventId));
  await closeTill(office, till.id, { floatEur: 50, countedEur: 95.5, note: '' });

  const bookableItems = [{ bookableId: adult.id, amount: 2 }];
  await saveBooking(office, { ...defined(citizens[4]), bookableItems, paymentProvider: 'onSite' });
}
