import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { between, buildOffice } from '#test/support/desk.ts';
import { startTestServer } from '#test/support/server.ts';

// A hundred thousand bookings would take minutes to make. The benchmark exports that many.
const { owner, visitor, buildTenant } = await startTestServer({ MAX_WORKBOOK_ROWS: '3' }, { mailsOnDemand: true });

describe('exports', async () => {
  const { id, book, hall, room, buildMember } = await buildOffice({ buildTenant });
  const clerk = await buildMember({ manageBookings: ['readOwn'] });
  const tricky = await book(hall, {
    ...between('2031-07-01 18:30', '2031-07-02 00:00'),
    name: '=1+1',
    company: 'Müller; "Söhne" 🏐',
    zipCode: '01234',
    street: '_x0041_',
    comment: 'Zwei\nZeilen',
    priceEur: 1234.5,
  });
  await book(hall, { name: 'Anna', assignedUserId: clerk.mail });
  await book(room, { name: 'Berta' });
  await book(room, { name: 'Carla' });

  const bytesOf = async (path, as = owner) => Buffer.from(await (await as.fetch(path)).arrayBuffer());
  const namesIn = (bytes) => utils.sheet_to_json(read(bytes).Sheets.Buchungen).map(({ Name }) => Name);

  test('CSV is what German Excel expects, and a formula stays text', async () => {
    const text = (await bytesOf(`/csv/${id}/bookings?search=${tricky.id}`)).toString();
    expect(text).toMatch(/^\uFEFFBuchungsnummer;Objekt;Von;Bis;Name;/);
    expect(text).toContain(`\r\n${tricky.id};Halle;01.07.2031 18:30;02.07.2031 00:00;'=1+1;"Müller; ""Söhne"" 🏐";`);
    expect(text).toContain(';1234,50;197,11;ausstehend;');
    expect(text).not.toContain('Anna');
  });

  test('a workbook has date and money cells, widths and a filter row, and no formula', async () => {
    const bytes = await bytesOf(`/excel/${id}/bookings?bookable=${hall.id}&sort=priceEur&order=desc`);
    const sheet = read(bytes, { cellStyles: true }).Sheets.Buchungen;
    expect(namesIn(bytes)).toEqual(['=1+1', 'Anna']);
    expect(sheet.C2).toMatchObject({ t: 'n', w: '01.07.2031 18:30' });
    expect(sheet.D2).toMatchObject({ t: 'n', w: '02.07.2031 00:00' });
    expect(sheet.L2).toMatchObject({ t: 'n', v: 1234.5, z: expect.stringContaining('€') });
    expect([sheet.F2.v, sheet.J2.v, sheet.R2.v]).toEqual([tricky.company, '01234', tricky.comment]);
    expect(sheet['!autofilter'].ref).toBe(sheet['!ref']);
    expect(sheet['!cols'][2].wch).toBeGreaterThan(sheet.C2.w.length);
    const xml = Buffer.from(unzipSync(bytes)['xl/worksheets/sheet1.xml']).toString();
    expect(xml).not.toContain('<f>');
    expect(xml).toContain('<v>_x005F_x0041_</v>');
  });

  test('too many rows for a workbook point to CSV, and rights hold for both formats', async () => {
    const refused = await owner.fetch(`/excel/${id}/bookings`);
    expect(await refused.json()).toMatchObject({
      code: 'export.tooLarge',
      detail: expect.stringMatching(/sind 4.*CSV/),
    });
    expect(namesIn(await bytesOf(`/excel/${id}/bookings`, clerk.api))).toEqual(['Anna']);
    expect((await bytesOf(`/csv/${id}/bookings`, clerk.api)).toString().trim().split('\r\n')).toHaveLength(2);
    expect((await visitor.fetch(`/excel/${id}/bookings`)).status).toBe(401);
  });

  test('a cancelled workbook ends its process and does not hold up the next, even an empty one', async () => {
    const writers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'ProcessWrap').length;
    await expect.poll(writers, { timeout: 10_000 }).toBe(0);
    const cancelling = new AbortController();
    const cancelled = owner.fetch(`/excel/${id}/bookings?search=anna`, { signal: cancelling.signal });
    await expect.poll(writers, { interval: 5, timeout: 10_000 }).toBe(1);
    cancelling.abort();
    await expect(cancelled).rejects.toThrow('aborted');
    await expect.poll(writers, { timeout: 10_000 }).toBe(0);
    expect(namesIn(await bytesOf(`/excel/${id}/bookings?search=niemand`))).toEqual([]);
  });
});
