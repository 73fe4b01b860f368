/** What the booker of an order that is held for its payment can do besides paying. */

import { choosePaymentProvider } from '#backend/accounting/online-payments/choice.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { isPaused } from '#backend/platform/system/pause.ts';
import type { OtherWayToPay } from '#common/api/booking/online-payments.ts';
import { defined } from '#common/defined.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { Problem } from '#common/errors.ts';
import { paidTogetherWith } from '../online-payments/queries.ts';
import { checkTriesOf } from '../online-payments/settle.ts';
import { lockBookings } from '../records/lock.ts';
import { assertOrderKey } from '../records/order-key.ts';
import { findBookings, mustExist } from '../records/queries.ts';
import { isPaid, type BookingRecord } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { rejected } from '../records/transitions.ts';
import { switchWayToPay } from './other-way.ts';

const GIVEN_UP = 'Die Reservierung wurde vor der Zahlung aufgegeben.';

const isHeldForPayment = ({ holdUntil, isUnproved }: BookingRecord): boolean => holdUntil !== null && !isUnproved;

function explainNoHold(booking: BookingRecord): string {
  if (!occupies(booking.state)) return `Die Buchung ist bereits ${stateLabels[booking.state]}.`;
  return isPaid(booking) ? 'Die Buchung ist bereits bezahlt.' : 'Die Buchung wartet nicht auf eine Online-Zahlung.';
}

/** Has `change` store the held dates of the order under their locks, and answers the booking that was asked about. */
async function changeHeldOrder(
  outer: TenantContext,
  id: string,
  orderKey: string | undefined,
  change: (context: TenantContext, catalogue: Catalogue, held: BookingRecord[]) => Promise<BookingRecord[]>,
): Promise<BookingRecord> {
  const found = mustExist((await findBookings(outer.db, [id]))[0]);
  assertOrderKey(outer, found, orderKey);
  const group = await paidTogetherWith(outer.db, found);
  // The booker may have paid without our hearing of it.
  if (isHeldForPayment(found) && !(await isPaused(outer.db))) await checkTriesOf(outer, group);

  return inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(
      context.db,
      group.map((date) => date.id),
    );
    const asked = mustExist(bookings.find(({ pk }) => pk === found.pk));
    assertOrderKey(context, asked, orderKey);
    if (!isHeldForPayment(asked)) throw new Problem('booking.wrongState', { detail: explainNoHold(asked) });
    const held = bookings.filter((date) => isHeldForPayment(date) && date.mail === asked.mail);
    return defined((await change(context, catalogue, held)).find(({ pk }) => pk === asked.pk));
  });
}

export const chooseOtherWay = (
  outer: TenantContext,
  id: string,
  { orderKey, paymentProvider, ...address }: OtherWayToPay,
  clientAddress: string,
): Promise<BookingRecord> =>
  changeHeldOrder(outer, id, orderKey, (context, catalogue, held) =>
    switchWayToPay(context, catalogue, held, {
      paymentProvider: choosePaymentProvider(context, paymentProvider),
      clientAddress,
      address,
    }),
  );

/** No mail tells of it, since none has told of the order, and no cancellation deadline applies to what was never confirmed. */
export const giveUpHold = (outer: TenantContext, id: string, orderKey: string | undefined): Promise<BookingRecord> =>
  changeHeldOrder(outer, id, orderKey, (context, catalogue, held) =>
    storeChanges(
      context,
      catalogue,
      held.map((before) => ({ before, after: rejected(before, 'customer', GIVEN_UP), note: GIVEN_UP, isQuiet: true })),
    ),
  );
