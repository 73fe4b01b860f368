import { invoicing } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { drawPage } from '#test/support/pdf.ts';
import { expectNoSidewaysScrolling, openOffice, phone } from '#test/support/portal.ts';
import { buildConcert } from '#test/support/tickets.ts';

/** Runs in the page. The camera films a canvas, and `holdUp` puts a picture in front of it, a little askew. */
function fakeDevices() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
  const scene = canvas.getContext('2d');
  let picture;
  function draw() {
    scene.setTransform(1, 0, 0, 1, 0, 0);
    scene.fillStyle = '#555';
    scene.fillRect(0, 0, 640, 480);
    scene.setTransform(0.98, 0.15, -0.15, 0.98, 320, 240);
    if (picture) scene.drawImage(picture, -picture.width / 2, -picture.height * 0.74);
  }
  window.holdUp = async (source) => {
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    picture = image;
  };
  navigator.mediaDevices.getUserMedia = async () => {
    setInterval(draw, 200);
    return canvas.captureStream();
  };
  window.notes = [];
  OscillatorNode.prototype.start = function () {
    window.notes.push(this.frequency.value);
  };
  OscillatorNode.prototype.stop = () => {};
}

test('a mailed ticket gets in once through the camera, also without network, and double use is reported', async ({
  page,
  context,
  api,
  smtp,
  server,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_INTERNET_DISCONNECTED/);
  const { tenantId } = await openOffice(api, invoicing);
  const concert = await buildConcert({ owner: api, visitor: api }, tenantId);
  const booking = await concert.buy(3);
  await concert.buy(1, { name: 'Jörg Müller', mail: 'joerg@post.example' });
  const door = await concert.openDoor('Nord');
  const mail = await smtp.waitFor(({ subject }) => subject === `Ihre Buchung ${booking.id} ist bestätigt`);
  const pdf = mail.attachments.find(({ filename }) => filename.startsWith('Tickets')).content;
  const holdUp = async (number) =>
    page.evaluate((source) => window.holdUp(source), (await drawPage(pdf, number, 1.6)).toDataURL());
  const verdict = page.locator('.verdict');
  const count = page.locator('.door-count');
  const search = page.getByLabel('Name, Buchungsnummer oder Code');
  const scanByHand = (code) => page.keyboard.type(`${code}\n`);
  const toggleCamera = () => page.getByRole('button', { name: /Kamera/ }).click();
  const hosts = new Set();
  context.on('request', (request) => hosts.add(new URL(request.url()).origin));

  await page.setViewportSize(phone.viewport);
  await page.goto(/http\S+\/booking\/tickets\/[\w?=&-]+/.exec(mail.text)[0]);
  await expect(page.getByRole('img', { name: 'QR-Code für den Einlass' })).toHaveCount(3);
  await expectAccessible(page);

  await page.addInitScript(fakeDevices);
  await page.goto(door.url);
  await expect(count).toHaveText('0 von 4 da');
  await holdUp(1);
  await toggleCamera();
  await expect(verdict).toContainText('Normal · Paula Petersen');
  await toggleCamera();
  await scanByHand(booking.codes[0]);
  await expect(verdict).toHaveAttribute('data-verdict', 'danger');
  await expect(verdict).toContainText(/Schon eingelöst.*\d\d:\d\d Uhr \(Nord\)/);
  expect(await page.evaluate(() => window.notes)).toEqual([880, 1320, 220, 165]);

  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  await page.reload();
  await expect(page.getByText('Kein Netz, der Einlass geht weiter')).toBeVisible();
  // Meanwhile another door lets the second ticket in.
  await concert.checkIn(booking.codes[1]);
  await holdUp(2);
  await toggleCamera();
  await expect(count).toHaveText('2 von 4 da');
  await toggleCamera();
  await scanByHand(booking.codes[2]);
  await expect(count).toHaveText('3 von 4 da');
  await page.getByRole('button', { name: 'Rückgängig' }).click();
  await search.fill('mueller');
  await page.getByRole('button', { name: 'Einlassen: Jörg Müller' }).click();
  await expect(verdict).toContainText('Jörg Müller');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  await page.reload();
  await expect(count).toHaveText('3 von 4 da');
  await scanByHand(booking.codes[1]);
  await expect(verdict).toContainText('Schon eingelöst');
  await context.setOffline(false);
  await expect(page.getByText(/^Eingelassen um (?=.*\(Verwaltung\))(?=.*\(Nord\))/)).toBeVisible();
  expect(await concert.admission()).toMatchObject({ checkedIn: 3, incidents: [{ bookingId: booking.id }] });
  expect([...hosts]).toEqual([server.url]);

  await signIn(page);
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.goto(`/admin/veranstaltungen?tenant=${tenantId}`);
  await page.getByRole('button', { name: /Aktionen.*Neujahrskonzert/ }).click();
  await page.getByRole('menuitem', { name: 'Einlass' }).click();
  await page.getByRole('button', { name: 'Nord: Zurückziehen' }).click();
  await page.getByRole('button', { name: 'Zurückziehen', exact: true }).click();
  await page.getByRole('button', { name: booking.id }).click();
  await page.getByRole('button', { name: `Aktionen zum Ticket ${booking.codes[2].slice(0, 5)}` }).click();
  await page.getByRole('menuitem', { name: 'Ticket stornieren' }).click();
  await expect(page.getByText(/kostet dann 24,00\s€ statt 36,00\s€/)).toBeVisible();
  await page.getByRole('dialog', { name: 'Ticket stornieren' }).getByRole('button', { name: 'Stornieren' }).click();
  await expect(page.getByText('einzeln storniert')).toBeVisible();

  await page.goto(door.url);
  await expect(page.getByRole('heading', { name: 'Link nicht mehr gültig' })).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('Petersen');
});
