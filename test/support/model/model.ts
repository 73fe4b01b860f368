/**
 * What each customer owes, as a clerk would work it out on paper. It imports nothing, so that it shares no mistake with
 * the product. It knows no allocation, invoice or receipt, since none of those may change a balance.
 */

/** Gross prices in cents. A room costs its price by the hour, the others by the piece. */
export const PRICES = { hall: 1190, room: 1240, court: 990, projector: 550, ticket: 290 };

export const COUPON_PERCENT = 10;

const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

export function priceBooking({ fixedCents, room, hours = 0, hasProjector, tickets = 0, hasCoupon }) {
  const listed =
    (room ? PRICES[room.split(' ')[0]] * hours : 0) + (hasProjector ? PRICES.projector : 0) + PRICES.ticket * tickets;
  return fixedCents ?? (listed * (hasCoupon ? 100 - COUPON_PERCENT : 100)) / 100;
}

export class Model {
  /** `{ id, mail, forgivenCents, isErased, isRemoved, mergedInto }` */
  customers = [];
  /** `{ id, customer, state, day, seriesId, depositCents, feeCents }` and what `priceBooking` reads. */
  bookings = [];
  /** What a further date gets: `{ id, room, hasProjector }` */
  series = [];
  /** What staff have added and still stands: `{ id, customer, booking, cents, isDeposit }` */
  charges = [];
  /** `{ id, customer, cents, kind }`. Only the kind `cash` is in the exports; `transfer` and `imported` are not. */
  payments = [];
  /** The lines of all batches for the treasury: `{ reference, customerId, cents }` */
  handed = [];
  /** `{ id, customer }`. Their sum is in the customer's `forgivenCents`. */
  writeOffs = [];
  /** `{ id, booking, payment, newcomer }` */
  imports = [];
  /** Of statements: `{ id, entry, payment }` */
  bankEntries = [];
  /** Debits that the bank has yet to execute: `{ id, customer, cents }` */
  debits = [];
  /** The customers whose write-offs may have shrunk in this step, because a claim of theirs has. */
  lessened = new Set();

  /** A booking by a guest or from a file may bring a new customer along. */
  provideCustomer(id, mail) {
    let customer = this.customers.find((known) => known.id === id);
    if (!customer) this.customers.push((customer = { id, mail, forgivenCents: 0 }));
    return customer;
  }

  listCustomers() {
    return this.customers.filter(({ mergedInto, isErased }) => !mergedInto && !isErased);
  }

  listBookings(...states) {
    return this.bookings.filter(({ state, isErased }) => !isErased && (states.length === 0 || states.includes(state)));
  }

  predictBalance(customer) {
    const isTheirs = (row) => row.customer === customer;
    const released = this.bookings.filter((booking) => isTheirs(booking) && booking.state === 'confirmed');
    const owed = released.reduce((total, booking) => total + priceBooking(booking) + (booking.depositCents ?? 0), 0);
    const fees = sum(
      this.bookings.filter((booking) => isTheirs(booking) && booking.feeCents),
      'feeCents',
    );
    const added = sum(this.charges.filter(isTheirs), 'cents');
    return owed + fees + added - sum(this.payments.filter(isTheirs), 'cents') - customer.forgivenCents;
  }

  predictCash() {
    const cash = this.payments.filter(({ kind }) => kind === 'cash');
    return sum(cash, 'cents');
  }

  addPayment(customer, cents, more = {}) {
    this.payments.push({ customer, cents, kind: 'cash', ...more });
    return this.payments.at(-1);
  }

  changeBooking(booking, fields) {
    this.lessened.add(booking.customer);
    Object.assign(booking, fields);
  }

  /** Its deposits end with it, and the other charges that staff added stay. */
  cancelBooking(booking) {
    this.changeBooking(booking, { state: 'cancelled' });
    this.charges = this.charges.filter((charge) => !(charge.booking === booking && charge.isDeposit));
  }

  /** The charges that staff added stay with the first customer. */
  passBookingOn(booking, customer, movedCents) {
    this.addPayment(booking.customer, -movedCents, { kind: 'transfer' });
    this.addPayment(customer, movedCents, { kind: 'transfer' });
    for (const charge of this.charges)
      if (charge.booking === booking) Object.assign(charge, { booking: null, formerBooking: booking });
    this.changeBooking(booking, { customer });
  }

  removeCharge(charge) {
    this.lessened.add(charge.customer);
    this.charges = this.charges.filter((other) => other !== charge);
  }

  merge(customer, duplicate) {
    for (const row of [...this.bookings, ...this.charges, ...this.payments, ...this.writeOffs, ...this.debits])
      if (row.customer === duplicate) row.customer = customer;
    customer.forgivenCents += duplicate.forgivenCents;
    Object.assign(duplicate, { mergedInto: customer, forgivenCents: 0 });
  }
}
