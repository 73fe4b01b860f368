import { expect, test } from 'vitest';
import { queueDueReminders } from '#backend/booking/reminders/job.ts';
import { instantAt } from '#common/domain/time.ts';
import { day, period } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, knex, services, owner, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

/** Three servers look at once. Answers the subjects of what they have queued. */
async function remindAt(offset, time = '09:00') {
  await knex('outbox').update({ state: 'done' });
  await Promise.all([1, 2, 3].map(() => queueDueReminders(services, instantAt(day(offset), time))));
  const payloads = await knex('outbox').where({ state: 'pending' }).pluck('payload');
  return payloads.map((payload) => JSON.parse(payload).subject.replace(/ am .*/, ''));
}

test('a released date is recalled once with the way there, again after a move, and a series only if wanted', async () => {
  const { id, params, buildBookable, book } = await buildTenant();
  const third = await buildBookable({
    title: 'Drittel',
    amount: 9,
    allowRecurringBooking: true,
    bookingNotes: '<p>Eingang im Hof</p>',
  });
  const place = { location: 'Am Park 3, Musterstadt', coordinates: { latitude: 49.5, longitude: 7.25 } };
  await buildBookable({ ...place, relatedBookableIds: [third.id] });
  const released = (more) => book(third, { isCommitted: true, ...more });
  const booking = await released();
  await released({ isCommitted: false });
  await released({ isRejected: true });
  await released({ mail: '' });
  await knex('bookings')
    .where({ id: (await released()).id })
    .update({ timeCreated: instantAt(day(-2), '08:00') });
  const club = { mail: uniqueMail('verein'), recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } };
  await released(club);
  await released({ ...club, ...period('20:00', '21:00') });

  expect(await remindAt(-2)).toEqual([]);
  await owner('PUT /api/tenants', { body: { id, reminderDays: 2 } });
  expect(await remindAt(-2, '08:59')).toEqual([]);
  expect(await remindAt(-2)).toEqual(['Erinnerung: Drittel']);
  const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(booking.mail));
  expect(text).toMatch(/18:00–20:00 Uhr.*Am Park 3.*directions\?to=49.5%2C7.25.*Eingang im Hof/s);
  expect(text).toContain(`stornieren: ${services.publicUrl}/booking/status/${id}?id=${booking.id}`);
  expect(await remindAt(-1)).toEqual([]);

  await owner('PUT /api/{tenantId}/bookings', { params, body: { id: booking.id, ...period('18:00', '20:00', 3) } });
  expect(await remindAt(0)).toEqual([]);
  expect(await remindAt(1)).toEqual(['Erinnerung: Drittel']);

  await owner('PUT /api/tenants', { body: { id, remindsOfSeries: true } });
  expect(await remindAt(5)).toEqual(['Erinnerung: 2 Termine']);
});

test('a ticket is recalled with the place of its event, and again once that is postponed', async () => {
  const { params, book } = await buildTenant({ reminderDays: 1 });
  const information = { name: 'Konzert', startDate: day(20), startTime: '19:00' };
  const event = await owner('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: {
      information,
      format: 1,
      eventLocation: { name: 'Bürgerhaus', room: 'Saal 2', url: 'https://stadt.example/live' },
      eventAddress: { street: 'Marktgasse', houseNumber: '7', city: 'Musterstadt' },
      attendees: { needsRegistration: true },
    },
  });
  const { mail } = await book({ id: event.ticketIds[0] });

  expect(await remindAt(19)).toEqual(['Erinnerung: Konzert – Anmeldung']);
  const { text, attachments } = await smtp.waitFor(({ recipients }) => recipients.includes(mail));
  expect(attachments).toMatchObject([{ filename: expect.stringMatching(/^Tickets /) }]);
  expect(text).toMatch(/Bürgerhaus.*Saal 2.*to=Marktgasse\+7%2C\+Musterstadt.*stadt.example\/live/s);
  await owner('POST /api/{tenantId}/events/{id}/postpone', {
    params: { ...params, id: event.id },
    body: { information: { startDate: day(30), startTime: '19:00' } },
  });
  expect(await remindAt(30, '19:00')).toEqual([]);
  expect(await remindAt(30, '18:00')).toHaveLength(1);
});
