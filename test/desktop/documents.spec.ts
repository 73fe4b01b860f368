import { readFile } from 'node:fs/promises';
import { answerSaveDialog, expect, goTo, test } from '#test/support/electron.ts';
import { pagesOf, textOf } from '#test/support/pdf.ts';

test('an invoice is shown, saved as the file that was issued, and printed on one sheet', async ({
  desktop,
  api,
}, testInfo) => {
  const { app, window } = desktop;
  const invoices = await api('GET /api/{tenantId}/documents', {
    params: { tenantId: 'kulturamt' },
    query: { kind: 'invoice' },
  });
  const { number, title } = invoices.at(-1);
  await goTo(desktop, `/admin/belege?tenant=kulturamt&search=${number}`);
  await window.getByRole('row').getByText(number).dblclick();
  await expect(window.getByRole('img', { name: 'Seite 1 von 1' })).toBeVisible({ timeout: 30_000 });

  const path = testInfo.outputPath(title);
  await answerSaveDialog(desktop, path);
  await window.getByRole('button', { name: 'Speichern' }).click();
  await expect(window.getByText('Datei gespeichert')).toBeVisible();
  expect(await textOf(await readFile(path))).toContain(`Rechnung ${number}`);

  const sheets = await app.evaluate(async ({ BrowserWindow }) =>
    (await BrowserWindow.getAllWindows()[0].webContents.printToPDF({ preferCSSPageSize: true })).toString('base64'),
  );
  expect(await pagesOf(Buffer.from(sheets, 'base64'))).toEqual(['']);
});
