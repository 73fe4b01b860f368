import { pick, sum } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { tenantCanSendMail } from '#backend/people/tenants/sender.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { countGuestOrders } from '#backend/platform/limits/rates.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import type { PaymentProvider } from '#common/domain/payment-methods.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { isVouchedFor } from '../records/proof.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { committed } from '../records/transitions.ts';
import { findCustomersWithTerms, withProofAsked } from './proof.ts';
import { assertInvoiceAddress } from './rules.ts';

interface OtherWay {
  paymentProvider: PaymentProvider;
  clientAddress: string;
  address?: Partial<Pick<Contact, 'street' | 'zipCode' | 'location'>>;
}

/**
 * Gives an order that is held for its online payment another way to pay, under the caller's locks. A guest was spared the
 * mailed link only because they were about to pay, so it is asked for now as a checkout would have.
 */
export async function switchWayToPay(
  context: TenantContext,
  catalogue: Catalogue,
  held: readonly BookingRecord[],
  { paymentProvider, clientAddress, address = {} }: OtherWay,
): Promise<BookingRecord[]> {
  const first = defined(held[0]);
  const customer = await getCustomer(context.db, customerIdOf(first.customerPk));
  const isGuest = !isVouchedFor(first);
  // It counts as an order of whoever switches, who need not be at the address that ordered.
  const [isPastAllowance = false] = await countGuestOrders(context, isGuest ? [clientAddress] : []);
  const couldBlock = first.recurringBookingId !== null || isPastAllowance;
  const hasTerms = (await findCustomersWithTerms(context.db, [customer])).size > 0;
  const hasMail = await tenantCanSendMail(context);
  const changes = held.map((before) => {
    const chosen = { ...committed(before), ...pick(address, ['street', 'zipCode', 'location']), paymentProvider };
    // Choosing anew does not make the hold longer.
    const ordered =
      heldForPayment(chosen).holdUntil === null ? chosen : { ...chosen, ...pick(before, ['state', 'holdUntil']) };
    return { before, after: isGuest ? withProofAsked(ordered, { hasTerms, couldBlock, hasMail }) : ordered };
  });
  assertInvoiceAddress(defined(changes[0]).after, customer, sum(held.map(priceCentsOf)));
  return storeChanges(context, catalogue, changes);
}
