import { clientFor, period } from '#test/support/api.ts';
import { test as base, expect, expectAccessible, signIn } from '#test/support/browser.ts';
import { button, field, fill, openScreen, row, sideMenu, toggle, unfold } from '#test/support/controls.ts';
import { bookingBody } from '#test/support/factories.ts';
import { owner, signInAt, startServerProcess } from '#test/support/server-process.ts';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async baseURL({}, provide) {
    const empty = await startServerProcess();
    await provide(empty.url);
    await empty.close();
  },
});

const clerk = { mail: 'nora.neu@musterstadt.example', password: 'Erster-Arbeitstag-1' };

async function chooseIn(page, text, action) {
  await row(page, text).getByText(text, { exact: true }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: action }).click();
}

async function agreeTo(page, words, answer = 'Ja') {
  await expect(page.getByText(words)).toBeVisible();
  await button(page.getByRole('dialog'), answer).click();
  await expect(page.getByText(words)).toBeHidden();
}

async function saveDialog(page) {
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Speichern').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('from an empty installation to a new clerk who sees exactly what the role grants', async ({
  page,
  baseURL,
  smtp,
  consoleErrors,
}) => {
  // Eight scenes, each built on the one before.
  test.slow();
  const checklist = page.getByRole('region', { name: 'Erste Schritte' });
  const visitor = clientFor(baseURL);
  const params = { tenantId: 'sportamt' };

  await test.step('the checklist leads to a tenant and a public hall', async () => {
    await page.goto('/admin');
    await fill(page, { 'E-Mail': owner.mail, Passwort: owner.password });
    await button(page, 'Anmelden').click();
    await expect(checklist).toContainText('0 von 8 erledigt');
    await expectAccessible(page);

    await button(checklist, 'Mandanten anlegen').click();
    await fill(page.getByRole('dialog'), {
      Name: 'Sportamt',
      Kontaktperson: 'Erika Musterfrau',
      Adresse: 'Rathausplatz 1, Musterstadt',
      'E-Mail': 'sportamt@musterstadt.example',
      Telefon: '01234 5550',
      Website: 'https://musterstadt.example',
      'Kennung (ID)': params.tenantId,
    });
    await saveDialog(page);

    await button(checklist, 'Raum erstellen').click();
    await field(page, 'Titel').fill('Turnhalle');
    await toggle(page, 'Öffentlich sichtbar');
    // This tenant has turned nothing on, so the menu and the form hold only what one room needs.
    await expect(page.getByRole('group', { name: 'Angebote' }).getByRole('link')).toHaveText(['Räume']);
    await expect(page.getByRole('navigation', { name: 'Abschnitte' }).getByRole('button')).toHaveCount(6);
    await button(page, 'Speichern').click();
    await expect(checklist).toContainText('3 von 8 erledigt');
  });

  await test.step('the instance gets its mail server and its appearance', async () => {
    await button(checklist, 'Mailserver eintragen').click();
    await toggle(page, 'E-Mail-Versand aktivieren');
    await toggle(page, 'Testsystem');
    await fill(page, {
      'Link zum Datenschutz': 'https://musterstadt.example/datenschutz',
      'Link zum Impressum': 'https://musterstadt.example/impressum',
      'Präfix des Seitentitels': 'Musterstadt',
      Absenderadresse: 'buchung@musterstadt.example',
      'SMTP-Server': '127.0.0.1',
      Port: String(smtp.port),
    });
    await field(page, 'Verschlüsselung').selectOption('STARTTLS');
    await button(page, 'Testmail senden').click();
    await expect(page.getByText('bietet die gewählte Verschlüsselung auf diesem Port nicht an')).toBeVisible();
    await field(page, 'Verschlüsselung').selectOption('Keine');
    await button(page, 'Testmail senden').click();
    await expect(page.getByText(`Die Testmail an ${owner.mail} wurde gesendet.`)).toBeVisible();
    await expectAccessible(page);
    await button(page, 'Vorschau').click();
    await expect(page.frameLocator('iframe').locator('body')).toContainText('Test');
    consoleErrors.allow(/^Blocked opening .* sandboxed frame/);
    const refused = page.waitForEvent('console', (message) => message.text().startsWith('Blocked opening'));
    await page.frameLocator('iframe').getByRole('link', { name: 'Zum Portal' }).click();
    await refused;
    await expect(page.frameLocator('iframe').locator('body')).toContainText('Test');
    await button(page.getByRole('dialog'), 'Schließen').last().click();
    await button(page, 'Speichern').click();
    await expect(page.getByRole('complementary')).toHaveText('Testsystem');
    await expect(page).toHaveTitle('Musterstadt – Instanz');
    await openScreen(page, 'Dashboard');
    await expect(checklist).toContainText('5 von 8 erledigt');
    await expectAccessible(page);
  });

  await test.step('a colleague registers, and gets a new role and a group', async () => {
    await visitor('POST /auth/signup', {
      body: { id: clerk.mail, password: clerk.password, firstName: 'Nora', lastName: 'Neu' },
    });
    const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(clerk.mail));
    await visitor('POST /auth/verify', { body: { token: /token=([\w-]+)/.exec(text)[1] } });

    await unfold(page, 'Mandant');
    await page.reload();
    await openScreen(page, 'Rollen');
    await button(page, 'Rolle erstellen').click();
    await field(page, 'Name').fill('Pforte');
    for (const name of ['Räume', 'Ressourcen verwalten: Alle lesen']) await toggle(page, name);
    await expect(page.getByRole('dialog')).not.toContainText(/Gutscheine|Tickets|Veranstaltung/);
    await saveDialog(page);
    await expect(row(page, 'Pforte')).toContainText('Alle lesen');
    await expect(page.getByRole('columnheader', { name: /Gutscheine/ })).toBeHidden();

    await openScreen(page, 'Funktionen');
    for (const name of ['Benutzergruppen', 'Gutscheine']) {
      await page.getByRole('main').getByText(name, { exact: true }).click();
      await expect(sideMenu(page).getByRole('link', { name })).toBeVisible();
    }
    await openScreen(page, 'Rollen');
    await row(page, 'Pforte').getByText('Pforte', { exact: true }).dblclick();
    await toggle(page, 'Gutscheine');
    await button(page, 'Alle: Gutscheine verwalten').click();
    await saveDialog(page);
    await expect(page.getByRole('columnheader', { name: /Gutscheine/ })).toBeVisible();

    await openScreen(page, 'Benutzergruppen');
    await button(page, 'Gruppe erstellen').click();
    await field(page, 'Gruppenname').fill('Vereine');
    await saveDialog(page);

    await openScreen(page, 'Benutzer', 'Mandant');
    await field(page, 'E-Mail des Benutzers').fill(clerk.mail);
    await field(page, 'Rollen').click();
    await page.getByRole('option', { name: 'Pforte' }).click();
    await button(page, 'Hinzufügen').click();
    await expect(row(page, clerk.mail)).toContainText('Pforte');
    await row(page, clerk.mail).getByText('Nora Neu').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Gruppen bearbeiten' }).click();
    await toggle(page, 'Vereine');
    await saveDialog(page);
    await expect(row(page, clerk.mail)).toContainText('Vereine');
    await expectAccessible(page);

    await unfold(page, 'System');
    await openScreen(page, 'Benutzer', 'System');
    await row(page, clerk.mail).getByText('Nora', { exact: true }).dblclick();
    await field(page, 'Telefon').fill('01234 5551');
    await saveDialog(page);
  });

  await test.step('the audit log has it', async () => {
    await openScreen(page, 'Protokoll');
    await page.getByPlaceholder('Protokoll durchsuchen...').fill('nora pforte');
    await expect(row(page, 'Rolle angelegt')).toBeHidden();
    await row(page, 'Mitglied hinzugefügt').click();
    await expect(page.getByRole('region', { name: 'Details' })).toContainText(clerk.mail);
    await expectAccessible(page);
    await field(page, 'Bis').fill('1.1.2020');
    await field(page, 'Bis').press('Tab');
    await expect(page.getByText('Zu dieser Auswahl ist nichts verzeichnet.')).toBeVisible();
    await openScreen(page, 'Instanz verwalten');
    await button(page, 'Protokoll').click();
    await expect(row(page, 'Instanz geändert')).toContainText('Testsystem');
  });

  await test.step('a mail that could not be delivered is sent again', async () => {
    const api = await signInAt(baseURL);
    const switchMail = (mailEnabled) => api('PUT /api/instances', { body: { mailEnabled } });
    await switchMail(false);
    // The office's own mail about each request would be a second row.
    await api('PUT /api/tenants', { body: { id: params.tenantId, notifiesOffice: false } });
    const [hall] = await visitor('GET /api/catalogue');
    const booking = await visitor('POST /api/{tenantId}/checkout', { params, body: bookingBody(hall) });
    await openScreen(page, 'Postausgang');
    await row(page, booking.id).getByText('gescheitert').click();
    await expect(page.getByRole('region', { name: 'Details' })).toContainText('kein Mailserver');
    await expect(button(page, 'Es werden keine E-Mails versendet')).toBeVisible();
    await expectAccessible(page);

    const other = await visitor('POST /api/{tenantId}/checkout', {
      params,
      body: bookingBody(hall, period('08:00', '09:00')),
    });
    await openScreen(page, 'Dashboard');
    await openScreen(page, 'Postausgang');
    await row(page, other.id).getByText('gescheitert').click();
    await button(page, 'Verwerfen').click();
    await agreeTo(page, 'gelöscht und nie zugestellt', 'Verwerfen');
    await expect(row(page, other.id)).toBeHidden();

    await row(page, booking.id).getByText('gescheitert').click();
    await switchMail(true);
    await button(page, 'Erneut versuchen').click();
    await smtp.waitFor(({ subject }) => subject.includes(booking.id));
    await expect(page.getByText('Alles zugestellt')).toBeVisible();
  });

  await test.step('the clerk sees what the role grants, and nothing else', async () => {
    await signIn(page, clerk);
    await page.goto('/admin/raeume');
    await expect(page.getByRole('article', { name: 'Turnhalle' })).toBeVisible();
    await expect(sideMenu(page).getByRole('link')).toHaveText([
      'Dashboard',
      'Meine Mandanten',
      'Räume',
      'Gutscheine',
      'Einstellungen',
    ]);
    await expect(page.getByRole('button', { name: 'Raum erstellen', disabled: false })).toBeHidden();
    await openScreen(page, 'Gutscheine');
    await expect(button(page, 'Gutschein erstellen').first()).toBeEnabled();
    for (const path of ['buchungen', 'rollen', 'protokoll', 'instanz']) {
      await page.goto(`/admin/${path}`);
      await expect(page.getByText('Zugriff verweigert')).toBeVisible();
    }
    expect((await page.request.get('/api/sportamt/bookings')).status()).toBe(403);
  });

  await test.step('and changes their profile and password', async () => {
    const password = 'Zweiter-Arbeitstag-2';
    await openScreen(page, 'Einstellungen');
    await field(page, 'Ort').fill('Musterstadt');
    await button(page, 'Speichern').click();
    await expect(page.getByText('Ihr Profil wurde erfolgreich aktualisiert.')).toBeVisible();
    await button(page, 'Passwort ändern').click();
    await fill(page, {
      'Aktuelles Passwort': clerk.password,
      'Neues Passwort': password,
      'Neues Passwort wiederholen': 'anders',
    });
    await button(page, 'Passwort speichern').click();
    await expect(page.getByText('Passwörter stimmen nicht überein').first()).toBeVisible();
    await expectAccessible(page);
    await field(page, 'Neues Passwort wiederholen').fill(password);
    await button(page, 'Passwort speichern').click();
    await expect(button(page, 'Passwort ändern')).toBeVisible();
    const { user } = await (await signInAt(baseURL, { ...clerk, password }))('GET /auth/me');
    expect(user).toMatchObject({ city: 'Musterstadt', phone: '01234 5551' });
  });

  await test.step('the clerk becomes an owner, and then everything is deleted', async () => {
    await signIn(page);
    await page.goto('/admin/benutzer');
    await chooseIn(page, clerk.mail, 'Zum Besitzer machen');
    await agreeTo(page, 'erhält alle Rechte', 'Zum Besitzer machen');
    await expect(page.getByText('Zum Besitzer ernannt.')).toBeVisible();
    for (const [entry, section, title, text, action, question] of [
      ['Rollen', 'Mandant', 'Rollen', 'Pforte', 'Rolle löschen', 'die Rolle „Pforte“ löschen wollen?'],
      [
        'Benutzergruppen',
        'Buchungsplattform',
        'Benutzergruppen',
        'Vereine',
        'Löschen',
        'die Gruppe „Vereine“ löschen wollen?',
      ],
      [
        'Benutzer',
        'System',
        'Benutzer der Instanz',
        clerk.mail,
        'Benutzer löschen',
        `Nora Neu (${clerk.mail}) löschen wollen?`,
      ],
      ['Mandanten', 'System', 'Mandanten', 'Sportamt', 'Mandant löschen', '2 Buchungen, ohne Nachricht'],
    ]) {
      await openScreen(page, entry, section);
      await expect(page).toHaveTitle(`Musterstadt – ${title}`);
      await chooseIn(page, text, action);
      await agreeTo(page, question);
      await expect(row(page, text)).toBeHidden();
    }
    await openScreen(page, 'Dashboard');
    await expect(button(checklist, 'Mandanten anlegen')).toBeVisible();
  });
});
