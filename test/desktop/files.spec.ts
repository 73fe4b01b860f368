import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { read, utils } from 'xlsx';
import { formatDate } from '#common/domain/format.ts';
import { instantAt } from '#common/domain/time.ts';
import { expectAccessible } from '#test/support/browser.ts';
import { answerSaveDialog, expect, goTo, test } from '#test/support/electron.ts';
import { createHall } from './hall.ts';

async function pagesOf(content: Buffer) {
  const pdf = await getDocument({ data: new Uint8Array(content), verbosity: 0 }).promise;
  return Promise.all(
    Array.from({ length: pdf.numPages }, async (_, index) => {
      const page = await pdf.getPage(index + 1);
      const { width, height } = page.getViewport({ scale: 1 });
      const { items } = await page.getTextContent();
      return { isLandscape: width > height, text: items.map(({ str, hasEOL }) => str + (hasEOL ? ' ' : '')).join('') };
    }),
  );
}

test('the app saves the filtered list as a workbook, and its three papers as PDF', async ({
  desktop,
  computer,
  api,
}) => {
  const { window } = desktop;
  const { request, listPath, day } = await createHall(api);
  const first = await request('Jördis Öztürk');
  await request('Timo Tal', 1);
  for (let days = 2; days < 41; days++) await request('Jördis Öztürk', days);
  await goTo(desktop, `${listPath}&search=oeztuerk&sort=timeBegin&timeBegin=${instantAt(day)}`);
  await window.getByRole('row', { name: first.id }).getByText('Jördis').click();

  async function save(button: string, name: string) {
    const path = join(computer.folder, name);
    await answerSaveDialog(desktop, path);
    await window.getByRole('dialog').getByRole('button', { name: button }).click();
    await expect(() => readFile(path)).toPass({ timeout: 30_000 });
    return readFile(path);
  }

  await window.getByRole('button', { name: 'Exportieren' }).click();
  await expect(window.getByRole('dialog')).toContainText('40 Buchungen');
  await expectAccessible(window);
  const sheet = read(await save('Exportieren', 'liste.xlsx')).Sheets.Buchungen;
  const rows = utils.sheet_to_json(sheet);
  expect(rows).toHaveLength(40);
  expect(rows[0]).toMatchObject({ Buchungsnummer: first.id, Name: 'Jördis Öztürk', Preis: 23.8 });
  expect(sheet.C2.w).toBe(`${formatDate(day)} 18:00`);

  await window.getByRole('button', { name: 'Drucken' }).click();
  const booking = await pagesOf(await save('Als PDF speichern', 'buchung.pdf'));
  expect(booking).toEqual([{ isLandscape: false, text: expect.stringContaining(`Buchung ${first.id}`) }]);
  expect(booking[0].text).toMatch(/Jördis Öztürk.*Gesamt\s*23,80/);
  expect(booking[0].text, 'nothing of the window').not.toMatch(/Drucken|Dashboard/);

  await window.getByRole('dialog').getByRole('radio', { name: 'Liste' }).click();
  const list = await pagesOf(await save('Als PDF speichern', 'liste.pdf'));
  const text = list.map((page) => page.text).join(' ');
  expect(list.length).toBeGreaterThan(1);
  for (const page of list)
    expect(page).toEqual({ isLandscape: true, text: expect.stringContaining('Buchungsobjekte') });
  expect(text.match(/Jördis Öztürk/g), 'also the rows that are not in view').toHaveLength(40);
  expect(text).toContain('952,00');
  expect(text).toContain(`Seite 1 von ${list.length}`);

  await window.getByRole('radio', { name: 'Wochenplan' }).click();
  const plan = await pagesOf(await save('Als PDF speichern', 'plan.pdf'));
  expect(plan).toEqual([{ isLandscape: true, text: expect.stringMatching(/Turnhalle am Mühlbach.*18:00–20:00/) }]);
  expect(plan[0].text).not.toContain('Öztürk');
});
