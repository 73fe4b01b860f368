import { sumBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { reportsAndDunning } from '#backend/platform/db/migrations/038-reports-and-dunning.ts';
import { toCents } from '#common/domain/money.ts';
import { splits } from '#common/domain/reports.ts';
import { instantAt } from '#common/domain/time.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { refusal } from '#test/support/api.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

/** Two weeks from Monday. The clocks go forward on the last day. */
const query = { from: '2031-03-17', until: '2031-03-30' };

const on = (date, from, until, lastDate = date) => ({
  timeBegin: instantAt(date, from),
  timeEnd: instantAt(lastDate, until),
});

/** A hall of two halves that is open from Monday to Friday, 16 to 20, at 10 € an hour and half, or 2 € for youth. */
async function buildTown() {
  const office = await buildTreasury(server, { offer: { title: 'Hütte', amount: 1, budgetAccount: '7600' } });
  const { params } = office;
  const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const halves = [await office.buildBookable({ title: 'Nord A' }), await office.buildBookable({ title: 'Nord B' })];
  const hall = await office.buildBookable({
    title: 'Halle Nord',
    relatedBookableIds: halves.map(({ id }) => id),
    isOpeningHoursRelated: true,
    openingHours: [{ weekdays: [1, 2, 3, 4, 5], startTime: '16:00', endTime: '20:00' }],
    isSpecialOpeningHoursRelated: true,
    specialOpeningHours: [{ date: '2031-03-25', startTime: '00:00', endTime: '00:00' }],
  });
  const youth = await save('fee-groups', { name: 'Jugend' });
  const rates = [{ feeGroupIds: [youth.id], eur: 2 }, { eur: 10 }];
  const schedule = await save('fee-schedules', {
    name: 'Entgelte',
    validFrom: '2020-01-01',
    bookableIds: [hall, ...halves].map(({ id }) => id),
    components: [{ name: 'Miete', per: 'time', countsHallUnits: true, budgetAccount: '4240', rates }],
    cancellationFees: [{ daysBefore: 3650, percent: 50 }],
  });
  const club = await office.buildClub('TV <Jahn>', { feeGroupId: youth.id });
  const book = (room, time, more) => office.book(room, { ...time, isCommitted: true, ...more });
  const report = (period = query) => owner('GET /api/{tenantId}/reports', { params, query: period });
  return { ...office, hut: office.hall, hall, halves, youth, schedule, club, save, book, report };
}

const town = await buildTown();
const { params, hall, halves, hut, club, book } = town;
const ofClub = { customerId: club.id };
const training = await book(halves[0], on('2031-03-18', '17:30', '19:00'), ofClub);
// On the day that is closed, which adds hours and no use.
await book(hall, on('2031-03-25', '18:00', '20:00'), ofClub);
await book(hall, on('2030-03-19', '18:00', '20:00'), ofClub);
const party = await book(hut, on('2031-03-30', '20:00', '02:00', '2031-03-31'), { name: 'Gerda Privat' });
await town.post('charges', {
  bookingId: party.id,
  kind: 'extra',
  text: 'Reinigung',
  amountEur: 30,
  budgetAccount: '7601',
});
await town.post('charges', { bookingId: party.id, kind: 'deposit', text: 'Schlüssel', amountEur: 100 });
await town.post('ledger/write-off', { bookingIds: [party.id], kind: 'waiver', reason: 'Härtefall', amountEur: 11.4 });
const returned = await book(hall, on('2031-03-20', '16:00', '18:00'), ofClub);
const withdrawn = await book(hall, on('2031-03-21', '16:00', '18:00'), { ...ofClub, isCommitted: false });
for (const { id } of [returned, withdrawn]) await town.post('bookings/{id}/reject', { cause: 'customer' }, id);
await town.cancel((await book(hall, on('2031-03-24', '16:00', '18:00'), ofClub)).id);
const closure = { bookableIds: [halves[1].id], ...on('2031-03-28', '00:00', '24:00') };
const { fingerprint } = await town.post('closures/preview', closure);
await town.post('closures', { ...closure, reason: 'Boden', fingerprint });

const figuresOf = (rows) => rows.map(({ name, now }) => [name, now.hours, now.incomeEur, now.waivedEur]);

test('use is measured in the opening hours, by the share of the hall and without its closures', async () => {
  const report = await town.report();
  // Nine days of four hours, less half the hall on one. Half of it was used for an hour and a half.
  expect(report.hall[0]).toMatchObject({
    name: 'Halle Nord',
    now: { percent: 2.2, hours: 3.5, returnedTimes: 1, returnedHours: 2 },
    before: { percent: 5, hours: 2, incomeEur: 8, waivedEur: 32 },
  });
  const { now, hasOpeningHours } = report.heatMaps.find(({ key }) => key === hall.id);
  expect([hasOpeningHours, now[2].slice(15, 21), now[0][18]]).toEqual([true, [null, 0, 25, 50, 0, null], null]);
  // The party's hours after midnight belong to the next period, and its money does not.
  expect(report.hall[1].now).toMatchObject({ hours: 4, percent: 1.2 });
  expect((await town.report({ from: '2031-03-31', until: '2031-03-31' })).total.now).toMatchObject({
    hours: 2,
    incomeEur: 0,
  });
});

test('income and subsidy are split by group, club and account, and name no private person', async () => {
  const report = await town.report();
  expect(figuresOf(report.club)).toEqual([
    ['TV <Jahn>', 3.5, 15, 44],
    ['Privatpersonen', 4, 90, 11.4],
  ]);
  expect(figuresOf(report.feeGroup)).toEqual([
    ['Jugend', 3.5, 15, 44],
    ['Ohne Tarifgruppe', 4, 90, 11.4],
  ]);
  expect(figuresOf(report.account)).toEqual([
    ['4240', 3.5, 15, 44],
    ['7600', 4, 60, 11.4],
    ['7601', 0, 30, 0],
  ]);
  expect(JSON.stringify(report)).not.toContain('Gerda');
});

test('each figure is the sum of the entries that it leads to, and each split adds up to the total', async () => {
  const report = await town.report();
  const entriesOf = (cell) => owner('GET /api/{tenantId}/reports/entries', { params, query: { ...query, ...cell } });
  const figures = ['hours', 'incomeEur', 'waivedEur', 'returnedTimes'];
  const addUp = (parts) => figures.map((figure) => sumBy(parts, (part) => toCents(part[figure])));
  for (const split of splits) {
    expect(addUp(report[split].map(({ now }) => now))).toEqual(addUp([report.total.now]));
    for (const { key, now } of report[split]) expect(addUp(await entriesOf({ split, key })), key).toEqual(addUp([now]));
  }
  expect(addUp(await entriesOf({ isYearBefore: true }))).toEqual(addUp([report.total.before]));
  expect(await entriesOf({ figure: 'returnedTimes' })).toMatchObject([{ bookingId: returned.id, incomeEur: 4 }]);
  expect(await entriesOf({ figure: 'percent', weekday: 2, hour: 17 })).toMatchObject([
    { bookingId: training.id, date: '2031-03-18', time: '17:30–19:00', name: 'TV <Jahn>', text: 'Nord A' },
  ]);
  const first = await owner.page('GET /api/{tenantId}/reports/entries', { params, query: { ...query, limit: 4 } });
  expect([...first.items, ...(await entriesOf({ after: first.next }))]).toEqual(await entriesOf({}));
});

test('the PDF and the workbook have the figures of the screen', async () => {
  const fetchFile = async (name) =>
    (await owner.raw(`GET /api/{tenantId}/reports/${name}`, { params, query })).arrayBuffer();
  const text = await textOf(await fetchFile('pdf'));
  expect(text).toMatch(/Nutzungsbericht 17\.03\.2031 bis 30\.03\.2031.*Einnahmen 105,00 €/);
  expect(text).toMatch(/TV <Jahn> 3,5 2 15,00 € 8,00 € 44,00 € 32,00 €/);
  expect(text).toMatch(/Uhr 0 1 2 .* 23 Mo (0 ){24}Di (0 ){17}8 17 (0 ){5}Mi .* So (0 ){20}(50 ){4}Ein Raum/);
  const firstYear = { from: '2030-01-01', until: '2030-12-31' };
  const first = await owner.raw('GET /api/{tenantId}/reports/pdf', { params, query: firstYear });
  expect((await textOf(await first.arrayBuffer())).match(/.{8}Vorjahr/g)).toEqual(['Aus dem Vorjahr']);
  const { Sheets } = read(await fetchFile('workbook'));
  expect(utils.sheet_to_json(Sheets['Nach Verein'])[0]).toMatchObject({
    Verein: 'TV <Jahn>',
    Stunden: 3.5,
    Förderung: 44,
    'Förderung, Vorjahr': 32,
  });
  expect(utils.sheet_to_json(Sheets['Auslastung in %'])).toContainEqual(
    expect.objectContaining({ Halle: 'Halle Nord', Wochentag: 'Dienstag', '18:00': 50 }),
  );
});

test('a report needs the rights on all bookings and all finances, and a period that can be', async () => {
  const clerk = await town.buildMember({ manageFinances: ['readAny'], manageBookings: ['readOwn'] });
  expect(await refusal(clerk.api('GET /api/{tenantId}/reports', { params, query }))).toMatchObject({ status: 403 });
  for (const until of ['2031-03-16', '2041-03-17'])
    expect(await refusal(town.report({ ...query, until }))).toMatchObject({ errors: { until: expect.any(String) } });
});

test('the migration finds the hours and income of the bookings that were there', async () => {
  const readUses = () =>
    knex('booking_uses')
      .whereNot({ bookingPk: knex('bookings').where({ id: withdrawn.id }).select('pk') })
      .orderBy(['bookingPk', 'day']);
  const written = await readUses();
  const steps = reportsAndDunning.filter((step) => /^(DELETE FROM|INSERT INTO) booking_uses/.test(step));
  await knex.transaction(async (session) => {
    for (const step of steps) await session.raw(step);
  });
  const alike = ({ position: _position, waivedCents: _waived, figures: _figures, ...row }) => row;
  expect((await readUses()).map(alike)).toEqual(written.map(alike));
});

test('the subsidy stays as it was priced, and follows its club into a merge', async () => {
  const later = await buildTown();
  const request = await later.book(later.hall, on('2031-03-18', '18:00', '19:00'), {
    customerId: later.club.id,
    isCommitted: false,
  });
  const [component] = later.schedule.components;
  await later.save('fee-schedules', { ...later.schedule, components: [{ ...component, rates: [{ eur: 99 }] }] });
  await later.release(request.id);
  const kept = await later.buildClub('TSV Jahn');
  await later.post('customers/{id}/merge', { duplicateId: later.club.id }, kept.id);
  expect(figuresOf((await later.report()).club)).toEqual([['TSV Jahn', 1, 4, 16]]);

  const { id } = await later.save('seasons', {
    name: 'Sommer',
    firstDay: '2031-03-24',
    lastDay: '2031-09-30',
    applyUntil: '2031-02-01',
    bookableIds: [later.hall.id],
    ranks: ['Alle'],
  });
  const options = [{ bookableIds: [later.hall.id], weekdays: [1], startTime: '16:00', endTime: '20:00' }];
  const body = { customerId: kept.id, group: 'U12', rank: 1, minutes: 60, timesPerWeek: 1, options };
  await owner('PUT /api/{tenantId}/seasons/{id}/wishes', { ...later.at(id), body });
  expect((await later.report()).total.now.unservedWishes).toBe(0);
  await knex('seasons').where({ id }).update({ publishedAt: Date.now() });
  expect((await later.report()).club).toMatchObject([{ name: 'TSV Jahn', now: { unservedWishes: 1 } }]);
});
