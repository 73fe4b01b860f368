import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { formatDate } from '#common/domain/format.ts';
import { grantsWhere } from '#common/domain/permissions.ts';
import { addDays, localDateOf, weekdayOf } from '#common/domain/time.ts';
import { clientFor } from '#test/support/api.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { button, field, fill, toggle } from '#test/support/controls.ts';
import { PASSWORD, uniqueMail } from '#test/support/factories.ts';
import { fillContact, hoursOn, nextMonth, openOffice, order, phone, pickDay } from '#test/support/portal.ts';

const day = nextMonth();
const picture = await sharp({ create: { width: 64, height: 64, channels: 3, background: 'teal' } })
  .png()
  .toBuffer();

const entry = (within, name) => within.getByRole('listitem', { name, exact: true });
const card = (page, name) => page.getByRole('article', { name, exact: true });

async function choose(page, title, action) {
  await button(page, `Aktionen für ${title}`).click();
  await page.getByRole('menuitem', { name: action }).click();
  await expect(page.getByRole('menu')).toBeHidden();
}

async function enterOffice(page, api, path, settings) {
  const office = await openOffice(api, settings);
  const params = { tenantId: office.tenantId };
  await signIn(page);
  await page.goto(`/admin/${path}?tenant=${office.tenantId}`);
  return {
    ...office,
    params,
    bookables: () => api('GET /api/{tenantId}/bookables', { params }),
    events: () => api('GET /api/{tenantId}/events', { params }),
    booking: (id) => api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } }),
  };
}

async function startRoom(page, title) {
  await button(page, 'Raum erstellen').click();
  await field(page, 'Titel').fill(title);
  await toggle(page, 'Öffentlich sichtbar');
}

/** The clerk's page becomes a citizen's phone. */
async function visit(page, path) {
  await page.context().clearCookies();
  await page.setViewportSize(phone.viewport);
  await page.goto(path);
}

async function saveAndVisit(page, office, title) {
  await button(page, 'Speichern').click();
  await expect(card(page, title)).toBeVisible();
  const saved = (await office.bookables()).find((bookable) => bookable.title === title);
  await visit(page, `/bookable-detail/${saved.id}`);
  return saved;
}

async function proceed(page) {
  await button(page, 'Weiter').click();
  await fillContact(page);
}

test('a hall by the calendar, with opening hours, graduated prices and house rules', async ({ page, api }) => {
  const office = await enterOffice(page, api, 'raeume');
  await startRoom(page, 'Aula');
  await page.getByRole('textbox', { name: 'Beschreibung' }).fill('Mit Bühne');
  await fill(page, { Mindestdauer: '2', 'MwSt.': '19' });
  await toggle(page, 'Öffnungszeiten beachten');
  const hours = entry(page, 'Öffnungszeit 1');
  for (const weekday of await hours.getByRole('group').getByRole('button').all()) await weekday.click();
  await fill(hours, { Beginn: '8 Uhr', Ende: '19.30' });
  await toggle(page, 'Sonderöffnungszeiten beachten');
  await fill(entry(page, 'Sonderöffnungszeit 1'), { Datum: formatDate(addDays(day, 1)) });

  await toggle(page, 'Staffelpreise');
  await fill(entry(page, 'Preiskategorie 1'), { Bis: '2', 'Preis (netto)': '12,50' });
  await button(page, 'Preiskategorie hinzufügen').click();
  await expect(field(entry(page, 'Preiskategorie 2'), 'Von')).toHaveValue('2');
  await fill(entry(page, 'Preiskategorie 2'), { Bis: '2' });
  await expect(page.getByText('Kategorie 2 gilt nie')).toBeVisible();
  await fill(entry(page, 'Preiskategorie 2'), { Von: '3', Bis: '', 'Preis (netto)': '10' });
  await expect(page.getByText('Die Staffel hat eine Lücke')).toBeVisible();
  await expect(field(page, 'Preis im Beispiel')).toHaveText('29,75 €, darin 4,75 € MwSt.');

  await button(page, 'Anhang hinzufügen').click();
  await fill(entry(page, 'Anhang 1'), { Titel: 'Hausordnung' });
  await toggle(page, 'Zustimmung erforderlich');
  await expectAccessible(page);

  await saveAndVisit(page, office, 'Aula');
  await expect(page.getByText('Mit Bühne')).toBeVisible();
  await pickDay(page, day);
  await expect(page.getByRole('group', { name: 'Freie Zeiten' }).getByRole('button')).toHaveText(['08:00–19:30']);
  await expect(page.locator(`[data-date="${addDays(day, 1)}"]`)).toBeDisabled();
  await page.getByLabel('Beginn').selectOption({ label: '10:00 Uhr' });
  await page.getByLabel('Ende').selectOption({ label: '14:00 Uhr' });
  await proceed(page);
  await page.getByRole('checkbox', { name: /Hausordnung/ }).check();
  expect(await office.booking(await order(page))).toMatchObject({ ...hoursOn(day, '10:00', '14:00'), priceEur: 47.6 });
});

test('a hut at fixed times for a flat price, booked with a coupon', async ({ page, api }) => {
  const office = await enterOffice(page, api, 'gutscheine');
  await button(page, 'Gutschein erstellen').click();
  await field(page, 'Typ').selectOption('Prozent');
  await fill(page, { Gutscheinnummer: 'Sommer', Beschreibung: 'Sommeraktion', Wert: '110', 'Maximale Anzahl': '1' });
  await button(page, 'Speichern').click();
  await expect(page.getByRole('alert').getByText('Der Höchstwert für den Prozentsatz beträgt 100')).toBeVisible();
  await expectAccessible(page);
  await fill(page, { Wert: '10' });
  await page.locator('[data-field="validTo"] input').first().fill(formatDate(day));
  await field(page, 'Wert').focus();
  await button(page, 'Speichern').click();
  await expect(page.getByRole('row', { name: /Sommer/ })).toContainText(
    new RegExp(`0 von 1.*${formatDate(day)}.*23:59`),
  );

  await page.getByRole('link', { name: 'Räume' }).click();
  await startRoom(page, 'Grillhütte');
  await toggle(page, 'Kalenderbuchung');
  await toggle(page, 'Feste Buchungszeiten');
  const time = entry(page, 'Buchungszeit 1');
  await time
    .getByRole('group')
    .getByRole('button')
    .nth((weekdayOf(day) + 6) % 7)
    .click();
  await fill(time, { Beginn: '19', Ende: '2' });
  await fill(page, { 'Preis (netto)': '150 €' });
  await toggle(page, 'Pauschalpreis');

  await saveAndVisit(page, office, 'Grillhütte');
  await pickDay(page, day);
  await proceed(page);
  await button(page, 'Gutschein einlösen').click();
  await page.getByLabel('Gutscheincode').fill(' sommer ');
  await button(page, 'Einlösen').click();
  await expect(page.locator('.total').first()).toContainText('135,00 €');
  expect(await office.booking(await order(page))).toMatchObject({
    timeBegin: hoursOn(day, '19:00', '20:00').timeBegin,
    priceEur: 135,
  });

  await signIn(page);
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto('/admin/gutscheine');
  await page.getByText('Keine Gutscheine mehr verfügbar').click();
  await page.keyboard.press('Delete');
  await expect(page.getByText('Sind Sie sicher, dass Sie den Gutschein Sommer löschen wollen?')).toBeVisible();
  await button(page, 'Ja').click();
  await expect(page.getByText('Keine Daten vorhanden')).toBeVisible();
});

for (const { mode, startsRight } of [
  { mode: 'Wochenbuchung', startsRight: (date) => weekdayOf(date) === 1 },
  { mode: 'Monatsbuchung', startsRight: (date) => date.endsWith('-01') },
]) {
  test(`an office by ${mode}`, async ({ page, api }) => {
    const office = await enterOffice(page, api, 'raeume');
    await startRoom(page, 'Büro');
    await toggle(page, 'Kalenderbuchung');
    await toggle(page, mode);
    await fill(page, { 'Preis (netto)': '1.234,50 €' });
    await toggle(page, 'Buchungen automatisch freigeben');

    await saveAndVisit(page, office, 'Büro');
    await expect(page.getByText(mode === 'Wochenbuchung' ? '/ Woche' : '/ Monat').first()).toBeVisible();
    await page.getByRole('radio').nth(1).click();
    await proceed(page);
    const booking = await office.booking(await order(page));
    expect(booking).toMatchObject({ priceEur: 1234.5, state: 'confirmed' });
    expect(startsRight(localDateOf(booking.timeBegin))).toBe(true);
  });
}

test('the list filters, duplicates and deletes, and the form keeps what is unsaved', async ({ page, api }) => {
  const office = await enterOffice(page, api, 'raeume');
  const hall = await office.offer({ title: 'Halle', tags: ['Sport'] });
  await office.offer({ title: 'Keller', isPublic: false });
  const { id } = await office.book(hall, hoursOn(day, '10:00', '11:00'));
  await page.reload();

  await button(page, 'Filter').click();
  await toggle(page, 'Sport');
  await expect(page).toHaveURL(/tags=Sport/);
  await expect(page.getByRole('article')).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await choose(page, 'Halle', 'Duplizieren');
  await expect(card(page, 'Halle (Kopie)')).toContainText('nicht öffentlich');
  await button(page, 'Halle (Kopie)').press('Delete');
  await button(page, 'Ja').click();
  await expect(card(page, 'Halle (Kopie)')).toBeHidden();
  await choose(page, 'Halle', 'Löschen');
  await button(page, 'Ja').click();
  await expect(page.getByText(/künftige Buchungen/)).toContainText(id);

  await page.getByRole('radio', { name: 'Tabelle' }).click();
  await page.getByRole('row', { name: /Halle/ }).dblclick();
  await page.locator('[data-field="flags"] input').fill('Ohne Enter');
  await fill(page, { Titel: 'Sporthalle' });
  await button(page, 'Abbrechen').click();
  await button(page, 'Weiter bearbeiten').click();
  await button(page, 'Speichern').click();
  await expect(page.getByRole('row', { name: /Sporthalle/ })).toBeVisible();
  expect((await office.bookables())[0]).toEqual({ ...hall, title: 'Sporthalle', flags: ['Ohne Enter'], version: 2 });
});

test('pictures are uploaded or dropped, lists are dragged, and a place is picked on the map', async ({ page, api }) => {
  // The map's tiles come from this server.
  const tile = { mapTileUrl: '/tiles/{z}/{x}/{y}.png' };
  await page.route('**/api/instances/public', async (route) =>
    route.fulfill({ json: { ...(await api('GET /api/instances/public', {})), ...tile } }),
  );
  await page.route('**/tiles/**', (route) => route.fulfill({ body: picture, contentType: 'image/png' }));
  const office = await enterOffice(page, api, 'ressourcen', { applications: [{ id: 'pareva', active: true }] });
  await button(page, 'Ressource erstellen').click();
  await fill(page, { Titel: 'Bierzeltgarnitur', Anzahl: '20', 'Preis (netto)': '4' });
  await toggle(page, 'Öffentlich sichtbar');

  await button(page, 'Bild auswählen').click();
  await expect(page.getByText('Keine Dateien vorhanden')).toBeVisible();
  async function upload(name, buffer) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Datei hochladen').click()]);
    await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
  }
  await upload('bank.jpg', picture);
  await expect(page.getByText('Der Inhalt der Datei passt nicht zur Dateiendung "jpg"')).toBeVisible();
  await expectAccessible(page);
  await upload('falsch.png', picture);
  await button(page, 'Bild auswählen').click();
  await button(page, 'falsch.png löschen').click();
  await button(page, 'Ja').click();
  await expect(page.getByText('Keine Dateien vorhanden')).toBeVisible();
  await upload('bank.png', picture);
  await expect(field(page, 'Bild')).toHaveValue('bank.png');

  await button(page, 'Auf der Karte wählen').click();
  await page.getByRole('application', { name: 'Karte' }).click();
  await expect(field(page, 'Breitengrad')).toHaveValue(/^49\.46\d{1,4}$/);

  for (const [index, title] of ['Aufbau', 'Pflege'].entries()) {
    await button(page, 'Anhang hinzufügen').click();
    await fill(entry(page, `Anhang ${index + 1}`), { Titel: title });
  }
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['Trocken lagern'], 'pflege.txt'));
    return transfer;
  });
  for (const type of ['dragenter', 'dragover', 'drop'])
    await field(entry(page, 'Anhang 2'), 'Datei').dispatchEvent(type, { dataTransfer });
  await expect(field(entry(page, 'Anhang 2'), 'Datei')).toHaveValue('pflege.txt');
  await entry(page, 'Anhang 2').getByTitle('Zum Sortieren ziehen').dragTo(entry(page, 'Anhang 1'));
  await expect(field(entry(page, 'Anhang 1'), 'Titel')).toHaveValue('Pflege');

  await page.getByRole('checkbox', { name: 'Schließsystem aktiv' }).press('Space');
  await expect(page.getByText('passt nicht mit der Anzahl der Schließfächer überein')).toBeVisible();
  await fill(entry(page, 'Schließfach 1'), { 'Produkt-ID': 'L', Anzahl: '20' });
  await expect(page.getByText('passt nicht mit der Anzahl der Schließfächer überein')).toBeHidden();

  expect(await saveAndVisit(page, office, 'Bierzeltgarnitur')).toMatchObject({
    imgUrl: expect.stringContaining('bank.png'),
    lockerDetails: { active: true, units: [{ lockerSystem: 'pareva', id: 'L', amount: 20 }] },
    coordinates: { longitude: expect.closeTo(7.169, 2) },
    attachments: [{ title: 'Pflege', url: expect.stringContaining('pflege.txt') }, { title: 'Aufbau' }],
  });
  await proceed(page);
  expect(await office.booking(await order(page))).toMatchObject({ priceEur: 4, timeBegin: null });
});

test('an event goes through the wizard, sells its tickets and lists its attendees', async ({ page, api }) => {
  const office = await enterOffice(page, api, 'veranstaltungen');
  await office.offer({ type: 'event-location', title: 'Bürgerhaus', location: 'Marktgasse 7, 01067 Musterstadt' });
  const next = async (step) => {
    await button(page, 'Weiter').click();
    await expect(page).toHaveURL(new RegExp(`/create/${step}$`));
  };
  await button(page, 'Veranstaltung erstellen').click();
  await expect(button(page, 'Teilnehmer')).toBeDisabled();
  await expect(field(page, 'Startzeit')).toBeDisabled();
  await button(page, 'Weiter').click();
  await expect(page.getByRole('alert').getByText('Name der Veranstaltung muss ausgefüllt sein.')).toBeVisible();
  await fill(page, { 'Name der Veranstaltung': 'Konzert', Startdatum: formatDate(day), Startzeit: '19.30' });
  await toggle(page, 'Veranstaltung ist sichtbar');
  await expectAccessible(page);

  await next('veranstaltungsort');
  await field(page, 'Eigener Ort').selectOption('Bürgerhaus');
  await expect(field(page, 'Postleitzahl')).toHaveValue('01067');
  await fill(page, { 'E-Mail des Veranstaltungsorts': ' Haus@Musterstadt.example' });
  await next('veranstalter');
  await fill(page, { 'Name des Veranstalters': 'Kulturamt' });
  await next('teilnehmer');
  await toggle(page, 'Teilnehmer müssen sich anmelden');
  await toggle(page, 'Die Teilnahme ist kostenfrei');
  await fill(page, { 'Maximale Teilnehmerzahl': '80', Bezeichnung: 'Erwachsene', 'Preis (brutto)': '12,50' });
  await next('agenda');
  await button(page, 'Tag hinzufügen').click();
  await fill(entry(page, 'Programmpunkt 1'), { Uhrzeit: '19 Uhr', Beschreibung: 'Einlass' });
  await expectAccessible(page);
  await next('anhaenge');
  await next('bilder');
  await button(page, 'Absenden').click();
  await expect(card(page, 'Konzert')).toContainText('0 von 80 gebucht');

  await button(page, 'Konzert').click();
  await button(page, 'Veranstalter').click();
  await button(page, 'Agenda').click();
  await button(page, 'Tag hinzufügen').click();
  await button(page, 'Tag 2 nach oben').click();
  await expect(field(entry(page, 'Tag 2'), 'Beschreibung')).toHaveValue('Einlass');
  await button(page, 'Tag 1 löschen').click();
  await button(page, 'Teilnehmer').click();
  await expect(page.getByRole('link', { name: 'Konzert – Erwachsene' })).toBeVisible();
  await expect(page.getByText('Tickets für das Portal anlegen')).toBeHidden();
  for (const price of ['14', '15']) {
    await fill(page, { 'Preis (brutto)': price });
    await button(page, 'Änderungen übernehmen').click();
    await expect(page.getByText(`${price},00 €`)).toBeVisible();
    await expect(button(page, 'Änderungen übernehmen')).toBeHidden();
  }

  const [event] = await office.events();
  await visit(page, `/event-detail/${event.id}`);
  await expect(page.getByText('Einlass')).toBeVisible();
  await field(page, 'Anzahl Erwachsene').fill('2');
  await proceed(page);
  const id = await order(page);

  await signIn(page);
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto('/admin/veranstaltungen');
  await expect(card(page, 'Konzert')).toContainText('2 von 80 gebucht');
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Konzert', 'Teilnehmerliste')]);
  expect(await readFile(await download.path(), 'utf8')).toMatch(new RegExp(`${id};.*Erika Beispiel.*30,00`));
  await choose(page, 'Konzert', 'Duplizieren');
  await expect(card(page, 'Konzert (Kopie)')).toContainText(/nicht öffentlich.*15,00.*0 von 80 gebucht/);
});

test('the simple creator says what it waits for, and its event is published from the list', async ({ page, api }) => {
  await enterOffice(page, api, 'veranstaltungen', { defaultEventCreationMode: 'simple' });
  await button(page, 'Veranstaltung erstellen').click();
  await expect(page.getByText('Es fehlt noch: Name der Veranstaltung')).toBeVisible();
  await fill(page, {
    'Name der Veranstaltung': 'Führung',
    Startdatum: formatDate(day),
    Startzeit: '10',
    Endzeit: '12',
    'Name des Veranstaltungsorts': 'Rathaus',
    'Name des Veranstalters': 'Stadtarchiv',
    'Name der Kontaktperson': 'Ada Amt',
    'Telefonnummer der Kontaktperson': '0123 456',
    'E-Mail der Kontaktperson': 'ada@',
  });
  await expect(page.getByText('E-Mail muss gültig sein')).toBeVisible();
  await expect(button(page, 'Absenden')).toBeDisabled();
  await expectAccessible(page);
  await fill(page, { 'E-Mail der Kontaktperson': 'ada@musterstadt.example' });
  await button(page, 'Absenden').click();

  await expect(card(page, 'Führung')).toContainText('nicht öffentlich');
  await choose(page, 'Führung', 'Veröffentlichen');
  await expect(card(page, 'Führung')).not.toContainText('nicht öffentlich');
  await button(page, 'Filter').click();
  await fill(page, { 'Endet spätestens': formatDate(day) });
  await expect(page).toHaveURL(new RegExp(`validTo=${day}`));
  await expect(card(page, 'Führung')).toBeVisible();
  await expectAccessible(page);
  await fill(page, { 'Endet spätestens': formatDate(addDays(day, -1)) });
  await expect(page.getByText('Keine Treffer')).toBeVisible();
});

test('what a clerk may read but not change opens read-only', async ({ page, api, server, smtp }) => {
  const office = await openOffice(api);
  const { tenantId } = office;
  const params = { tenantId };
  await office.offer({ title: 'Halle', description: '<p>Mit Bühne</p>', tags: ['Sport'] });
  const information = { name: 'Konzert', startDate: day, startTime: '19:00' };
  await api('PUT /api/{tenantId}/events', { params, body: { information } });
  const coupon = { id: 'SOMMER', description: 'Sommeraktion', maxAmount: 5, discount: 3 };
  await api('PUT /api/{tenantId}/coupons', { params, body: coupon });

  const clerk = { mail: uniqueMail('kollegin'), password: PASSWORD };
  const visitor = clientFor(server.url);
  await visitor('POST /auth/signup', {
    body: { id: clerk.mail, password: PASSWORD, firstName: 'Nora', lastName: 'Neu' },
  });
  const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(clerk.mail));
  await visitor('POST /auth/verify', { body: { token: /token=([\w-]+)/.exec(text)[1] } });
  const grants = grantsWhere((_, level) => ['create', 'readAny', 'updateOwn'].includes(level), {
    adminInterfaces: ['rooms', 'events', 'coupons'],
  });
  const role = await api('PUT /api/{tenantId}/roles', { params, body: { name: 'Eigene', ...grants } });
  await api('POST /api/tenants/{tenantId}/add-user', { params, body: { userId: clerk.mail, roles: [role.id] } });

  async function expectReadOnly(name, value) {
    await expect(field(page, name)).toHaveValue(value);
    await expect(page.getByText('nur lesen')).toBeVisible();
    const controls = ':is(input, select, textarea):enabled, [contenteditable=true], [type=submit]';
    await expect(page.locator('form').locator(controls)).toHaveCount(0);
  }
  await signIn(page, clerk);
  await page.goto(`/admin/raeume?tenant=${tenantId}`);
  await button(page, 'Halle').click();
  await expectReadOnly('Titel', 'Halle');
  await page.getByRole('link', { name: 'Veranstaltungen' }).click();
  await choose(page, 'Konzert', /^Ansehen/);
  await expectReadOnly('Name der Veranstaltung', 'Konzert');
  await page.getByRole('link', { name: 'Gutscheine' }).click();
  await page.getByRole('row', { name: /SOMMER/ }).dblclick();
  await expectReadOnly('Beschreibung', 'Sommeraktion');
  await expectAccessible(page);
});
