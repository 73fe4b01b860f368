import { addDays } from '#common/domain/time.ts';
import { expect, expectAccessible, test } from '#test/support/browser.ts';
import {
  checkoutPath,
  expectNoSidewaysScrolling,
  fillContact,
  hoursOn,
  nextMonth,
  openOffice,
  order,
  phone,
  summaryOf,
  uniqueWord,
} from '#test/support/portal.ts';

test.use({ ...phone, viewport: { width: 320, height: 640 } });

const day = nextMonth();
const cardsOf = (page) => page.getByRole('main').getByRole('heading', { level: 3 });
const PIXEL = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');

const addEvent = (api, { tenantId }, name, fields = {}) =>
  api('PUT /api/{tenantId}/events', {
    params: { tenantId },
    query: { withTickets: true },
    body: {
      isPublic: true,
      information: { name, startDate: day, startTime: '19:00', teaserText: 'Ein Abend mit "Musik" & <Gesang>' },
      attendees: {
        needsRegistration: true,
        maxAttendees: 4,
        priceCategories: [
          { name: 'Erwachsene', price: 18 },
          { name: 'Kinder', price: 5 },
        ],
      },
      ...fields,
    },
  });

/** Changes the installation's settings for the length of `work`. */
async function withInstance(api, settings, work) {
  const before = await api('GET /api/instances/public');
  await api('PUT /api/instances', { body: settings });
  try {
    await work();
  } finally {
    await api('PUT /api/instances', {
      body: Object.fromEntries(Object.keys(settings).map((key) => [key, before[key]])),
    });
  }
}

test('a family books the last seats of an event, in two kinds of ticket', async ({ page, api }) => {
  const office = await openOffice(api);
  const word = uniqueWord();
  const event = await addEvent(api, office, `Konzert ${word}`, {
    speakers: [{ name: 'Dora Taktstock', emailAddress: 'privat@post.example' }],
    schedules: [{ date: day, schedules: [{ time: '19:00', description: 'Ouvertüre' }] }],
    images: ['/favicon.svg'],
  });
  await office.book({ id: event.ticketIds[0] });

  await page.goto(`/objektanzeige?search=${word}`);
  await expect(cardsOf(page)).toHaveText([`Konzert ${word}`]);
  await expect(page.locator('.tile')).toContainText('ab 5,00 €noch 3 Plätze frei');
  await page.getByRole('link', { name: 'Konzert' }).click();
  await expect(page.getByRole('main')).toContainText(/19:00Ouvertüre.*Dora Taktstock/);
  await expect(page.getByRole('link', { name: 'Bild 1' })).toBeVisible();

  await page.getByRole('textbox', { name: 'Anzahl Erwachsene' }).fill('2');
  await expect(page.locator('.action-bar')).toContainText('36,00 €');
  await page.getByRole('textbox', { name: 'Anzahl Kinder' }).fill('5');
  await expect(page.locator('.action-bar')).toContainText('41,00 €3 Tickets');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  await page.getByRole('button', { name: 'Weiter' }).click();
  await page.getByRole('link', { name: 'Zurück zur Veranstaltung' }).click();
  await page.getByRole('button', { name: 'Weiter' }).click();
  await fillContact(page);
  const id = await order(page);
  const booking = await api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: office.tenantId, id } });
  expect(booking).toMatchObject({ priceEur: 41, bookableItems: [{ amount: 2 }, { amount: 1 }] });

  await page.goto(`/event-detail/${event.id}`);
  await expect(page.getByRole('region', { name: 'Tickets' })).toContainText('ausgebucht');
  await expect(page.getByRole('textbox')).toHaveCount(0);
});

test('a coupon lowers the price, and a code that is wrong or not redeemed stops the order', async ({ page, api }) => {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const coupon = { id: 'SOMMER', description: 'Sommer', type: 'percentage', discount: 50, maxAmount: 1 };
  await api('PUT /api/{tenantId}/coupons', { params, body: coupon });
  await page.goto(checkoutPath(await office.offer(), hoursOn(day, '18:00', '20:00')));
  await fillContact(page);
  await page.getByRole('button', { name: 'Gutschein einlösen' }).click();
  const code = page.getByLabel('Gutscheincode');

  await code.fill('Winter');
  await code.press('Enter');
  await expect(code).toHaveAccessibleDescription('Den Gutschein „Winter“ gibt es nicht.');
  await expect(summaryOf(page).locator('.total')).toContainText('23,80 €');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  await code.fill(' sommer ');
  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
  await expect(code).toBeFocused();
  await expect(code).toHaveAccessibleDescription(/lösen Sie den Gutschein ein/);
  await page.getByRole('button', { name: 'Einlösen', exact: true }).click();
  await expect(summaryOf(page)).toContainText('Gutschein−11,90 €Gesamt11,90 €');
  const id = await order(page);
  expect(await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } })).toMatchObject({
    priceEur: 11.9,
    couponCode: 'SOMMER',
  });
});

test('a day leaves what is free or takes place then; the map loads only when asked', async ({ page, api, server }) => {
  const office = await openOffice(api);
  const word = uniqueWord();
  const at = (latitude) => ({ coordinates: { latitude, longitude: 7.17 } });
  const hall = await office.offer({ title: `Aula ${word}`, minBookingDuration: 2, ...at(49.46) });
  await office.offer({ title: `Keller ${word}`, ...at(49.47) });
  await office.offer({ title: `Zelt ${word}`, type: 'resource', isScheduleRelated: false });
  await addEvent(api, office, `Lesung ${word}`, { eventAddress: at(49.47) });
  await office.book(hall, hoursOn(day, '00:00', '11:00'));
  await office.book(hall, hoursOn(day, '12:00', '24:00'));

  await withInstance(api, { mapTileUrl: `${server.url}/kacheln/{z}/{x}/{y}.gif` }, async () => {
    let tiles = 0;
    await page.route('**/kacheln/**', (route) => (tiles++, route.fulfill({ contentType: 'image/gif', body: PIXEL })));
    await page.goto(`/objektanzeige?search=${word}`);
    await page.getByRole('button', { name: 'Filter' }).click();
    await page.getByLabel('Frei oder geplant am').fill(day);
    await expect(cardsOf(page)).toHaveText([/Lesung/, /Keller/, /Zelt/]);
    await page.getByLabel('Frei oder geplant am').fill(addDays(day, 1));
    await expect(cardsOf(page)).toHaveText([/Aula/, /Keller/, /Zelt/]);
    await page.getByRole('button', { name: 'Jeder Tag' }).click();

    await page.getByRole('button', { name: 'Karte', exact: true }).click();
    await expect(page.getByRole('main')).toContainText(
      /3 Ergebnisse auf der Karte.*1 weiteres Ergebnis hat keinen Ort/,
    );
    expect(tiles).toBe(0);
    await page.getByRole('button', { name: 'Karte laden' }).click();
    await page.getByRole('button', { name: `Lesung ${word}, Keller ${word}` }).press('Enter');
    await expect(cardsOf(page)).toHaveText([/Lesung/, /Keller/]);
    await expect.poll(() => tiles).toBeGreaterThan(0);
    await expectAccessible(page);
    await expectNoSidewaysScrolling(page);
  });
});

test('the served HTML names its offer or event, and the frame shows the installation', async ({
  page,
  api,
  server,
}) => {
  const office = await openOffice(api);
  const event = await addEvent(api, office, 'Chor $& </title>');
  const hidden = await office.offer({ title: 'Tresor', isPublic: false });
  const [hall] = await api('GET /api/catalogue', { query: { search: 'Sporthalle am Stadtpark' } });
  const headOf = async (path) =>
    page.evaluate(
      (html) => {
        const head = new DOMParser().parseFromString(html, 'text/html');
        const content = (name) => head.querySelector(`[name="${name}"], [property="${name}"]`)?.content;
        return { title: head.title, description: content('description'), picture: content('og:image') };
      },
      await (await page.request.get(path)).text(),
    );

  const settings = {
    pageTitlePrefix: 'Musterkreis',
    isTestSystem: true,
    feedbackUrl: 'mailto:portal@musterstadt.example',
    contactAddress: 'Rathaus </script>',
    dataProtectionUrl: 'https://musterstadt.example/datenschutz',
    legalNoticeUrl: 'https://musterstadt.example/impressum',
    accessibilityUrl: 'https://musterstadt.example/barrierefreiheit',
  };
  await withInstance(api, settings, async () => {
    expect(await headOf(`/event-detail/${event.id}`)).toMatchObject({
      title: 'Musterkreis – Chor $& </title>',
      description: expect.stringMatching(/19:00 Uhr · Ein Abend mit "Musik" & <Gesang>$/),
    });
    expect((await headOf(`/bookable-detail/${hidden.id}`)).title).toBe('Musterkreis – Angebote');
    const { title, picture } = await headOf(`/bookable-detail/${hall.id}`);
    expect([title, picture]).toEqual([`Musterkreis – ${hall.title}`, `${server.url}${hall.imgUrl}&width=960`]);
    expect((await page.request.get(picture)).headers()['content-type']).toBe('image/webp');

    await page.goto('/login');
    await expect(page.getByRole('banner')).toContainText('Testsystem');
    for (const [name, href] of [
      ['Feedback', settings.feedbackUrl],
      ['Datenschutz', settings.dataProtectionUrl],
      ['Impressum', settings.legalNoticeUrl],
      ['Barrierefreiheit', settings.accessibilityUrl],
    ]) {
      await expect(page.getByRole('contentinfo').getByRole('link', { name })).toHaveAttribute('href', href);
    }
    await page.getByRole('link', { name: 'Kontakt' }).click();
    await expect(page).toHaveTitle('Musterkreis – Kontakt');
    await expect(page.getByRole('main')).toContainText(/Sportamt Musterstadt.*Rathaus <\/script>/);
    await expectAccessible(page);
  });
});
