import { readFile } from 'node:fs/promises';
import { day, period } from '#test/support/api.ts';
import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { textOf } from '#test/support/pdf.ts';
import { expectNoSidewaysScrolling, openOffice, phone } from '#test/support/portal.ts';

test('a club gets its account, applies on a phone, and reads its notice', async ({
  page,
  api,
  owner,
  smtp,
  consoleErrors,
}) => {
  test.slow();
  const office = await openOffice(api, { name: 'Vergabeamt', capabilities: ['clubs', 'seasons'] });
  const { tenantId } = office;
  const params = { tenantId };
  const hall = await office.offer({ allowRecurringBooking: true });
  const save = (kind, body) => api(`PUT /api/{tenantId}/${kind}`, { params, body });
  const [club, rival] = [
    await save('customers', { company: 'TV Prüfstadt' }),
    await save('customers', { company: 'SC Vorrang' }),
  ];
  await save('bookings', {
    ...period('18:00', '19:30', -21),
    bookableItems: [{ bookableId: hall.id, amount: 1 }],
    customerId: club.id,
    isCommitted: true,
    recurringBooking: { repeatUnit: 'week', repeatUntil: day(-14), team: 'Herren' },
  });
  const season = await save('seasons', {
    name: 'Prüfsaison',
    firstDay: day(0),
    lastDay: day(27),
    applyUntil: day(-7),
    bookableIds: [hall.id],
    ranks: ['Jugend', 'Erwachsene'],
    hours: [{ weekdays: [1, 2], startTime: '17:00', endTime: '21:00' }],
    appealText: 'Sie können binnen eines Monats widersprechen.',
  });
  const round = { params: { tenantId, id: season.id } };
  const monday = { bookableIds: [hall.id], weekdays: [1], startTime: '18:00', endTime: '19:30' };
  const body = { customerId: rival.id, group: 'Minis', rank: 1, minutes: 90, options: [monday] };
  await api('PUT /api/{tenantId}/seasons/{id}/wishes', { ...round, body });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const desk = page.viewportSize();

  await test.step('the club asks for its account, and the office confirms it', async () => {
    await signIn(page);
    await page.goto('/vereine');
    await button('Vereinskonto beantragen').click();
    await page.getByLabel('Zuständiges Amt').selectOption(tenantId);
    const typed = {
      'Name des Vereins': 'TV Prüfstadt e. V.',
      'Straße und Hausnummer': 'Ring 1',
      Postleitzahl: '01234',
      Ort: 'Prüfstadt',
    };
    for (const [label, value] of Object.entries(typed)) await page.getByLabel(label, { exact: true }).fill(value);
    await button('Antrag senden').click();
    await expect(page.getByText('Konto für TV Prüfstadt e. V. beantragt')).toBeVisible();

    await page.goto(`/admin/kunden?tenant=${tenantId}`);
    await button('TV Prüfstadt e. V.').click();
    await page.getByRole('dialog').getByText(club.id).click();
    await button('Bestätigen').click();
    await expect(page.getByText(`Das Vereinskonto ${club.id} ist eingerichtet.`)).toBeVisible();
  });

  await test.step("last season's time is filled in, and the heat map leads to a second one", async () => {
    await page.setViewportSize(phone.viewport);
    await page.goto(`/vereine/${tenantId}/${club.id}?view=seasons`);
    await page.getByRole('link', { name: 'Zeiten beantragen' }).click();
    await expect(page.getByRole('region', { name: 'Herren' })).toContainText(/Mo 18:00–19:30.*stark gefragt/);
    await button('Gruppe hinzufügen').click();
    await button('Antrag für 2 Gruppen senden').click();
    await expect(page.getByLabel('Gruppe', { exact: true })).toBeFocused();
    await page.getByLabel('Gruppe', { exact: true }).fill('Damen');
    await button('Dienstag 19 Uhr: wenig gefragt').click();
    await expectAccessible(page);
    await expectNoSidewaysScrolling(page);
    await page.reload();
    await expect(page.getByRole('region', { name: 'Damen' })).toContainText('Di 19:00–20:30');
    // The office has meanwhile entered the one time that it knows of. The club keeps the group that it has typed.
    await api('PUT /api/{tenantId}/seasons/{id}/wishes', {
      ...round,
      body: { ...body, customerId: club.id, group: 'Herren', rank: undefined },
    });
    await button('Antrag für 2 Gruppen senden').click();
    await button('Neuen Stand mit meinen Eingaben laden').click();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await button('Antrag für 2 Gruppen senden').click();
    await expect(page.getByText('Ihr Antrag mit 2 Wünschen ist eingegangen.')).toBeVisible();
  });

  await test.step('the office publishes the proposal', async () => {
    await api('POST /api/{tenantId}/seasons/{id}/proposal', { ...round, body: {} });
    const readPlan = () => api('GET /api/{tenantId}/seasons/{id}/plan', round);
    await expect.poll(async () => (await readPlan()).isOptimal, { timeout: 60_000 }).toBe(true);
    await page.setViewportSize(desk);
    await page.goto(`/admin/saisonvergabe/${season.id}?tab=bescheide&tenant=${tenantId}`);
    await expect(page.getByText(/Vorschau: 2 Serien · 8 Termine · 142,80\s€ Entgelt · 1 Absage/)).toBeVisible();
    await button('Veröffentlichen').click();
    await expect(page.getByRole('dialog')).toContainText('2 Wünsche sind noch nicht eingestuft');
    await expectAccessible(page);
    await button('Jetzt veröffentlichen').click();
    await expect(page.getByText(/Veröffentlicht am/)).toBeVisible();
  });

  await test.step('the club reads its notice, and returns a date', async () => {
    const mail = await smtp.waitFor(
      ({ subject, recipients }) => subject === 'Ihr Bescheid: Prüfsaison' && recipients.includes(owner.mail),
    );
    expect(mail.attachments.map(({ filename }) => filename)).toEqual([`Bescheid ${club.id}.pdf`]);
    await page.setViewportSize(phone.viewport);
    await page.goto(`/vereine/${tenantId}/${club.id}?view=seasons`);
    await expect(page.getByText('Auf der Warteliste: Herren')).toBeVisible();
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: /Bescheid vom/ }).click();
    const notice = await textOf(await readFile(await (await download).path()));
    expect(notice).toMatch(/Damen.*Di 19:00–20:30.*Herren.*Rang 1 \(Jugend\), der Vorrang hat.*binnen eines Monats/s);
    expect(notice).not.toContain('SC Vorrang');

    await page.getByRole('link', { name: 'Zeiten', exact: true }).click();
    const entry = page.getByRole('group').filter({ hasText: 'Damen: Prüfhalle' });
    await entry.getByText('4 Termine').click();
    await entry.getByRole('checkbox').first().check();
    await expectAccessible(page);
    consoleErrors.allow(/ERR_FAILED/);
    await loseAnswer(page, /mybookings\/reject/);
    await button('1 Termin zurückgeben').click();
    await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
    await button('1 Termin zurückgeben').click();
    await expect(entry.getByText('3 Termine')).toBeVisible();
  });
});
