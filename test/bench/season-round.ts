import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { tenantInput } from '#test/support/factories.ts';
import { signInAt } from '#test/support/server-process.ts';
import { timed } from './load.ts';

const [HALLS, CLUBS, WISHES] = [25, 125, 500];
const WEEKDAYS = [1, 2, 3, 4, 5];

/** Each hall has four times of 90 minutes a weekday, and as many wishes. All of them can be served. */
async function openRound(owner, params) {
  const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const [halls, clubs] = [[], []];
  while (halls.length < HALLS) {
    const priceCategories = [{ priceEur: 6, interval: { start: null, end: null }, fixedPrice: false }];
    const hall = { type: 'room', title: `Halle ${halls.length}`, isScheduleRelated: true, priceType: 'per-hour' };
    halls.push((await save('bookables', { ...hall, priceCategories })).id);
  }
  while (clubs.length < CLUBS) clubs.push((await save('customers', { company: `Verein ${clubs.length}` })).id);

  const firstDay = addDays(localDateOf(Date.now()), 30);
  const evening = { startTime: '16:00', endTime: '22:00' };
  const { id } = await save('seasons', {
    name: 'Saison',
    firstDay,
    lastDay: addDays(firstDay, 26 * 7 - 1),
    applyUntil: addDays(firstDay, -32),
    bookableIds: halls,
    ranks: ['Jugend', 'Erwachsene'],
    hours: [{ bookableIds: [], weekdays: WEEKDAYS, ...evening }],
  });
  for (let number = 0; number < WISHES; number++) {
    const weekday = WEEKDAYS[Math.floor(number / HALLS) % WEEKDAYS.length];
    await save(`seasons/${id}/wishes`, {
      customerId: clubs[Math.floor(number / 4)],
      group: `Gruppe ${number}`,
      rank: 1 + (number % 2),
      minutes: 90,
      timesPerWeek: 1,
      options: [{ bookableIds: [halls[number % HALLS]], weekdays: [weekday], ...evening }],
    });
  }
  return id;
}

/** It has a tenant of its own, which is deleted afterwards. The round is too easy to say anything about the solver. */
export async function seasonRound({ url, record }) {
  const owner = await signInAt(url);
  const body = tenantInput({ id: `saison${randomUUID().slice(0, 8)}` });
  const params = { tenantId: (await owner('POST /api/tenants', { body })).id };
  const id = await openRound(owner, params);
  const ask = (method, step, input) =>
    owner(`${method} /api/{tenantId}/seasons/${id}/${step}`, { params, body: input });

  await ask('POST', 'proposal', { limitSeconds: 45 });
  while ((await ask('GET', 'proposal')).isRunning) await sleep(250);
  const { fingerprint } = await ask('GET', 'publication/preview');
  const { ms, result } = await timed(() => ask('POST', 'publication', { fingerprint }));
  assert.equal(result.seriesCount, WISHES);
  record('publishing a season of 500 series', ms / 1000, 's', { atMost: 60, note: `${result.dateCount} dates` });
  await owner('DELETE /api/tenants/{tenantId}', { params });
}
