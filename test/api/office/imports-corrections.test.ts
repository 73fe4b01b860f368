import { expect, test } from 'vitest';
import { refusal } from '#test/support/api.ts';
import { postalAddress } from '#test/support/billing.ts';
import { buildImportOffice } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

const PLAN = `Halle;Datum;Von;Bis;Name;Preis;Bezahlt
Große Halle;1.3.27;8;9;A;20;
Große Halle;2.3.27;8;9;B;;
Große Halle;3.3.27;8;9;C;;ja
Große Halle;4.3.27;8;9;D;;`;
const UPDATE = { updateChangedRows: true };

const listDifferences = ({ rows }) =>
  rows.map(({ differences }) =>
    differences.map(({ label, stored, inFile }) => `${label}: ${stored} > ${inFile}`.replaceAll('\u00a0', ' ')),
  );

test('a corrected file shows what differs, and updates it only on request, quietly and once', async () => {
  const { id: tenantId, take, bookings } = await buildImportOffice(server);
  await take(PLAN);
  const before = await bookings();
  const corrected = PLAN.replace('A;20;', 'A;25;ja').replace('8;9;B', '10;12;B').replace(';C;', ';Chor;');

  const result = await take(corrected);
  expect(result.counts).toEqual({ new: 0, known: 1, changed: 3, bad: 0 });
  expect(listDifferences(result)).toEqual([
    ['Preis: 20,00 € > 25,00 €', 'Zahlung: ausstehend > bezahlt'],
    ['Zeit: Di., 02.03.2027, 08:00–09:00 Uhr > Di., 02.03.2027, 10:00–12:00 Uhr', 'Preis: 10,00 € > 20,00 €'],
    ['Name: C > Chor'],
    [],
  ]);
  expect(await bookings()).toEqual(before);

  await take(corrected, UPDATE);
  expect(await bookings()).toMatchObject([
    { id: before[0].id, priceEur: 25, isPayed: true },
    { id: before[1].id, timeBegin: Date.parse('2027-03-02T09:00Z'), priceEur: 20 },
    { id: before[2].id, name: 'Chor', isPayed: true },
    before[3],
  ]);
  expect((await take(corrected, UPDATE)).counts).toEqual({ new: 0, known: 4, bad: 0 });
  expect([await knex('outbox').where({ tenantId }), await knex('documents').where({ tenantId })]).toEqual([[], []]);
});

test("another file's row is a conflict or a further booking, not a correction", async () => {
  const { take, preview } = await buildImportOffice(server);
  await take(PLAN);
  const { rows } = await preview(
    'Halle;Datum;Von;Bis;Name\nGroße Halle;1.3.27;8;9;Fremd\nGroße Halle;2.3.27;14;15;B',
    UPDATE,
  );
  expect(rows.map(({ status }) => status)).toEqual(['bad', 'new']);
});

test('an update respects capacity, documents and rights', async () => {
  const { params, hall, book, take, takeAs, bookings, buildMember } = await buildImportOffice(server);
  await take(PLAN);
  const [first] = await bookings();
  await knex('bookings').where({ id: first.id }).update(postalAddress);
  await owner('POST /api/{tenantId}/bookings/{id}/invoice', { params: { ...params, id: first.id } });
  await book(hall, { timeBegin: Date.parse('2027-03-02T08:00Z'), timeEnd: Date.parse('2027-03-02T09:00Z') });
  const corrected = PLAN.replace('A;20', 'A;25').replace('8;9;B', '8;10;B').replace('C;;ja', 'C;15;');
  const before = await bookings();

  expect((await refusal(take(corrected, UPDATE))).errors).toEqual({
    'rows.2': expect.stringContaining('schon einen Beleg'),
    'rows.3.Von': expect.stringContaining('Zeitkonflikt'),
  });
  const stranger = await buildMember({ manageBookings: ['create', 'readOwn', 'updateOwn'] });
  expect(listDifferences(await takeAs(stranger.api)(corrected, UPDATE)).flat()).toEqual([]);
  const reader = await buildMember({ manageBookings: ['create', 'readAny', 'updateOwn'] });
  expect((await refusal(takeAs(reader.api)(corrected, UPDATE))).errors['rows.4']).toContain('nicht ändern');
  expect(await bookings()).toEqual(before);

  await take(corrected, { ...UPDATE, skipBadRows: true });
  expect((await bookings()).map(({ priceEur }) => priceEur)).toEqual(
    before.map(({ priceEur }) => priceEur).with(3, 15),
  );
});

test('offers are compared and updated too', async () => {
  const { takeOffers } = await buildImportOffice(server);
  await takeOffers('Titel;Preis;Ort\nZelt;100;Bauhof\nBank;5;');
  const corrected = 'Titel;Preis;Ort\nZelt;120;\nBank;5;';
  expect(listDifferences(await takeOffers(corrected))).toEqual([['Preis: 100,00 € / Std. > 120,00 € / Std.'], []]);
  await takeOffers(corrected, UPDATE);
  expect((await takeOffers(corrected.replace('120;', '120;Bauhof'))).counts).toEqual({ new: 0, known: 2, bad: 0 });
});

test.each([
  ['bookings', 'take', PLAN, PLAN.replace('A;20', 'A;25'), { priceEur: 30 }],
  ['customers', 'takeCustomers', 'Verein;Ort\nTSV;Aue', 'Verein;Ort\nTSV;Berg', { location: 'Tal' }],
  ['bookables', 'takeOffers', 'Titel;Anzahl\nBeamer;1', 'Titel;Anzahl\nBeamer;2', { amount: 3 }],
])(
  'an update of %s does not overwrite what was saved after its preview',
  async (kind, way, file, corrected, change) => {
    const { params, [way]: take } = await buildImportOffice(server);
    await take(file);
    const preview = () => take(corrected, { ...UPDATE, simulate: true });
    const { fingerprint } = await preview();
    const { id } = (await owner(`GET /api/{tenantId}/${kind}`, { params })).find(
      ({ name, company, title }) => name === 'A' || company === 'TSV' || title === 'Beamer',
    );
    await owner(`PUT /api/{tenantId}/${kind}`, { params, body: { id, ...change } });
    expect((await refusal(take(corrected, { ...UPDATE, fingerprint }))).code).toBe('entity.stale');
    expect((await take(corrected, { ...UPDATE, fingerprint: (await preview()).fingerprint })).counts.changed).toBe(1);
  },
);
