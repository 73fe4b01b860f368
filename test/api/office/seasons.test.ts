import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { describe, expect, test } from 'vitest';
import { proposePlans } from '#backend/office/seasons/proposal.ts';
import { addDays, instantAt, mondayOf } from '#common/domain/time.ts';
import { day, refusal } from '#test/support/api.ts';
import { findFaults } from '#test/support/season-checker.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, services, buildTenant } = await startTestServer({}, { mailsOnDemand: true });
const tenant = await buildTenant();
const { params } = tenant;
const buildRoom = (title, more) => tenant.buildBookable({ title, amount: 1, ...more });
const buildClub = (company) => owner('PUT /api/{tenantId}/customers', { params, body: { company } });
const [tv, sc] = [await buildClub('TV Musterstadt'), await buildClub('SC Beispiel')];

async function openRound(rooms, more) {
  const fields = { name: 'Winter', firstDay: day(0), lastDay: day(70), applyUntil: '2020-01-01', ...more };
  const body = { bookableIds: rooms.map(({ id }) => id), ranks: ['Jugend', 'Erwachsene'], ...fields };
  const season = await owner('PUT /api/{tenantId}/seasons', { params, body });
  const call = (method, path, body, { as = owner, ...ids } = {}) =>
    as(`${method} /api/{tenantId}/seasons/{id}${path}`, { params: { ...params, id: season.id, ...ids }, body });
  let groups = 0;
  const wish = (club, rank, options, rest) =>
    call('PUT', '/wishes', { customerId: club.id, group: `Gruppe ${++groups}`, rank, minutes: 60, options, ...rest });
  return { season, call, wish };
}

const option = (room, weekdays, startTime, endTime) => ({ bookableIds: [room.id], weekdays, startTime, endTime });

describe('a round', () => {
  test('takes wishes for its rooms and their parts, and names what is wrong with others', async () => {
    const [third, other] = [await buildRoom('Drittel'), await buildRoom('Aula')];
    const hall = await buildRoom('Halle', { relatedBookableIds: [third.id] });
    const { season, call, wish } = await openRound([hall], { skipsHolidayPeriods: true });
    const monday = [option(third, [1], '18:00', '19:00')];
    const saved = await wish(tv, undefined, monday);
    expect(saved).toMatchObject({ rank: 2, isRanked: false, timesPerWeek: 1, customerName: 'TV Musterstadt' });
    expect(await call('GET', '/wishes')).toEqual([saved]);

    const detail = async (request) => (await refusal(request)).detail;
    expect(await detail(wish(sc, 3, monday))).toBe('In dieser Runde gibt es keinen Rang 3.');
    expect(await detail(wish(sc, 1, monday, { minutes: 90 }))).toMatch('passen keine 90 Minuten');
    expect(await detail(wish(sc, 1, [option(other, [1], '18:00', '19:00')]))).toMatch('„Aula“ wird in dieser Runde');
    const change = (more) => owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, ...more } });
    await call('PUT', '/ranks', { wishIds: [saved.id], rank: 2 });
    expect(await detail(change({ ranks: ['Alle'] }))).toMatch('Wünsche mit Rang 2');
    expect(await change({ name: 'Sommer', skipsHolidayPeriods: undefined })).toMatchObject({
      skipsHolidayPeriods: true,
      lot: season.lot,
      wishCount: 1,
    });
    expect((await refusal(change({}))).code).toBe('entity.stale');

    expect(await detail(call('PUT', '/ranks', { wishIds: [saved.id, 'fremd'], rank: 1 }))).toMatch('existiert nicht');
    const asSeen = { wishIds: [saved.id], versions: [{ id: saved.id, version: saved.version }] };
    expect(await detail(call('PUT', '/ranks', { ...asSeen, rank: 1 }))).toMatch('inzwischen geändert und hat Rang 2');
    await call('PUT', '/ranks', { ...asSeen, rank: 2 });
    await call('PUT', '/ranks', { wishIds: [saved.id], rank: 1 });
    expect(await call('GET', '/wishes')).toEqual([{ ...saved, rank: 1, isRanked: true, version: 3 }]);
    await change({ ranks: ['Schulen', 'Erwachsene', 'Jugend'], version: 2 });
    await change({ ranks: ['Schulen', 'Erwachsene', 'Kinder'], version: 3 });
    expect(await call('GET', '/wishes')).toMatchObject([{ rank: 3 }]);
    expect(await detail(change({ ranks: ['Schulen', 'Neu', 'Erwachsene'], version: 4 }))).toMatch('Rang 3 (Kinder)');
  });
});

describe('a plan', () => {
  const slotOf = ({ bookableId, weekday, startTime, endTime }) => ({ bookableId, weekday, startTime, endTime });
  const slot = (room, weekday, startTime, endTime) => ({ bookableId: room.id, weekday, startTime, endTime });
  const findReason = (plan, { id }) => plan.refusals.find(({ wishId }) => wishId === id)?.reason;

  async function propose(call, meanwhile) {
    expect(await call('POST', '/proposal')).toMatchObject({ isRunning: true });
    await meanwhile?.();
    await proposePlans.run(services);
    const plan = await call('GET', '/plan');
    expect(findFaults(await call('GET', '/board'), plan.times)).toEqual([]);
    return plan;
  }

  const bookWeekly = (room, first, last, from, until, more) =>
    tenant.book(room, {
      timeBegin: instantAt(first, from),
      timeEnd: instantAt(first, until),
      recurringBooking: { repeatUnit: 'week', repeatEvery: 1, repeatUntil: last },
      ...more,
    });

  test('is proposed around series, buffers and opening hours, keeps last season, and can be changed by hand', async () => {
    const openingHours = [{ weekdays: [0, 1, 2, 3, 4, 5, 6], startTime: '16:00', endTime: '22:00' }];
    const third = await buildRoom('Drittel', { allowRecurringBooking: true, bufferAfterMinutes: 30 });
    const hall = await buildRoom('Halle', {
      relatedBookableIds: [third.id],
      allowRecurringBooking: true,
      isOpeningHoursRelated: true,
      openingHours,
    });
    const monday = mondayOf(day(28));
    const { call, wish } = await openRound([hall], { firstDay: monday, lastDay: addDays(monday, 20) });
    await bookWeekly(third, monday, addDays(monday, 7), '16:00', '17:00');
    await bookWeekly(hall, addDays(monday, -13), addDays(monday, -6), '20:00', '21:00', { customerId: sc.id });
    await tenant.book(hall, { timeBegin: instantAt(monday, '17:30'), timeEnd: instantAt(monday, '18:30') });
    const youth = await wish(tv, 1, [option(hall, [1], '15:00', '18:30')]);
    const adults = await wish(sc, 2, [option(third, [1], '17:30', '18:30')]);
    const regulars = await wish(sc, 2, [option(hall, [2], '18:00', '22:00')]);

    const plan = await propose(call, async () => {
      expect((await refusal(call('POST', '/proposal'))).code).toBe('season.running');
    });
    const [first, second] = [slot(hall, 1, '17:30', '18:30'), slot(hall, 2, '20:00', '21:00')];
    expect(plan).toMatchObject({ isRunning: false, isOptimal: true, conflicts: [] });
    expect(plan.times).toMatchObject([
      { wishId: youth.id, ...first },
      { wishId: regulars.id, ...second },
    ]);
    expect(findReason(plan, adults)).toMatch('Rang 1 (Jugend), der Vorrang hat');

    const change = (action, { id }, slot, more) => call('POST', '/changes', { action, wishId: id, slot, ...more });
    const undo = ({ id }) => call('POST', '/changes/{changeId}/undo', undefined, { changeId: id });
    const refused = async (request) => (await refusal(request)).detail;
    const wanted = slot(third, 1, '17:30', '18:30');
    expect(await refused(change('place', adults, slot(third, 1, '17:00', '18:00')))).toMatch('bestehende Serie');
    expect((await refusal(change('place', adults, wanted))).code).toBe('season.planStale');
    const placed = await change('place', adults, wanted, { displacedWishIds: [youth.id], note: 'Ratsbeschluss' });
    expect(placed.text).toBe(
      'SC Beispiel, Gruppe 2: Mo 17:30–18:30, Drittel vergeben. Verdrängt: TV Musterstadt, Gruppe 1',
    );
    const changed = await call('GET', '/plan');
    expect(changed.isOptimal).toBe(false);
    expect(findReason(changed, youth)).toMatch(/von Hand entzogen[^]*von Hand an eine Gruppe mit Rang 2/);

    const banned = await change('ban', regulars, second);
    expect((await refusal(change('ban', regulars, second))).code).toBe('season.planStale');
    await undo(placed);
    await undo(banned);
    expect((await call('GET', '/plan')).times).toEqual(plan.times);
    expect(await refused(undo(placed))).toMatch('nicht (mehr) zurücknehmen');

    await change('place', adults, wanted, { displacedWishIds: [youth.id] });
    await change('ban', regulars, second);
    await call('PUT', '/caps', { customerId: sc.id, minutes: 90, expectedMinutes: null });
    expect(await refused(call('PUT', '/caps', { customerId: sc.id, minutes: 600, expectedMinutes: null }))).toMatch(
      'inzwischen geändert',
    );
    const again = await propose(call);
    expect(again.times).toMatchObject([{ wishId: adults.id, ...wanted, isPinned: true }]);
    expect(findReason(again, regulars)).toMatch('Wochenstunden');
    expect(await call('GET', '/changes')).toHaveLength(9);

    await bookWeekly(hall, addDays(monday, 7), addDays(monday, 14), '18:30', '19:30');
    expect((await call('GET', '/plan')).conflicts).toMatchObject([{ wishId: adults.id }]);
    expect(await refused(call('POST', '/proposal'))).toMatch('Bitte lösen Sie zuerst die festgehaltene Zeit');
  });

  test('gives a time that two clerks place at once to one of them', async () => {
    const hall = await buildRoom('Halle');
    const { call, wish } = await openRound([hall]);
    const wishes = [
      await wish(tv, 1, [option(hall, [1], '18:00', '22:00')]),
      await wish(sc, 1, [option(hall, [1], '18:00', '22:00')]),
    ];
    const place = ({ id }, slot) => call('POST', '/changes', { action: 'place', wishId: id, slot });
    const outcomes = await Promise.allSettled(wishes.map((one) => place(one, slot(hall, 1, '18:00', '19:00'))));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    const [time] = (await call('GET', '/plan')).times;
    const other = wishes.find(({ id }) => id !== time.wishId);

    const removed = await call('POST', '/changes', { action: 'remove', wishId: time.wishId, slot: slotOf(time) });
    await place(other, slot(hall, 1, '18:30', '19:30'));
    const undone = await refusal(call('POST', '/changes/{changeId}/undo', undefined, { changeId: removed.id }));
    expect(undone.detail).toMatch('nicht zurückerhalten');
  });

  test('stays as it is when the solver is stopped early, is killed, or loses its server', async () => {
    const hall = await buildRoom('Halle');
    const { call, wish } = await openRound([hall]);
    const { id } = await wish(tv, 1, [option(hall, [1], '18:00', '22:00')]);
    await call('POST', '/changes', { action: 'place', wishId: id, slot: slot(hall, 3, '10:00', '11:00') });
    await call('POST', '/changes', { action: 'unpin', wishId: id, slot: slot(hall, 3, '10:00', '11:00') });
    const { times } = await call('GET', '/plan');

    await call('POST', '/proposal');
    expect(await call('POST', '/proposal/stop')).toMatchObject({ isRunning: false });

    const kill = ({ process: child }) => child.once('spawn', () => child.kill('SIGKILL'));
    subscribe('child_process', kill);
    const killed = await propose(call).finally(() => unsubscribe('child_process', kill));
    expect(killed).toMatchObject({ isRunning: false, isOptimal: false, run: { state: 'failed' }, times });

    await call('POST', '/proposal');
    await services.db.knex('season_runs').where({ state: 'waiting' }).update({ state: 'running', timeSeen: 0 });
    expect(await call('GET', '/plan')).toMatchObject({ isRunning: false, run: { state: 'failed' }, times });
  });
});

describe('wishes', () => {
  test('are imported whole or not at all, and only once', async () => {
    const [north, south] = [await buildRoom('Halle Nord'), await buildRoom('Halle Süd')];
    const { call } = await openRound([north, south]);
    const lines = [
      'Verein;Gruppe;Rang;Dauer;Termine pro Woche;Halle;Wochentage;Von;Bis',
      'tv musterstadt;Turnen;Jugend;90 Min.;2;Halle Nord oder Halle Süd;Mo/Mi;17;19:30',
      ';;;;;Halle Süd;Freitag;16.00;18:00',
      ';Yoga;;60;;Halle Nord;Di-Do;20:00;22:00',
    ];
    const upload = (...more) =>
      call('POST', '/wishes/import', { file: new File([[...lines, ...more].join('\n')], 'wuensche.csv') });
    expect((await refusal(upload('SV Fremd;Judo;1;60;1;Halle Nrod;Mo;18;19'))).detail).toMatch(
      /Zeile 5, Spalte Verein: „SV Fremd“ ist kein Kunde.*Meinten Sie „Halle Nord“/,
    );
    expect((await upload()).counts).toEqual({ new: 3, known: 0, bad: 0 });
    expect((await upload()).counts).toEqual({ new: 0, known: 3, bad: 0 });
    const either = { ...option(north, [1, 3], '17:00', '19:30'), bookableIds: [north.id, south.id] };
    expect(await call('GET', '/wishes')).toMatchObject([
      {
        customerId: tv.id,
        rank: 1,
        minutes: 90,
        timesPerWeek: 2,
        options: [either, option(south, [5], '16:00', '18:00')],
      },
      {
        customerId: tv.id,
        group: 'Yoga',
        rank: 2,
        timesPerWeek: 1,
        options: [option(north, [2, 3, 4], '20:00', '22:00')],
      },
    ]);
  });

  test('follow a merged customer with its cap, keep it from being deleted, and go with an erased one', async () => {
    const hall = await buildRoom('Halle');
    const { call, wish } = await openRound([hall]);
    const mail = 'uebungsleiter@example.org';
    const save = (body) => owner('PUT /api/{tenantId}/customers', { params, body });
    const [kept, duplicate] = [await save({ name: 'Udo Übung', mail }), await save({ name: 'U. Übung' })];
    await wish(duplicate, 1, [option(hall, [1], '18:00', '22:00')], { group: 'Udos Runde' });
    await call('PUT', '/caps', { customerId: duplicate.id, minutes: 120 });
    const ofKept = { params: { ...params, id: kept.id } };
    await owner('POST /api/{tenantId}/customers/{id}/merge', { ...ofKept, body: { duplicateId: duplicate.id } });
    const customerId = kept.id;
    expect(await call('GET', '/board')).toMatchObject({ wishes: [{ customerId }], caps: [{ customerId }] });
    expect((await refusal(owner('DELETE /api/{tenantId}/customers/{id}', ofKept))).code).toBe('customer.hasWishes');
    const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: mail } });
    expect(await copy.text()).toMatch('Udos Runde');
    await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: mail } });
    expect(await call('GET', '/board')).toMatchObject({ wishes: [], caps: [] });
    expect(JSON.stringify(await call('GET', '/changes'))).not.toMatch('Übung');
  });
});
