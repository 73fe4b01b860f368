/** The demo town has no round, so these pictures get a tenant of their own. This file runs last, and so no other picture shows it. */
import { addDays, localDateOf } from '#common/domain/time.ts';
import { expect, signIn, test } from '#test/support/browser.ts';
import { tenantInput } from '#test/support/factories.ts';
import { HANDBOOK_VIEWPORT, photographChapter } from './camera.ts';

test.use({ viewport: HANDBOOK_VIEWPORT });

const halls = ['Jahnhalle', 'Nordhalle', 'Schulturnhalle', 'Halle am See'];
const clubs = [
  'TV Musterstadt',
  'SV Beispieldorf',
  'Judo-Club',
  'Handballfreunde',
  'Tanzkreis',
  'Volleyballgemeinschaft',
];
const groups = [
  ['Minis', 1],
  ['D-Jugend', 1],
  ['B-Jugend', 1],
  ['Damen', 2],
  ['Herren', 2],
  ['Freizeit', 3],
];

async function buildRound(api) {
  const body = tenantInput({
    name: 'Schul- und Sportamt',
    location: 'Markt 1, 01234 Musterstadt',
    capabilities: ['seasons'],
  });
  const params = { tenantId: (await api('POST /api/tenants', { body })).id };
  const save = async (kind, record) => (await api(`PUT /api/{tenantId}/${kind}`, { params, body: record })).id;
  const openingHours = [{ weekdays: [1, 2, 3, 4, 5], startTime: '16:00', endTime: '22:00' }];
  const hall = { type: 'room', isScheduleRelated: true, isOpeningHoursRelated: true, openingHours };
  const price = { priceType: 'per-hour', priceCategories: [{ priceEur: 6 }] };
  const bookableIds = [];
  for (const title of halls) bookableIds.push(await save('bookables', { ...hall, ...price, title }));
  const day = (offset) => addDays(localDateOf(Date.now()), offset);
  const days = { applyUntil: day(14), firstDay: day(60), lastDay: day(150) };
  const ranks = ['Jugend', 'Wettkampf', 'Freizeit'];
  const round = {
    params: { ...params, id: await save('seasons', { name: 'Nächste Saison', ...days, bookableIds, ranks }) },
  };

  for (const [place, company] of clubs.entries()) {
    const customerId = await save('customers', { company, mail: `vorstand${place}@verein.example` });
    for (const [index, [group, rank]] of groups.entries()) {
      const hours = rank === 1 ? { startTime: '16:00', endTime: '19:00' } : { startTime: '18:00', endTime: '21:00' };
      const weekdays = [1 + ((place + index) % 3), 4 + (index % 2)];
      const options = [{ bookableIds: [bookableIds[place % 4]], weekdays, ...hours }];
      const wish = { customerId, group, rank, minutes: 90, timesPerWeek: 2, options };
      await api('PUT /api/{tenantId}/seasons/{id}/wishes', { ...round, body: wish });
    }
  }
  await api('POST /api/{tenantId}/seasons/{id}/proposal', { ...round, body: {} });
  const isRunning = async () => (await api('GET /api/{tenantId}/seasons/{id}/plan', round)).isRunning;
  await expect.poll(isRunning, { timeout: 120_000 }).toBe(false);
  return round.params;
}

test('a round from its wishes to its notices', async ({ page, api }) => {
  test.slow();
  const { tenantId, id } = await buildRound(api);
  await signIn(page);
  await page.goto(`/admin/saisonvergabe/${id}?tenant=${tenantId}`);

  await page.getByRole('radio', { name: 'Wünsche' }).click();
  await page
    .getByRole('row', { name: /Handballfreunde/ })
    .first()
    .waitFor();
  await photographChapter(page, 'season-wishes');

  await page.getByRole('radio', { name: 'Plan' }).click();
  await page
    .getByRole('region', { name: 'Details' })
    .getByRole('button', { name: /, Freizeit/ })
    .first()
    .click();
  await page.getByText('Nur passende Hallen').click();
  await photographChapter(page, 'season-plan');

  await page.getByRole('radio', { name: 'Bescheide' }).click();
  await page
    .getByRole('row', { name: /Handballfreunde/ })
    .first()
    .waitFor();
  await photographChapter(page, 'season-notices');
});
