import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { button, field, press } from '#test/support/controls.ts';
import { answerSaveDialog, expect, goTo, test } from '#test/support/electron.ts';
import { createHall } from './hall.ts';

async function openInOwnWindow(desktop, listPath, booking) {
  const { app, window } = desktop;
  await goTo(desktop, listPath);
  await window.getByRole('row', { name: booking.id }).getByText(booking.name).click();
  await expect(button(window, 'Buchung freigeben')).toBeVisible();
  const opening = app.waitForEvent('window');
  await window.keyboard.press('ControlOrMeta+o');
  const own = await opening;
  await expect(own.getByText(booking.name).first()).toBeVisible();
  return own;
}

test("a booking's window comes back to its booking, and closes with a sign-out that asks first", async ({
  desktop,
  api,
}) => {
  const { app, window } = desktop;
  const { request, listPath } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  const own = await openInOwnWindow(desktop, listPath, booking);

  await own.getByRole('link', { name: /^K-\d+/ }).click();
  await expect(own).toHaveTitle(/Kunden$/);
  await window.keyboard.press('ControlOrMeta+o');
  await expect(own).toHaveTitle(new RegExp(`Buchung ${booking.id}$`));

  await goTo(desktop, '/admin/einstellungen');
  await field(window, 'Telefon').fill('0123 999');
  async function signOut(answer) {
    await window.getByRole('button', { name: /^Profil/ }).click();
    await window.getByRole('menuitem', { name: 'Abmelden' }).click();
    await press(window, answer);
    await expect(window.getByRole('dialog')).toBeHidden();
  }
  await signOut('Weiter bearbeiten');
  await expect(field(window, 'Telefon')).toHaveValue('0123 999');
  expect(app.windows()).toHaveLength(2);
  await signOut('Verwerfen');
  await expect(window.getByRole('heading', { name: 'Anmelden' })).toBeVisible();
  await expect.poll(() => app.windows().length).toBe(1);
});

test('one sign-in serves every window whose session has ended', async ({ desktop, api, owner }) => {
  const { window } = desktop;
  const { request, listPath } = await createHall(api);
  const own = await openInOwnWindow(desktop, listPath, await request('Jördis Öztürk'));
  const questionIn = (page) => page.getByRole('dialog', { name: 'Sitzung abgelaufen' });

  await window.evaluate(() => fetch('/auth/signout', { method: 'POST' }));
  for (const page of [own, window]) {
    await page.keyboard.press('F5');
    await expect(questionIn(page)).toBeVisible();
  }
  await field(window, 'Passwort').fill(owner.password);
  await press(window, 'Anmelden');
  await expect(questionIn(window)).toBeHidden();
  // Without a window manager no window ever gets the focus.
  await own.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(questionIn(own)).toBeHidden();
});

test('a protected attachment is saved with the session of the app, and a missing printer is named', async ({
  desktop,
  computer,
  api,
}) => {
  const { app, window } = desktop;
  const { params, hall, request, listPath } = await createHall(api);
  const body = { file: new File(['Bitte leise.'], 'Hausordnung.txt'), accessLevel: 'protected' };
  const { link } = await api('POST /api/{tenantId}/files', { params, body });
  const attachments = [{ title: 'Hausordnung', type: 'agreement', url: link, show: true }];
  await api('PUT /api/{tenantId}/bookables', { params, body: { id: hall.id, attachments } });
  await goTo(desktop, `${listPath}&id=${(await request('Jördis Öztürk')).id}`);

  const file = join(computer.folder, 'ordnung.txt');
  await answerSaveDialog(desktop, file);
  await press(window, 'Hausordnung');
  await expect(window.getByText('Datei gespeichert')).toBeVisible();
  expect(await readFile(file, 'utf8')).toBe('Bitte leise.');

  // The machine that runs this may have printers, and their dialog would wait for an answer.
  await app.evaluate(({ BrowserWindow }) => {
    BrowserWindow.getAllWindows()[0].webContents.getPrintersAsync = async () => [];
  });
  await window.evaluate(() => void (globalThis.print = () => {}));
  await goTo(desktop, '/admin/hausmeisterplan');
  await expect(window).toHaveTitle(/Hausmeisterplan$/);
  await press(window, 'Drucken');
  await expect(window.getByText('Kein Drucker gefunden')).toBeVisible();
});
