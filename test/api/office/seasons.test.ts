import { describe, expect, test } from 'vitest';
import { day, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, buildTenant } = await startTestServer();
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
    expect(saved).toMatchObject({ rank: 2, timesPerWeek: 1, customerName: 'TV Musterstadt' });
    expect(await call('GET', '/wishes')).toEqual([saved]);

    const detail = async (request) => (await refusal(request)).detail;
    expect(await detail(wish(sc, 3, monday))).toBe('In dieser Runde gibt es keinen Rang 3.');
    expect(await detail(wish(sc, 1, monday, { minutes: 90 }))).toMatch('passen keine 90 Minuten');
    expect(await detail(wish(sc, 1, [option(other, [1], '18:00', '19:00')]))).toMatch('„Aula“ wird in dieser Runde');
    const change = (more) => owner('PUT /api/{tenantId}/seasons', { params, body: { ...season, ...more } });
    expect(await detail(change({ ranks: ['Alle'] }))).toMatch('Wünsche mit Rang 2');
    expect(await change({ name: 'Sommer', skipsHolidayPeriods: undefined })).toMatchObject({
      skipsHolidayPeriods: true,
      lot: season.lot,
      wishCount: 1,
    });
    expect((await refusal(change({}))).code).toBe('entity.stale');
  });
});
