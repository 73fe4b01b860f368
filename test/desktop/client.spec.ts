import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { expectAccessible } from '#test/support/browser.ts';
import { answerSaveDialog, chooseFromMenu, expect, goTo, saveInNativeDialog, test } from '#test/support/electron.ts';
import { createHall } from './hall.ts';
import { asServer, test as testAlone } from './stand-in.ts';

test('a day at the desk', async ({ desktop, computer, api }) => {
  const { app, window } = desktop;
  const { request, listPath } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  const row = window.getByRole('row', { name: booking.id });

  await test.step('a link from a mail opens in the running app', async () => {
    await computer.startAgain(`belegwerk:/${listPath}&id=${booking.id}`);
    await expect(row).toHaveAttribute('aria-selected', 'true');
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('a new request brings a notification and counts on the badge', async () => {
    await expect(window.getByRole('link', { name: '1 offene Anfrage' })).toBeVisible();
    await app.evaluate(({ app, Notification }) => {
      app.setBadgeCount = (count) => Boolean((globalThis.badge = count));
      Notification.prototype.show = function () {
        globalThis.notification = this;
      };
    });
    const later = await request('Timo Tal', 1);
    await chooseFromMenu(desktop, 'Daten neu laden');
    await expect
      .poll(() => app.evaluate(() => [globalThis.notification?.title, globalThis.badge]))
      .toEqual(['Neue Buchungsanfrage', 2]);
    await app.evaluate(() => globalThis.notification.emit('click'));
    await expect(window.getByRole('row', { name: later.id })).toHaveAttribute('aria-selected', 'true');
  });

  await test.step("an export goes through the system's save dialog", async () => {
    const file = join(computer.folder, 'export.csv');
    await goTo(desktop, listPath);
    if (process.platform !== 'linux') await answerSaveDialog(desktop, file);
    await window.keyboard.press('ControlOrMeta+Shift+e');
    await window.getByText('CSV (.csv)').click();
    await window.getByRole('dialog').getByRole('button', { name: 'Exportieren' }).click();
    if (process.platform === 'linux') saveInNativeDialog(file);
    await expect(window.getByText('Datei gespeichert')).toBeVisible();
    expect(readFileSync(file, 'utf8')).toContain('Jördis Öztürk');
  });

  await test.step('a booking opens in its own window, and prints to a PDF', async () => {
    const opening = app.waitForEvent('window');
    await row.getByText('Jördis Öztürk').click();
    await window.keyboard.press('ControlOrMeta+o');
    const own = await opening;
    await expect(own).toHaveTitle(new RegExp(`Buchung ${booking.id}$`));
    await expect(own.getByText('Jördis Öztürk').first()).toBeVisible();
    await expectAccessible(own);

    const file = join(computer.folder, 'buchung.pdf');
    await answerSaveDialog(desktop, file);
    await own.getByRole('button', { name: 'Drucken' }).click();
    await own.getByRole('button', { name: 'Als PDF speichern' }).click();
    await expect.poll(() => existsSync(file)).toBe(true);
    const text = execFileSync('pdftotext', [file, '-'], { encoding: 'utf8' });
    expect(text).toContain('Turnhalle am Mühlbach');
    expect(text).not.toContain('Tastenkürzel');
    await own.close();
  });

  await test.step('the native menu reaches the page', async () => {
    await chooseFromMenu(desktop, 'Tastenkürzel');
    await expect(window.getByRole('dialog', { name: 'Tastenkürzel' })).toContainText('Suchen und springen');
  });
});

testAlone('the handbook opens from the help menu without a server, light and dark', async ({ computer }) => {
  const desktop = await computer.launch();
  await expect(desktop.window.getByRole('heading', { name: 'Mit dem Server verbinden' })).toBeVisible();
  const opening = desktop.app.waitForEvent('window');
  await chooseFromMenu(desktop, 'Handbuch');
  const handbook = await opening;
  const pictures = handbook.getByRole('main').getByRole('img');
  const files = readdirSync(join(packageRoot, 'desktop/renderer/features/platform/handbook/pictures'));

  for (const colorScheme of ['light', 'dark']) {
    await handbook.emulateMedia({ colorScheme });
    await expect(pictures.first()).toHaveAttribute('src', new RegExp(`-${colorScheme}-`));
    await expect(pictures).toHaveCount(files.filter((file) => file.endsWith(`-${colorScheme}.webp`)).length);
    for (const picture of await pictures.all()) {
      await picture.scrollIntoViewIfNeeded();
      await expect(picture).toHaveJSProperty('naturalWidth', 1200);
    }
    await expectAccessible(handbook);
  }
  await handbook.getByRole('link', { name: 'Termine verschieben' }).click();
  await expect(handbook.getByRole('heading', { name: 'Termine verschieben' })).toBeInViewport();
});

testAlone(
  'the app speaks German, checks German spelling, and remembers its place and zoom',
  async ({ computer, listen }) => {
    const policy = {
      serverUrl: `http://127.0.0.1:${await listen(asServer('99.0.0'))}`,
      updateSource: computer.folder,
      updates: false,
    };
    const first = await computer.launch({ policy });
    await expect(first.window.getByRole('heading', { name: 'Anmelden' })).toBeVisible();

    const menus = await first.app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().items.map(({ label, submenu }) => ({
        label,
        off: submenu.items.filter((item) => !item.enabled).map((item) => item.label),
      })),
    );
    expect(menus.slice(-4).map(({ label }) => label)).toEqual(['&Datei', '&Bearbeiten', '&Ansicht', '&Hilfe']);
    expect(
      menus.flatMap(({ off }) => off),
      'what the policy turns off',
    ).toEqual(['Serveradresse ändern …', 'Nach Updates suchen …']);

    await first.app.evaluate(({ dialog, Menu }) => {
      dialog.showMessageBox = async ({ message }) => void (globalThis.about = message);
      Menu.prototype.popup = function () {
        globalThis.textMenu = this.items.map(({ label }) => label);
      };
    });
    await chooseFromMenu(first, 'Über Belegwerk');
    expect(await first.app.evaluate(() => globalThis.about)).toMatch(/^Belegwerk \d+\.\d+\.\d+$/);

    const field = first.window.getByRole('textbox', { name: 'E-Mail' });
    await expect(async () => {
      await field.clear();
      await field.pressSequentially('Turnhale ');
      await field.click({ button: 'right', position: { x: 25, y: 15 } });
      expect(await first.app.evaluate(() => globalThis.textMenu)).toContain('Turnhalle');
    }).toPass({ timeout: 20_000 });

    const place = { x: 60, y: 70, width: 900, height: 640 };
    const look = ({ app }) =>
      app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows().map((window) => [window.getBounds(), window.webContents.getZoomLevel()]),
      );
    await first.app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), place);
    await chooseFromMenu(first, 'Vergrößern');
    await expect.poll(() => look(first)).toEqual([[place, 0.5]]);
    await first.app.close();

    const second = await computer.launch({ policy });
    await expect.poll(() => look(second)).toEqual([[place, 0.5]]);
  },
);
