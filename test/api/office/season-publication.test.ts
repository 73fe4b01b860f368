import { describe, expect, test, vi } from 'vitest';
import { read, utils } from 'xlsx';
import { offerGivenUpTimes } from '#backend/office/season-publication/vacancies.ts';
import { formatDate } from '#common/domain/format.ts';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { readBooks } from '#test/support/model/books.ts';
import { findLedgerBreaches } from '#test/support/model/rules.ts';
import { textOf } from '#test/support/pdf.ts';
import { priced } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, knex, services, smtp, buildTenant, buildUser } = server;
const office = await buildTenant();
const { params } = office;

const option = (room, weekdays = [1], startTime = '18:00', endTime = '19:00') => ({
  bookableIds: [room.id],
  weekdays,
  startTime,
  endTime,
});
const listDates = (club) => knex('bookings').where({ company: club.company, state: 'confirmed' }).orderBy('timeBegin');

/** Has colleagues work, and commit, while the next publication has written its dates. */
function meanwhile(work) {
  const { consequences } = services.hooks.bookingRules;
  consequences.push(async () => {
    consequences.pop();
    await work();
  });
}

/** The same, for the moment between the count of the rooms and their locks. */
function atTheLastMoment(work) {
  const { query } = knex.client.constructor.prototype;
  const spy = vi.spyOn(knex.client.constructor.prototype, 'query').mockImplementation(async function (...call) {
    if (/catalogues.*for update/.test(call[1].sql)) {
      spy.mockRestore();
      await work();
    }
    return query.apply(this, call);
  });
}

let clubCount = 0;
async function buildClub(company = `Verein Nr. ${++clubCount}`) {
  const [admin, coach] = await Promise.all([buildUser(), buildUser({ lastName: 'Trainerin' })]);
  const members = Object.entries({ admin, coach }).map(([role, { mail }]) => ({ mail, role }));
  const { id } = await owner('PUT /api/{tenantId}/customers', { params, body: { company, members } });
  return { id, company, admin, coach };
}

/** Four weeks from day 0, on weekday evenings in a hall at 10 € an hour. */
async function openRound(more, room) {
  const hall = await office.buildBookable({ allowRecurringBooking: true, ...priced(10), ...room });
  const hours = [{ weekdays: [1, 2, 3, 4, 5], startTime: '17:00', endTime: '21:00' }];
  const fields = { name: 'Winter', firstDay: day(0), lastDay: day(27), applyUntil: day(-7), hours, ...more };
  const body = { bookableIds: [hall.id], ranks: ['Jugend', 'Erwachsene'], ...fields };
  const season = await owner('PUT /api/{tenantId}/seasons', { params, body });
  const call = (method, path, body, ids) =>
    owner(`${method} /api/{tenantId}/seasons/{id}${path}`, { params: { ...params, id: season.id, ...ids }, body });
  const asClub = ({ id, admin }, method, path, { ids, ...input } = {}, { api } = admin) =>
    api(`${method} /api/{tenantId}/clubs/{id}/seasons${path}`, {
      params: { ...params, id, seasonId: season.id, ...ids },
      ...input,
    });
  const apply = (club, wishes, rest, as) =>
    asClub(club, 'PUT', '/{seasonId}/application', { body: { wishes, ...rest } }, as);
  const wish = (club, rank, rest) =>
    call('PUT', '/wishes', {
      customerId: club.id,
      group: 'Minis',
      rank,
      minutes: 60,
      options: [option(hall)],
      ...rest,
    });
  const place = ({ id }, weekday = 1, note, [startTime, endTime] = ['18:00', '19:00']) => {
    const slot = { bookableId: hall.id, weekday, startTime, endTime };
    return call('POST', '/changes', { action: 'place', wishId: id, slot, note });
  };
  return { hall, season, call, asClub, apply, wish, place };
}

describe('before publication', () => {
  test('visitors cannot book the hours on offer, in a part either, while staff are warned', async () => {
    const third = await office.buildBookable({ title: 'Drittel' });
    const { hall, season, call } = await openRound({}, { relatedBookableIds: [third.id] });
    expect((await refusal(office.checkOut(third))).detail).toContain('gerade an Vereine vergeben (Winter)');
    const slots = await visitor('GET /api/{tenantId}/bookables/{id}/availability', {
      params: { ...params, id: hall.id },
      query: { startDate: day(0), endDate: day(0) },
    });
    expect(slots.filter(({ available }) => !available)).toMatchObject([period('17:00', '21:00')]);
    expect(await visitor('GET /api/catalogue/{id}', { params: third })).toMatchObject({
      openRounds: [{ firstDay: day(0) }],
    });
    expect(await (await visitor.fetch(`/belegungsplan/${hall.id}?date=${day(0)}`)).text()).toContain('In Vergabe');
    const query = { startDate: day(0), endDate: day(28), weekdays: [1], startTime: '18:00', endTime: '19:00' };
    const search = async (as) =>
      (await as('GET /api/{tenantId}/free-times', { params, query })).find(({ bookableId }) => bookableId === hall.id);
    expect((await search(visitor)).freeDates).toEqual([day(28)]);
    expect((await search(owner)).freeDates).toHaveLength(5);
    expect((await search(owner)).reservedDates).toEqual([day(0), day(7), day(14), day(21)]);
    await office.checkOut(hall, period('16:00', '17:00'));
    await office.checkOut(hall, period('18:00', '20:00', 5));
    await office.checkOut(hall, period('18:00', '20:00', 28));
    expect((await office.book(hall, period('18:00', '20:00', 1))).warnings.join()).toContain('an Vereine vergeben');

    await owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, firstDay: day(1) } });
    await office.checkOut(third);
    await call('DELETE', '');
    await office.checkOut(third, period('18:00', '20:00', 2));
  });

  test("an admin finds last season's times filled in, sees the demand, and applies until the deadline", async () => {
    const [club, rival] = await Promise.all([buildClub(), buildClub()]);
    const { hall, season, call, asClub, apply, wish } = await openRound();
    const recurringBooking = { repeatUnit: 'week', repeatOnWeekdays: [1, 3], repeatUntil: day(-8), team: 'E-Jugend' };
    const last = { ...period('18:00', '19:00', -21), customerId: club.id, mail: club.coach.mail, recurringBooking };
    await office.book(hall, last);
    const { suggestions, fingerprint } = await asClub(club, 'GET', '/{seasonId}/application');
    const options = [option(hall), option(hall, [3])];
    expect(suggestions).toEqual([
      { group: 'E-Jugend', minutes: 60, timesPerWeek: 2, coachMail: club.coach.mail, options },
    ]);

    // Two series without a team are two groups, even at one time.
    const lawn = await office.buildBookable({ title: 'Wiese', allowRecurringBooking: true });
    const { team: _team, ...nameless } = { ...recurringBooking, repeatOnWeekdays: [2] };
    for (const room of [hall, lawn])
      await office.book(room, { ...period('18:00', '19:00', -20), customerId: rival.id, recurringBooking: nameless });
    const both = await openRound({ bookableIds: [hall.id, lawn.id] });
    const names = (await both.asClub(rival, 'GET', '/{seasonId}/application')).suggestions.map(({ group }) => group);
    expect(names.toSorted()).toEqual(['Di 18:00–19:00, Halle', 'Di 18:00–19:00, Wiese']);

    await wish(rival, 1);
    await wish(rival, 1, { group: 'Maxis', options: [option(hall, [1], '18:00', '20:00')] });
    expect(await codeOf(apply(club, suggestions, {}, club.coach))).toBe('auth.forbidden');
    const saved = await apply(club, [{ ...suggestions[0], rank: 1 }], { fingerprint });
    const demand = await asClub(club, 'GET', '/{seasonId}/demand', { query: { bookableId: hall.id } });
    expect(demand.filter(({ weekday }) => weekday === 1).map(({ load }) => load)).toEqual([0, 1.5, 0.5, 0]);
    expect((await call('GET', '/wishes')).at(-1)).toMatchObject({ group: 'E-Jugend', rank: 2, isRanked: false });
    expect(await call('GET', '')).toMatchObject({ wishCount: 3, unrankedCount: 1 });
    expect(await codeOf(apply(club, [], { fingerprint }))).toBe('entity.stale');
    const atNoon = [{ ...saved.wishes[0], options: [option(hall, [1], '12:00', '13:00')] }];
    expect((await refusal(apply(club, atNoon))).errors).toEqual({
      'wishes.0.options.0.endTime': 'Zu dieser Zeit wird der Raum nicht vergeben.',
    });
    const [foreign] = await call('GET', '/wishes');
    expect(await codeOf(apply(club, [{ ...saved.wishes[0], id: foreign.id }]))).toBe('entity.stale');

    // A rank stays with its group.
    await call('PUT', '/wishes', { ...(await call('GET', '/wishes')).at(-1), rank: 1 });
    const change = async (more) => {
      await apply(club, [{ ...saved.wishes[0], ...more }]);
      return (await call('GET', '/wishes')).filter(({ customerId }) => customerId === club.id).map(({ rank }) => rank);
    };
    expect([await change({ timesPerWeek: 1 }), await change({ group: 'Herren' })]).toEqual([[1], [2]]);

    await owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, applyUntil: '2020-01-01' } });
    expect(await codeOf(apply(club, []))).toBe('season.closed');
  });

  test("an admin hands in single wishes on the round's own route, but sets no rank and touches no other club's", async () => {
    const [club, rival] = await Promise.all([buildClub(), buildClub()]);
    const { hall, season, call, wish } = await openRound();
    const asked = { customerId: club.id, group: 'Herren', rank: 1, minutes: 60, options: [option(hall)] };
    const save = (more, { api } = club.admin) =>
      api('PUT /api/{tenantId}/seasons/{id}/wishes', {
        params: { ...params, id: season.id },
        body: { ...asked, ...more },
      });
    const { id, rank } = await save();
    await call('PUT', '/ranks', { wishIds: [id], rank: 1 });
    await wish(club, 1, { group: '' });
    const later = [await save({ id, rank: 2 }), await save({ id, group: 'Damen' }), await save({ group: '' })];
    expect([rank, ...later.map((one) => one.rank)]).toEqual([2, 1, 2, 2]);
    expect(later.map((one) => one.isRanked)).toEqual([true, false, false]);

    // Staff can confirm the last rank. What they have not ranked stays last when a rank is added.
    await call('PUT', '/ranks', { wishIds: [id], rank: 2 });
    const ranks = [...season.ranks, 'Sonstige'];
    season.version = (await owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, ranks } })).version;
    expect((await call('GET', '/wishes')).map((one) => [one.rank, one.isRanked])).toEqual([
      [2, true],
      [1, true],
      [3, false],
    ]);

    const foreign = await wish(rival, 1);
    expect(await codeOf(save({ id: foreign.id }))).toBe('request.notFound');
    for (const person of [club.coach, rival.admin]) expect(await codeOf(save({}, person))).toBe('auth.forbidden');
    await owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, ranks, applyUntil: '2020-01-01' } });
    expect(await codeOf(save())).toBe('season.closed');
  });
});

describe('publishing', () => {
  test('makes released series at the previewed fees, and sends each club one notice', async () => {
    const [winner, loser] = await Promise.all([buildClub('TV <Sieger> & Co'), buildClub('SC Wartend')]);
    const { hall, season, call, asClub, wish, place } = await openRound({
      appealText: 'Widerspruch binnen eines Monats.',
    });
    const served = await wish(winner, 1);
    await wish(loser, 2);
    expect(await codeOf(call('POST', '/publication'))).toBe('season.notPublishable');
    await place(served, 1, 'Ligabetrieb');
    const stale = await call('GET', '/publication/preview');
    await office.book(hall, { ...period('18:30', '20:00', 7), name: 'Erna Einzeln' });
    expect(await codeOf(call('POST', '/publication', { fingerprint: stale.fingerprint }))).toBe('entity.stale');

    const preview = await call('GET', '/publication/preview');
    const figures = { seriesCount: 1, dateCount: 3, refusalCount: 1, priceEur: 30 };
    expect(preview).toMatchObject({ ...figures, placeableCount: 0, obstacles: [] });
    expect(preview.clubs[1].series[0].skippedDates).toMatchObject([{ date: day(7), isConflict: true }]);
    const publication = await call('POST', '/publication', { fingerprint: preview.fingerprint });
    expect(publication).toMatchObject(figures);
    expect(await codeOf(call('POST', '/publication'))).toBe('season.published');
    const dates = await listDates(winner);
    expect(dates.map(({ timeBegin }) => timeBegin)).toEqual(
      [0, 14, 21].map((at) => period('18:00', '19:00', at).timeBegin),
    );
    expect(await knex('booking_sums').where({ bookableId: hall.id, month: '' }).pluck('bookings')).toEqual([4]);
    expect(await codeOf(office.checkOut(hall))).toBe('checkout.unavailable');
    await office.checkOut(hall, period('19:00', '20:00'));

    const queued = await knex('outbox').where('payload', 'like', `%${winner.admin.mail}%`).pluck('payload');
    expect(queued.map((payload) => JSON.parse(payload).subject).slice(1)).toEqual(['Ihr Bescheid: Winter']);
    await knex('outbox').whereNot('payload', 'like', '%noticeId%').delete();
    const readNotice = async ({ admin }) =>
      textOf((await smtp.waitFor(({ recipients }) => recipients.includes(admin.mail))).attachments[0].content);
    const [granted, refused] = [await readNotice(winner), await readNotice(loser)];
    for (const text of ['TV <Sieger> & Co', 'Mo 18:00–19:00', '30,00', formatDate(day(7)), dates[0].recurringBookingId])
      expect(granted).toContain(text);
    expect(refused).toMatch(/von Hand an eine Gruppe mit Rang 1 \(Jugend\).*Widerspruch binnen eines Monats/);
    expect(granted + refused).not.toContain('Erna');
    expect(refused).not.toContain('Sieger');

    const [{ noticeIds }] = (await asClub(winner, 'GET', '')).filter(({ id }) => id === season.id);
    const foreign = await loser.admin.api.fetch(`/api/${office.id}/clubs/${loser.id}/notices/${noticeIds[0]}`);
    expect(foreign.status).toBe(404);
    const record = read(await (await owner.fetch(`/excel/${office.id}/seasons/${season.id}/record`)).arrayBuffer());
    const lines = utils
      .sheet_to_json(record.Sheets.Vergabeakte)
      .map(({ Art, Verein, Inhalt }) => `${Art} ${Verein} ${Inhalt}`);
    for (const line of [season.lot, 'Zugeteilt von Hand TV <Sieger>', 'Absage SC Wartend', 'Begründung: Ligabetrieb'])
      expect(lines.join()).toContain(line);
  });

  test("lets a clerk book the hall meanwhile, and then stores nothing in that booking's way", async () => {
    const club = await buildClub();
    const { hall, call, wish, place } = await openRound();
    await place(await wish(club, 1));
    for (const [week, interrupt] of [meanwhile, atTheLastMoment].entries()) {
      const { fingerprint } = await call('GET', '/publication/preview');
      interrupt(() => office.book(hall, period('18:00', '20:00', 7 * week)));
      expect(await codeOf(call('POST', '/publication', { fingerprint }))).toBe('entity.stale');
    }
    expect(await listDates(club)).toEqual([]);
    expect(await call('GET', '')).toMatchObject({ publishedAt: null });
    expect(await call('POST', '/publication')).toMatchObject({ dateCount: 2 });
  });

  test("lets the office work on a club's account meanwhile, and follows what it has done", async () => {
    const club = await buildClub();
    const { hall, call, apply, place } = await openRound();
    const asked = { group: 'Minis', minutes: 60, options: [option(hall)], coachMail: club.coach.mail };
    await place((await apply(club, [asked])).wishes[0]);
    const customerId = club.id;
    const save = (body) => owner('PUT /api/{tenantId}/customers', { params, body: { id: customerId, ...body } });
    meanwhile(async () => {
      await save({ bookerMails: [club.admin.mail] });
      // That has the publication start again, and this is its second attempt.
      meanwhile(async () => {
        await office.book(hall, { ...period('08:00', '09:00', 1), customerId, isCommitted: true });
        const body = { customerId, amountEur: 25, date: day(-90), method: 'CASH' };
        await owner('POST /api/{tenantId}/ledger', { params, body });
        await save({ phone: '01234 99' });
      });
    });
    await call('POST', '/publication');

    const dates = (await listDates(club)).filter(({ recurringBookingId }) => recurringBookingId);
    expect(dates.map(({ mail, paidCents }) => [mail, paidCents])).toEqual(
      [1000, 500, 0, 0].map((cents) => [club.admin.mail, cents]),
    );
    const books = await readBooks({ query: (sql, values) => knex.raw(sql, values) }, office.id);
    expect(findLedgerBreaches(books)).toEqual([]);
  });

  test('a time that a coach gives up goes down the waiting list until a club accepts', async () => {
    const [holder, first, second, third] = await Promise.all([buildClub(), buildClub(), buildClub(), buildClub()]);
    const { hall, season, call, asClub, apply, wish, place } = await openRound();
    const asked = { group: 'Minis', minutes: 60, options: [option(hall)], coachMail: holder.coach.mail };
    await place((await apply(holder, [asked])).wishes[0]);
    await wish(first, 1);
    await place(await wish(second, 1, { timesPerWeek: 2, options: [option(hall, [1, 2])] }), 2);
    await wish(third, 2, { options: [option(hall, [1], '17:00', '21:00')] });
    expect(await call('GET', '/publication/preview')).toMatchObject({ placeableCount: 1 });
    await call('POST', '/publication');
    const listOffers = async () => {
      await offerGivenUpTimes.run(services);
      return (await call('GET', '/waiting-list')).map(({ offers }) => offers[0]?.state);
    };
    const ids = (await listDates(holder)).map(({ id }) => id);
    const giveBack = (some) =>
      holder.coach.api('POST /api/{tenantId}/mybookings/reject', { params, body: { ids: some } });

    await giveBack(ids.slice(3));
    expect(await listOffers()).toEqual([undefined, undefined, undefined]);
    await giveBack(ids.slice(1, 3));
    expect(await listOffers()).toEqual(['open', undefined, undefined]);
    await knex('season_offers').update({ answerUntil: '2020-01-01' });
    expect(await listOffers()).toEqual(['lapsed', 'open', undefined]);
    const { id: offerId, series } = (await call('GET', '/waiting-list'))[1].offers[0];
    expect(series).toMatchObject({ dateCount: 3, priceEur: 30 });
    const answer = (club, id, body) =>
      asClub(club, 'POST', '/{seasonId}/offers/{offerId}', { ids: { offerId: id }, body });
    expect(await codeOf(answer(third, offerId, { accepts: true }))).toBe('request.notFound');
    await call('POST', '/offers/{offerId}', { accepts: false }, { offerId });

    const [offer] = (await asClub(third, 'GET', '')).find(({ id }) => id === season.id).offers;
    expect(offer).toMatchObject({ firstDay: day(7), dateCount: 3, priceEur: 30 });
    expect(await codeOf(answer(third, offer.id, { accepts: true, expectedPriceEur: 20 }))).toBe(
      'checkout.priceChanged',
    );
    await answer(third, offer.id, { accepts: true, expectedPriceEur: 30 });
    expect(await codeOf(answer(third, offer.id, { accepts: true }))).toBe('entity.stale');
    expect(await listDates(third)).toHaveLength(3);
    expect(await listOffers()).toEqual(['lapsed', 'declined', 'accepted']);
  });

  test('two open offers for the same time each show all its dates, until one is accepted', async () => {
    const [holder, first, second] = await Promise.all([buildClub(), buildClub(), buildClub()]);
    const { hall, call, wish, place } = await openRound();
    const options = [option(hall, [1], '18:00', '20:00')];
    await place(await wish(holder, 1, { options }));
    await place(await wish(holder, 1, { options, group: 'Senioren' }), 1, undefined, ['19:00', '20:00']);
    for (const club of [first, second]) await wish(club, 2, { options, minutes: 120 });
    await call('POST', '/publication');
    for (const { id } of await listDates(holder))
      await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: {} });
    await offerGivenUpTimes.run(services);

    const listOffers = async () => (await call('GET', '/waiting-list')).flatMap(({ offers }) => offers);
    const offers = await listOffers();
    const series = { dateCount: 4, priceEur: 80 };
    expect(offers).toMatchObject([{ series }, { series }]);
    await call('POST', '/offers/{offerId}', { accepts: true }, { offerId: offers[1].id });
    expect((await listOffers()).find(({ id }) => id === offers[0].id).series.dateCount).toBe(0);
  });

  test('a notice follows a merge, and goes with the erasure of its recipient', async () => {
    const save = (body) => owner('PUT /api/{tenantId}/customers', { params, body });
    const [kept, duplicate] = [
      await save({ name: 'Yvonne Yoga', mail: 'yoga@post.example' }),
      await save({ name: 'Y. Yoga' }),
    ];
    const { call, wish, place } = await openRound();
    await place(await wish(await buildClub(), 1));
    await wish(duplicate, 2);
    const merge = { params: { ...params, id: kept.id }, body: { duplicateId: duplicate.id } };
    await knex.transaction(async (publication) => {
      await publication('seasons').where({ tenantId: params.tenantId }).increment('lockCount');
      const refused = [
        owner('POST /api/{tenantId}/customers/{id}/merge', merge),
        owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: duplicate.id } }),
      ];
      expect(await Promise.all(refused.map(codeOf))).toEqual(['season.publishing', 'season.publishing']);
    });
    await call('POST', '/publication');
    await owner('POST /api/{tenantId}/customers/{id}/merge', merge);
    expect((await call('GET', '/publication')).notices[1]).toMatchObject({ customerId: kept.id, isMailed: false });
    await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: kept.mail } });
    expect(await call('GET', '/waiting-list')).toEqual([]);
    expect(JSON.stringify([await knex('season_notices'), await knex('season_publications')])).not.toContain('Yoga');
  });
});
