import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { field, fill, press, row } from '#test/support/controls.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { expectNoSidewaysScrolling, hoursOn, nextMonth, openOffice, order, phone } from '#test/support/portal.ts';

test('a taken evening goes to the one who waits for it', async ({ page, api, smtp }) => {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const hall = await office.offer({ autoCommitBooking: true });
  const evening = hoursOn(nextMonth(), '18:00', '20:00');
  const booking = await office.book(hall, evening);
  const [mail, otherMail] = [uniqueMail(), uniqueMail()];
  for (const person of [
    { name: 'Egon Erster', mail: uniqueMail() },
    { name: 'Zora Zweite', mail: otherMail },
  ])
    await api('POST /api/{tenantId}/waiting-list', { params, body: { bookableId: hall.id, ...evening, ...person } });
  async function openLink(to, subject) {
    const { text } = await smtp.waitFor((sent) => sent.recipients.includes(to) && sent.subject.includes(subject));
    await page.goto(/\/waiting-list\/[\w?=-]+/.exec(text)[0]);
  }

  await test.step('a visitor joins on her phone', async () => {
    await page.setViewportSize(phone.viewport);
    await page.goto(`/bookable-detail/${hall.id}`);
    await page.getByRole('link', { name: /Auf die Warteliste/ }).click();
    await fill(page, { Tag: nextMonth(), Beginn: '16:00', Ende: '18:00', Name: 'Wanda Wartend', 'E-Mail': mail });
    await expect(page.getByRole('link', { name: 'Gleich buchen' })).toBeVisible();
    await fill(page, { Ende: '20:00', Beginn: '18:00' });
    await expect(page.getByRole('link', { name: 'Gleich buchen' })).toBeHidden();
    await expectAccessible(page);
    await expectNoSidewaysScrolling(page);
    await press(page, 'In die Warteliste eintragen');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sie stehen auf der Warteliste');
  });

  await test.step('the office moves her up, and removes the first', async () => {
    await page.setViewportSize({ width: 1366, height: 768 });
    await signIn(page);
    await page.goto(`/admin/warteliste?tenant=${office.tenantId}`);
    await row(page, 'Wanda').getByText('Platz 3').click();
    await press(page, 'Nach oben');
    await expect(row(page, 'Wanda')).toContainText('Platz 2');
    await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: booking.id }, body: {} });
    await row(page, 'Egon').getByText('reserviert bis').click();
    await expectAccessible(page);
    await page.keyboard.press('Delete');
    await press(page.getByRole('alertdialog').or(page.getByRole('dialog')), 'Entfernen');
    await expect(row(page, 'Wanda')).toContainText('reserviert bis');
    await page.context().clearCookies();
  });

  await test.step('she books by the link in her mail, and the last one leaves', async () => {
    await openLink(mail, 'frei geworden');
    await expect(page.getByText(/Reserviert bis/)).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Weiter zur Buchung' }).click();
    await expect(field(page, 'E-Mail')).toHaveValue(mail);
    const id = await order(page);
    expect(await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } })).toMatchObject(evening);

    await openLink(otherMail, 'Warteliste');
    await expect(page.getByText('Sie sind auf Platz 1')).toBeVisible();
    await press(page, 'Warteliste verlassen');
    await press(page, 'Ja, austragen');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sie sind ausgetragen');
    expect(await api('GET /api/{tenantId}/waiting-list', { params })).toHaveLength(0);
  });
});
