import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { day, refusal } from '#test/support/api.ts';
import { buildOffice } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, buildUser } = server;

async function openOffice() {
  const office = await buildOffice(server);
  const { params } = office;
  return {
    ...office,
    upload: (name, content, fields = {}, as = owner) =>
      as('POST /api/{tenantId}/files', { params, body: { file: new File([content], name), ...fields } }),
  };
}

describe('an upload', () => {
  const picture = (background) =>
    sharp({ create: { width: 1200, height: 600, channels: 3, background } })
      .png()
      .toBuffer();
  const PDF = '%PDF-1.4\n%%EOF\n';

  test('comes back whole or resized, and never replaces another file', async () => {
    const { upload } = await openOffice();
    const red = await picture('red');
    const stored = await upload('Süd-Halle.PNG', red, { customDirectory: '../bilder' });
    expect(stored.filename).toBe('public/bilder/Süd-Halle.png');
    const bytesAt = async (link) => Buffer.from(await (await visitor.fetch(link)).arrayBuffer());
    expect(await sharp(await bytesAt(`${stored.link}&width=480`)).metadata()).toMatchObject({
      format: 'webp',
      width: 480,
    });

    const again = (content) => upload('Süd-Halle.png', content, { customDirectory: 'bilder' });
    expect((await again(red)).link).toBe(stored.link);
    expect((await again(await picture('blue'))).basename).toBe('Süd-Halle (2).png');
    expect((await bytesAt(stored.link)).equals(red)).toBe(true);

    const largest = Buffer.alloc(10 * 1024 * 1024, 'Belegwerk');
    expect((await bytesAt((await upload('lang.txt', largest)).link)).equals(largest)).toBe(true);
  });

  test('is refused with the reason, and nothing is stored', async () => {
    const { params, upload, buildMember } = await openOffice();
    const red = await picture('red');
    for (const [name, content, words] of [
      ['lang.txt', Buffer.alloc(10 * 1024 * 1024 + 1, 'a'), 'Die maximale Dateigröße beträgt 10 MB'],
      ['setup.exe', 'MZ', 'Die Dateiendung "exe" ist nicht erlaubt'],
      ['leer.pdf', '', 'leer'],
      ['bild.jpg', red, 'passt nicht zur Dateiendung "jpg"'],
      ['plan.png', PDF, 'passt nicht zur Dateiendung "png"'],
      ['seite.svg', '<html><svg/></html>', 'passt nicht zur Dateiendung "svg"'],
      ['halb.png', red.subarray(0, red.length / 2), 'beschädigt'],
    ])
      expect.soft((await refusal(upload(name, content))).detail).toContain(words);
    const reader = await buildMember({ manageBookables: ['readAny'] });
    expect((await refusal(upload('plan.pdf', PDF, {}, reader.api))).status).toBe(403);
    expect(await owner('GET /api/{tenantId}/files/list', { params, query: { includeProtected: true } })).toEqual([]);
  });

  test('is deleted once nothing links to it', async () => {
    const { id, params, upload, save, saveEvent, checkOut, buildBookable, buildMember } = await openOffice();
    const remove = ({ filename }, as = owner) =>
      as('DELETE /api/{tenantId}/files', { params, query: { name: filename } });
    const useOf = async (file) => (await refusal(remove(file))).detail;
    const terms = await upload('Süd-Halle (neu).pdf', PDF);
    const logo = await upload('logo.png', await picture('red'));

    await owner('PUT /api/tenants', { body: { id, logoUrl: logo.link } });
    expect(await useOf(logo)).toContain('Einstellungen des Mandanten');
    await owner('PUT /api/tenants', { body: { id, logoUrl: '' } });
    const byHand = `/api/${id}/files/get?name=/${logo.filename}`;
    const event = await saveEvent({
      information: { name: 'Fest', startDate: day(), startTime: '19:00' },
      images: [byHand],
    });
    expect(await useOf(logo)).toContain('Veranstaltung „Fest“');
    await saveEvent({ id: event.id, images: [] });

    const hall = await buildBookable({ attachments: [{ title: 'Hausordnung', url: terms.link }] });
    expect(await useOf(terms)).toContain('Buchungsobjekt „Halle“');
    const booking = await checkOut(hall);
    await save({ id: hall.id, attachments: [] });
    expect(await useOf(terms)).toContain(booking.id);

    const clerk = await buildMember({ manageBookables: ['create', 'deleteOwn'] });
    expect((await refusal(remove(logo, clerk.api))).status).toBe(403);
    await remove(logo);
    expect((await visitor.fetch(logo.link)).status).toBe(404);
    expect(await owner('GET /api/{tenantId}/files/list', { params })).toEqual([terms]);
  });

  test('needs a session when it is protected, and runs no script when it is an SVG', async () => {
    const { id, params, upload } = await openOffice();
    const { link } = await upload('plan.pdf', PDF, { accessLevel: 'protected' });
    expect((await visitor.fetch(link)).status).toBe(401);
    expect(await (await (await buildUser()).api.fetch(link)).text()).toBe(PDF);
    expect((await owner.fetch(link.replace(id, (await openOffice()).id))).status).toBe(404);

    const drawing = await upload('plan.svg', '<svg xmlns="http://www.w3.org/2000/svg"><script>x()</script></svg>');
    expect((await visitor.fetch(drawing.link)).headers.get('content-security-policy')).toMatch(
      /default-src 'none'.*sandbox/,
    );
    expect(await owner('GET /api/{tenantId}/files/list', { params })).toEqual([drawing]);
  });
});
