import fc from 'fast-check';
import { expect } from 'vitest';
import { day, period } from '../api.ts';
import { postalAddress } from '../billing.ts';
import { basket } from '../factories.ts';
import { anyCents, anyFlag, anyIndex, anyOf, choose, defineCommand, unlessRefused } from './command.ts';
import { priceBooking } from './model.ts';
import { inCents } from './office.ts';

/** Only a booking that is over can be erased, and only one that is to come meets a closure. */
const anyDay = anyOf(0, 1, 7, -140);
const anyRoom = anyOf('hall', 'room');
const anyHours = anyOf(1, 2, 3, 4);
const sometimes = anyOf(false, false, true);

const inRooms = (bookings) => bookings.filter(({ room }) => room);
const listCustomers = (model) => model.listCustomers();
const listLive = (model) => model.listBookings('requested', 'confirmed');

export const describeUse = ({ offers }, { room, hasProjector, day: offset, hours }) => ({
  bookableItems: basket(offers[room], ...(hasProjector ? [offers.projector] : [])),
  ...period('10:00', `${10 + hours}:00`, offset),
});

/** A new room, time or booker has it priced anew, so a price that was set by hand is sent again. */
export async function save(
  office,
  booking,
  fields,
  send = (body) => office.call('PUT /api/{tenantId}/bookings', { body }),
) {
  const priceEur = booking.fixedCents === undefined ? undefined : booking.fixedCents / 100;
  const saved = await send({ id: booking.id, priceEur, ...fields });
  expect(inCents(saved.priceEur), 'the price').toBe(priceBooking(booking));
  return saved;
}

export async function book(office, customer, { isCommitted, paymentProvider, ...use }, more, send) {
  const { name, mail } = await office.call('GET /api/{tenantId}/customers/{id}', customer);
  const booking = { ...use, customer, state: isCommitted ? 'confirmed' : 'requested' };
  const { id, recurringBookingId } = await save(
    office,
    booking,
    {
      ...describeUse(office, use),
      ...postalAddress,
      name,
      mail,
      customerId: customer.id,
      isCommitted,
      paymentProvider,
      ...more,
    },
    send,
  );
  return { ...booking, id, seriesId: recurringBookingId };
}

const anyBooking = {
  room: anyRoom,
  day: anyDay,
  hours: anyHours,
  hasProjector: sometimes,
  isCommitted: anyOf(true, true, false),
  paymentProvider: anyOf('invoice', null, 'onSite'),
};

/** The server says whose it is and whether it is released. A guest's may have to wait for a proof of their address. */
export async function adopt(model, office, { id }, mail, use) {
  const { customerId, state, priceEur } = await office.readBooking({ id });
  model.bookings.push({ ...use, id, state, customer: model.provideCustomer(customerId, mail) });
  expect(inCents(priceEur), 'the price').toBe(priceBooking(use));
  return model.bookings.at(-1);
}

export async function cancel(model, office, booking) {
  await office.call('POST /api/{tenantId}/bookings/{id}/reject', { id: booking.id, body: {} });
  model.cancelBooking(booking);
}

async function release(model, office, booking) {
  await office.call('POST /api/{tenantId}/bookings/{id}/commit', { id: booking.id });
  model.changeBooking(booking, { state: 'confirmed' });
}

export const bookingCommands = [
  defineCommand('book', {
    weight: 2,
    input: { ...anyBooking, isPayed: sometimes },
    among: listCustomers,
    async run(model, office, customer, { isPayed, ...input }) {
      model.bookings.push(await book(office, customer, input, { isPayed }));
      if (isPayed) model.addPayment(customer, priceBooking(input));
    },
  }),
  defineCommand('book with a coupon', {
    input: anyBooking,
    among: listCustomers,
    async run(model, office, customer, input) {
      model.bookings.push(await book(office, customer, { ...input, hasCoupon: true }, { couponCode: 'FEST' }));
    },
  }),
  defineCommand('book a series', {
    input: { ...anyBooking, day: anyOf(0, 1) },
    among: listCustomers,
    async run(model, office, customer, input) {
      const recurringBooking = { repeatUnit: 'week', repeatUntil: day(input.day + 14) };
      const first = await book(office, customer, input, { recurringBooking });
      const query = { recurringBookingId: first.seriesId, sort: 'timeBegin' };
      const dates = await office.call('GET /api/{tenantId}/bookings', { query });
      expect(dates).toHaveLength(3);
      model.series.push({ id: first.seriesId, room: first.room, hasProjector: first.hasProjector });
      model.bookings.push(...dates.map(({ id }, week) => ({ ...first, id, day: input.day + 7 * week })));
    },
  }),
  defineCommand('buy tickets as a guest', {
    input: { tickets: anyOf(1, 3) },
    among: listCustomers,
    async run(model, office, { mail }, { tickets }) {
      const fields = { mail, timeBegin: null, timeEnd: null, paymentProvider: 'invoice', ...postalAddress };
      const order = await office.tenant.checkOut(basket([office.offers.ticket, tickets]), fields);
      await adopt(model, office, order, mail, { tickets });
    },
  }),
  defineCommand('release', { weight: 2, among: (model) => model.listBookings('requested'), run: release }),
  defineCommand('cancel', { among: listLive, run: cancel }),
  defineCommand('revive', { among: (model) => model.listBookings('cancelled'), run: release }),
  defineCommand('edit', {
    weight: 2,
    input: { hours: anyHours, hasProjector: sometimes, fixedCents: fc.oneof(anyOf(undefined, undefined, 0), anyCents) },
    among: (model) => inRooms(listLive(model)),
    async run(model, office, booking, { hours, hasProjector, fixedCents }) {
      model.changeBooking(booking, { hours, hasProjector, fixedCents });
      await save(office, booking, {
        ...describeUse(office, booking),
        priceEur: fixedCents === undefined ? null : fixedCents / 100,
      });
    },
  }),
  defineCommand('move', {
    input: { room: anyRoom, day: anyDay },
    among: (model) => inRooms(listLive(model)),
    async run(model, office, booking, { room, day: offset }) {
      model.changeBooking(booking, { room, day: offset });
      await save(office, booking, describeUse(office, booking));
    },
  }),
  defineCommand('correct the address', {
    input: { number: anyIndex },
    among: listLive,
    async run(model, office, booking, { number }) {
      model.changeBooking(booking, {});
      await save(office, booking, { street: `Lindenweg ${number}` });
    },
  }),
  defineCommand('pass on', {
    weight: 2,
    input: { to: anyIndex, movesPayments: anyFlag },
    among: (model) => (model.listCustomers().length > 1 ? listLive(model) : []),
    async run(model, office, booking, { to, movesPayments }) {
      const others = model.listCustomers().filter((other) => other !== booking.customer);
      const customer = choose(others, to);
      const { paidEur } = await office.readBooking(booking);
      await save(office, booking, { customerId: customer.id, movesPayments });
      model.passBookingOn(booking, customer, movesPayments ? inCents(paidEur) : 0);
    },
  }),
  defineCommand('mark as paid', {
    among: listLive,
    async run(model, office, booking) {
      const { isPayed, paidEur, forgivenEur } = await office.readBooking(booking);
      if (isPayed) return false;
      expect(await save(office, booking, { isPayed: true })).toMatchObject({ isPayed: true });
      model.addPayment(booking.customer, priceBooking(booking) - inCents(paidEur + forgivenEur));
    },
  }),
  defineCommand('close a hall', {
    input: { movesThem: anyFlag },
    among: (model) => inRooms(listLive(model)).filter((booking) => booking.day >= 0),
    async run(model, office, { room, day: offset }, { movesThem }) {
      const hits = listLive(model).filter((booking) => booking.room === room && booking.day === offset);
      const target = room === 'hall' ? 'room' : 'hall';
      const body = {
        bookableIds: [office.offers[room].id],
        ...period('08:00', '22:00', offset),
        choices: hits.map(({ id }) => ({ id, targetId: movesThem ? office.offers[target].id : null })),
      };
      const { fingerprint } = await office.call('POST /api/{tenantId}/closures/preview', { body });
      const { id } = await office.call('POST /api/{tenantId}/closures', {
        body: { ...body, fingerprint, reason: 'Wasserschaden' },
      });
      await office.call('POST /api/{tenantId}/closures/{id}/lift', { id });
      for (const booking of hits) {
        if (movesThem) model.changeBooking(booking, { room: target, fixedCents: priceBooking(booking) });
        else model.cancelBooking(booking);
      }
    },
  }),
  defineCommand('import', {
    input: { cents: anyCents, isPaid: anyFlag },
    among: listCustomers,
    async run(model, office, { mail }, { cents, isPaid }) {
      // A row for a time that is booked already would be taken for that booking.
      const use = { room: 'hall', hours: 2, day: 30 + model.imports.length, fixedCents: cents };
      const row = [
        'hall',
        day(use.day),
        '10:00',
        '12:00',
        'Kim Liste',
        mail,
        (cents / 100).toFixed(2).replace('.', ','),
      ];
      const lines = ['Objekt;Datum;Von;Bis;Name;E-Mail;Preis;Bezahlt', [...row, isPaid ? 'ja' : 'nein'].join(';')];
      const { id } = await office.call('POST /api/{tenantId}/bookings/import', {
        body: { file: new File([lines.join('\n')], 'liste.csv') },
      });
      const [stored] = await office.call('GET /api/{tenantId}/bookings', { query: period('10:00', '12:00', use.day) });
      const known = [...model.customers];
      const booking = await adopt(model, office, stored, mail, use);
      const payment = model.addPayment(booking.customer, isPaid ? cents : 0, { kind: 'imported' });
      // The row brings a customer along where an erasure has taken the address from the known one.
      model.imports.push({
        id,
        booking,
        payment,
        newcomer: known.includes(booking.customer) ? null : booking.customer,
      });
    },
  }),
  defineCommand('undo an import', {
    weight: 2,
    among: (model) => model.imports.filter(({ isUndone }) => !isUndone),
    async run(model, office, run) {
      const undoing = office.call('POST /api/{tenantId}/imports/{id}/undo', { id: String(run.id) });
      if (!(await unlessRefused('import.workedOn', undoing))) return;
      run.isUndone = true;
      model.lessened.add(run.booking.customer);
      model.bookings = model.bookings.filter((booking) => booking !== run.booking);
      model.payments = model.payments.filter((payment) => payment !== run.payment);
      const { newcomer } = run;
      if (!newcomer || newcomer.mergedInto || (await unlessRefused('request.notFound', office.readAccount(newcomer))))
        return;
      expect(model.predictBalance(newcomer), 'the balance of a customer who has left with their import').toBe(0);
      Object.assign(newcomer, { isErased: true, isRemoved: true });
    },
  }),
];
