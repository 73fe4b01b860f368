import { pick } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { groupIdsOfUsers } from '#backend/people/groups/assignments.ts';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Booking, BookingItem, OwnBooking } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { flagsOf } from '#common/domain/booking-state.ts';
import { scale, toEuros } from '#common/domain/money.ts';
import { presentFees, presentPriceLines } from './fee-presenter.ts';
import { withOptions, type BookingWithOption } from './held-options.ts';
import { listOpenAnswers, presentAnswers } from './records/answers.ts';
import { mayReadNote } from './records/internal-note.ts';
import { addUpBooking, hasLinesByHand } from './records/price-lines.ts';
import { contactFields, isPaid, type BookingRecord, type ItemRecord } from './records/record.ts';
import { mayOnBooking } from './records/rights.ts';
import { workflowStatusPresenter } from './workflow/status.ts';

const presentItem = ({
  bookableId,
  amount,
  grossCents,
  discountCents,
  taxRate,
  snapshot,
}: ItemRecord): BookingItem => ({
  bookableId,
  amount,
  userGrossPriceEur: toEuros(scale([grossCents], amount)),
  totalEur: toEuros(grossCents),
  discountEur: toEuros(discountCents),
  taxRate,
  bookable: snapshot,
});

/** For the booker: nothing of the customer's record, and nothing that staff noted. */
export function presentOwnBooking(booking: BookingWithOption): OwnBooking {
  const { priceCents, taxCents, taxes } = addUpBooking(booking);
  return {
    // Not a spread at first: Node 20 would give each of these objects a shape of its own, at several times the cost.
    id: booking.id,
    ...pick(booking, ['tenantId', 'timeCreated', 'timeBegin', 'timeEnd', 'state', 'rejectionReason']),
    recurringBookingId: booking.recurringBookingId,
    ...flagsOf(booking.state),
    optionUntil: booking.optionUntil ?? null,
    isPayed: isPaid(booking),
    bookableItems: booking.items.map(presentItem),
    ...presentFees(booking),
    ...presentAnswers(listOpenAnswers(booking.answers)),
    couponCode: booking.coupon?.id ?? null,
    coupon: booking.coupon,
    priceEur: toEuros(priceCents),
    vatIncludedEur: toEuros(taxCents),
    taxes: taxes.map((tax) => ({ rate: tax.rate, netEur: toEuros(tax.netCents), taxEur: toEuros(tax.taxCents) })),
    paidEur: toEuros(booking.paidCents - booking.forgivenCents),
    forgivenEur: toEuros(booking.forgivenCents),
    ...pick(booking, ['holdUntil', 'isUnproved', 'paymentProvider', 'paymentMethod', 'attachments', ...contactFields]),
  };
}

/** For staff. */
export async function presentBookings(context: TenantContext, bookings: readonly BookingRecord[]): Promise<Booking[]> {
  const mails = await mailsOfUsers(
    context.db,
    bookings.flatMap((booking) => [booking.assignedUserPk, booking.ownerPk]),
  );
  const groupIds = await groupIdsOfUsers(
    context.db,
    bookings.map((booking) => booking.assignedUserPk),
  );
  const workflowFieldsOf = await workflowStatusPresenter(context.db, bookings);
  return mapInTurns(await withOptions(context.db, bookings), (booking) =>
    Object.assign(presentOwnBooking(booking), workflowFieldsOf(booking), {
      customerId: customerIdOf(booking.customerPk),
      ...pick(booking, [
        'cancellationCause',
        'billing',
        'feeGroupId',
        'lockerInfo',
        'isPriceManual',
        'color',
        'version',
      ]),
      ...(hasLinesByHand(booking) && { priceLines: presentPriceLines(booking, mayReadNote(context, booking)) }),
      ...(booking.answers.some(({ isInternal }) => isInternal) &&
        mayReadNote(context, booking) &&
        presentAnswers(booking.answers)),
      internalNote: mayReadNote(context, booking) ? booking.internalNote : '',
      assignedUserId: mails.get(booking.assignedUserPk) ?? null,
      assignedUserGroupIds: groupIds.get(booking.assignedUserPk) ?? [],
      ownerUserId: mails.get(booking.ownerPk) ?? null,
      can: {
        update: mayOnBooking(context, 'update', booking),
        delete: mayOnBooking(context, 'delete', booking),
        manageMoney: mayOnBooking(context, 'update', booking, 'manageFinances'),
      },
    }),
  );
}

export const presentBooking = async (context: TenantContext, booking: BookingRecord): Promise<Booking> =>
  defined((await presentBookings(context, [booking]))[0]);
