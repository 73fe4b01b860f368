/** What becomes of clubs' times: a season is published, a date is added, returned or displaced, and series end. */

import { expect } from 'vitest';
import { day, period } from '../api.ts';
import { adopt, book, describeUse, save } from './booking-commands.ts';
import { anyIndex, anyOf, choose, defineCommand, unlessRefused } from './command.ts';
import { priceBooking } from './model.ts';
import { inCents } from './office.ts';

const listLive = (model) => model.listBookings('requested', 'confirmed');
const listComing = (model) => listLive(model).filter((booking) => booking.room && booking.day >= 0);

export const seasonCommands = [
  defineCommand('publish a round', {
    input: { rival: anyIndex, hours: anyOf(1, 2), room: anyOf('hall', 'room') },
    among: (model) => model.listCustomers(),
    async run(model, office, customer, { rival, hours, room }) {
      const bookableIds = [office.offers[room].id];
      const { id } = await office.call('PUT /api/{tenantId}/seasons', {
        body: { name: 'Winter', firstDay: day(2), lastDay: day(9), applyUntil: day(0), bookableIds, ranks: ['Alle'] },
      });
      const call = (method, path, body) => office.call(`${method} /api/{tenantId}/seasons/{id}/${path}`, { id, body });
      const times = { startTime: '10:00', endTime: `${10 + hours}:00` };
      const clubs = new Set([customer, choose(model.listCustomers(), rival)]);
      for (const club of clubs) {
        const options = [{ bookableIds, weekdays: [3], ...times }];
        const wish = await call('PUT', 'wishes', { customerId: club.id, minutes: 60 * hours, options });
        const slot = { bookableId: bookableIds[0], weekday: 3, ...times };
        await call('POST', 'changes', { action: 'place', wishId: wish.id, slot });
      }
      const { priceEur } = await call('POST', 'publication');
      expect(inCents(priceEur), 'the fees').toBe(2 * clubs.size * priceBooking({ room, hours }));

      const known = new Set(model.bookings.map((booking) => booking.id));
      const query = { ...period('10:00', '11:00', 2, 9), sort: 'timeBegin' };
      const added = (await office.call('GET /api/{tenantId}/bookings', { query })).filter((it) => !known.has(it.id));
      for (const club of clubs) {
        const dates = added.filter(({ customerId }) => customerId === club.id);
        expect(dates).toHaveLength(2);
        const date = { room, hours, customer: club, state: 'confirmed', seriesId: dates[0].recurringBookingId };
        model.series.push({ id: date.seriesId, room });
        model.bookings.push(...dates.map((it, week) => ({ ...date, id: it.id, day: 2 + 7 * week })));
      }
    },
  }),
  defineCommand('add a date', {
    input: { hours: anyOf(1, 3), day: anyOf(1, 7, 21) },
    among: (model) => model.series,
    async run(model, office, { id, ...terms }, { hours, day: offset }) {
      const body = period('10:00', `${10 + hours}:00`, offset);
      const adding = office.call('POST /api/{tenantId}/recurring-bookings/{id}/dates', { id, body });
      // Its booker may have been erased, or it may have a date then.
      const date = await unlessRefused('booking.wrongState', unlessRefused('booking.conflict', adding));
      if (!date) return false;
      const holders = model.bookings.filter(({ seriesId }) => seriesId === id).map(({ customer }) => customer);
      const { customer } = await adopt(model, office, date, '', { ...terms, hours, day: offset, seriesId: id });
      expect(holders).toContain(customer);
    },
  }),
  defineCommand('end all series', {
    input: { lastDay: anyOf(0, 7, 8) },
    among: (model) => model.series,
    async run(model, office, _series, { lastDay }) {
      const body = { ids: model.series.map(({ id }) => id), lastDay: day(lastDay) };
      await office.call('POST /api/{tenantId}/recurring-bookings/bulk-end', { body });
      for (const booking of listLive(model))
        if (booking.seriesId && booking.day > lastDay) model.cancelBooking(booking);
    },
  }),
  defineCommand('return a date as its coach', {
    among: listComing,
    async run(model, office, booking) {
      const coach = await office.provideCoach();
      model.changeBooking(booking, {});
      await save(office, booking, { customerId: booking.customer.id, name: 'Tina Trainerin', mail: coach.mail });
      const { params } = office.tenant;
      await coach.api('POST /api/{tenantId}/mybookings/reject', { params, body: { ids: [booking.id] } });
      model.cancelBooking(booking);
    },
  }),
  defineCommand('displace', {
    input: { by: anyIndex, fate: anyOf('moves', 'keeps a rest', 'is cancelled') },
    among: listComing,
    async run(model, office, booking, { by, fate }) {
      // Nothing is in anyone's way in the other rooms. This one never fills up again afterwards, as other commands expect.
      const room = await office.addCourt();
      model.changeBooking(booking, { room, hours: 3 });
      await save(office, booking, describeUse(office, booking));
      const oldCents = priceBooking(booking);
      const [targetId, keepsRest] = [fate === 'moves' ? office.offers.hall.id : null, fate === 'keeps a rest'];
      const match = { room, day: booking.day, hours: 1, isCommitted: true, paymentProvider: 'invoice' };
      const displace = async (fields) => {
        const body = { booking: fields, choices: [{ id: booking.id, targetId, keepsRest }] };
        const { fingerprint } = await office.call('POST /api/{tenantId}/displacements/preview', { body });
        const reasoned = { ...body, fingerprint, reason: 'Punktspiel' };
        return (await office.call('POST /api/{tenantId}/displacements', { body: reasoned })).booking;
      };
      model.bookings.push(await book(office, choose(model.listCustomers(), by), match, {}, displace));
      await office.call('PUT /api/{tenantId}/bookables', { body: { id: office.offers[room].id, amount: null } });

      if (fate === 'is cancelled') return model.cancelBooking(booking);
      if (fate === 'moves') return model.changeBooking(booking, { room: 'hall', fixedCents: oldCents });
      const fixedCents = inCents((await office.readBooking(booking)).priceEur);
      const isListed = booking.fixedCents === undefined && !booking.hasCoupon;
      if (isListed) expect(fixedCents, 'the price of the rest').toBe(priceBooking({ ...booking, hours: 2 }));
      else expect(fixedCents, 'the price of the rest').toBeLessThanOrEqual(oldCents);
      model.changeBooking(booking, { hours: 2, fixedCents });
    },
  }),
];
