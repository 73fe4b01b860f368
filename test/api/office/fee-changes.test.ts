/** Trying a draft on past bookings, and putting it in force. */

import { expect, test } from 'vitest';
import { read as readWorkbook, utils } from 'xlsx';
import { codeOf, day, period } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { buildFeeOffice, during, hourly, inDays } from '#test/support/fees.ts';
import { takePhoto } from '#test/support/lettings.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, smtp } = server;

/** The hall costs 23,80 € by its own list, and by the draft 30 €, or 10 € for clubs. */
async function buildOffice(validFrom = day()) {
  const office = await buildFeeOffice(server);
  const draft = await office.schedule([hourly({ feeGroupIds: [office.club], eur: 5 }, { eur: 15 })], {
    isDraft: true,
    validFrom,
  });
  const { params } = office.at(draft.id);
  return {
    ...office,
    draft,
    tsv: await office.buildClub('TSV', { feeGroupId: office.club }),
    ask: (path, query, api = owner) => api(`GET /api/{tenantId}/fee-schedules/{id}/${path}`, { params, query }),
    enact: (body) => office.post('fee-schedules/{id}/enact', body, draft.id),
  };
}

test('a trial compares old and new income by group, hall and customer, and changes nothing', async () => {
  const { enter, cancel, tsv, ask, charges, at, draft, buildMember, book, buildBookable } = await buildOffice();
  const past = (days, more) => enter({ ...during(inDays(-days), '18:00', '20:00'), ...more });
  await past(10, { customerId: tsv.id });
  await past(10, { customerId: tsv.id });
  await past(9, { name: 'Kim' });
  await past(8, { name: 'Von Hand', priceEur: 1 });
  await past(8, { name: 'Frei', assignedUserId: (await buildMember({ freeBookings: true })).mail });
  await past(11);
  await cancel((await past(9)).id);
  await book(await buildBookable({ autoCommitBooking: true }), during(inDays(-9), '18:00', '20:00'));
  const before = await charges();

  const query = { startDate: inDays(-10), endDate: inDays(-1) };
  const trial = await ask('trial', query);
  expect(trial).toMatchObject({
    bookings: 5,
    oldEur: 72.4,
    newEur: 51,
    keptByHand: 1,
    byGroup: [
      { name: 'Ortsverein', bookings: 2, oldEur: 47.6, newEur: 20 },
      { id: null, bookings: 3, oldEur: 24.8, newEur: 31 },
    ],
    byBookable: [{ name: 'Halle', bookings: 5 }],
    customerCount: 4,
  });
  expect(trial.byCustomer[0]).toEqual({ id: tsv.id, name: 'TSV', bookings: 2, oldEur: 47.6, newEur: 20 });
  expect(await charges()).toEqual(before);

  const file = await owner.raw('GET /api/{tenantId}/fee-schedules/{id}/trial/export', { ...at(draft.id), query });
  const rows = utils.sheet_to_json(readWorkbook(await file.arrayBuffer()).Sheets.Proberechnung);
  expect(rows).toHaveLength(8);
  expect(rows[4]).toMatchObject({ Kundennummer: tsv.id, Buchungen: 2, Bisher: 47.6, Neu: 20, Unterschied: -27.6 });

  const { api } = await buildMember({ manageBookables: ['updateAny'] });
  expect(await codeOf(ask('trial', query, api))).toBe('auth.forbidden');
});

test('putting it in force reprices those chosen, corrects their invoices and tells each customer once', async () => {
  const { enter, tsv, ask, enact, read, letters, post } = await buildOffice(day(1));
  const on = (offset, more) => enter({ ...period('18:00', '20:00', offset), ...more });
  const earlier = await on(0);
  const first = await on(1, { customerId: tsv.id, mail: uniqueMail('trainer') });
  const second = await on(2, { customerId: tsv.id, mail: uniqueMail('trainerin') });
  const spared = await on(3);
  const byHand = await on(4, { priceEur: 1 });
  const waived = await on(5);
  await post(
    'bookings/{id}/price-lines',
    { lineId: waived.priceLines[0].id, totalEur: 2, reason: 'Absprache' },
    waived.id,
  );

  const contracted = await on(6);
  await post('bookings/{id}/letting/contract', {}, contracted.id);
  await post(
    'bookings/{id}/files',
    { kind: 'signed', file: new File([await takePhoto(8, 8)], 'a.jpg') },
    contracted.id,
  );
  expect(await codeOf(enact({ bookings: [{ id: contracted.id }] }))).toBe('entity.stale');

  const preview = await ask('repricing');
  expect(preview).toMatchObject({
    keptByHand: 2,
    keptByContract: 1,
    bookings: [
      { id: first.id, customerName: 'TSV', oldEur: 23.8, newEur: 10, isInvoiced: true },
      { id: second.id },
      { id: spared.id, newEur: 30 },
    ],
  });
  const issued = (await letters()).length;
  const chosen = { ...preview, bookings: preview.bookings.slice(0, 2) };
  expect(await enact(chosen)).toMatchObject({ schedule: { isDraft: false }, repriced: 2, mails: 1 });
  expect(await codeOf(enact(chosen))).toBe('entity.stale');

  const prices = await Promise.all(
    [earlier, first, second, spared, byHand].map(async ({ id }) => (await read(id)).priceEur),
  );
  expect(prices).toEqual([23.8, 10, 10, 23.8, 1]);
  const corrections = (await letters()).slice(issued).map(([, cents]) => cents);
  expect(corrections.toSorted((a, b) => a - b)).toEqual([-2380, -2380, 1000, 1000]);
  const { text } = await smtp.waitFor(
    ({ recipients, subject }) => recipients.includes(tsv.mail) && subject.includes('Preise'),
  );
  expect(text.replaceAll(/\s+/g, ' ').match(/Preis: 10,00 € statt 23,80 €/g)).toHaveLength(2);
  expect((await ask('repricing')).bookings).toMatchObject([{ id: spared.id }]);
});

test('nothing happens where a booking or its price is no longer as the preview showed it', async () => {
  const { enter, edit, tsv, ask, enact, saveCustomer, at, draft } = await buildOffice();
  const { id } = await enter({ customerId: tsv.id });
  const beforeEdit = await ask('repricing');
  await edit(id, { comment: 'Mit Musik' });
  expect(await codeOf(enact(beforeEdit))).toBe('entity.stale');
  const beforeNewGroup = await ask('repricing');
  await saveCustomer({ id: tsv.id, feeGroupId: null });
  expect(await codeOf(enact(beforeNewGroup))).toBe('entity.stale');
  expect(await owner('GET /api/{tenantId}/fee-schedules/{id}', at(draft.id))).toMatchObject({ isDraft: true });
});
