import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { utils, write } from 'xlsx';
import { day, refusal } from '#test/support/api.ts';
import { postalAddress } from '#test/support/billing.ts';
import { basket } from '#test/support/factories.ts';
import { buildImportOffice } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;
const buildOffice = () => buildImportOffice(server);

const HEADER = 'Objekt;Datum;Von;Bis;Name;E-Mail;Preis';
const CLEAN = `${HEADER}
Große Halle;01.03.2027;18:00;19:30;Jörg Müller;joerg@post.example;1234,50
Große Halle;28.03.2027;20:00;24:00;TSV;;
`;
const TIMES = ['Mo., 01.03.2027, 18:00–19:30 Uhr', 'So., 28.03.2027, 20:00–24:00 Uhr'];

function workbook(rows, { date1904 = false, bookType = 'xlsx' } = {}) {
  const book = utils.book_new();
  utils.book_append_sheet(book, utils.aoa_to_sheet([['Hinweise']]), 'Deckblatt');
  utils.book_append_sheet(book, utils.aoa_to_sheet(rows), 'Plan');
  book.Workbook = { WBProps: { date1904 } };
  return write(book, { type: 'buffer', bookType });
}

function excelRows(shift = 0) {
  const date = (serial) => ({ t: 'n', v: serial - shift, z: 'dd.mm.yyyy' });
  const time = (hours) => ({ t: 'n', v: hours / 24, z: '[h]:mm' });
  return [
    HEADER.split(';'),
    ['Große Halle', date(46_447), time(18), 19.3, 'Jörg Müller', 'joerg@post.example', 1234.5],
    ['Große Halle', date(46_474), 20, time(24), 'TSV'],
  ];
}

describe('files as people save them', async () => {
  const { take } = await buildOffice();
  const summariesOf = async (content) =>
    (await take(content, { simulate: true })).rows.map(({ status, summary }) => `${status} ${summary}`);

  test.each([
    ['a clean file', CLEAN],
    [
      'Windows-1252 with CRLF',
      iconv.encode(CLEAN.replaceAll('\n', '\r\n').replace('1234,50', '1.234,50 €'), 'windows-1252'),
    ],
    ['UTF-8 with a byte order mark and a sep line', `\uFEFFsep=;\n${CLEAN}`],
    ['UTF-16 with tabs', iconv.encode(CLEAN.replaceAll(';', '\t'), 'utf-16')],
    ['a row of sums at the end', `${CLEAN}Summe:;;;;;;1234,50`],
    ['commas', CLEAN.replace('1234,50', '"1234,50"').replaceAll(';', ',')],
    ['a title and empty rows', `Hallenplan 2027, Stand März;;\n\n${CLEAN.replaceAll('\n', '\n;;;;;;\n')}`],
    [
      'letter case and stray spaces',
      CLEAN.replace(HEADER, ' OBJEKT ;datum; von;BIS;name ;email;Preis (€)').replaceAll(
        'Große Halle',
        ' GROSSE  halle ',
      ),
    ],
    [
      'dates and times as typed',
      CLEAN.replace('01.03.2027;18:00;19:30', '1.3.27;18 Uhr;19.30').replace(
        '28.03.2027;20:00;24:00',
        '2027-03-28;20;0:00',
      ),
    ],
    ["Excel's own dates and times", workbook(excelRows())],
    ['a workbook that counts from 1904', workbook(excelRows(1462), { date1904: true })],
    ['the old Excel format', workbook(excelRows(), { bookType: 'xls' })],
  ])('%s', async (_, content) => {
    expect(await summariesOf(content)).toEqual([
      `new Große Halle · ${TIMES[0]} · Jörg Müller · joerg@post.example · 1.234,50\u00a0€`,
      `new Große Halle · ${TIMES[1]} · TSV · 40,00\u00a0€`,
    ]);
  });

  test('what is wrong or ambiguous is named by row and column', async () => {
    const rows = [
      ['Grosse Hale;1.3.27;8;9;A;;', 'Objekt', 'Meinten Sie „Große Halle“?'],
      ['Große Halle;01/02/2027;8;9;A;;', 'Datum', 'nicht eindeutig'],
      ['Große Halle;31.2.27;8;9;A;;', 'Datum', '„31.2.27“ ist kein gültiges Datum'],
      ['Große Halle;1.3.27;18;16;A;;', 'Bis', 'nach dem Beginn'],
      ['Große Halle;28.3.27;2:30;4;A;;', 'Von', 'Zeitumstellung'],
      ['Große Halle;1.3.27;8;9;;;', 'Name', 'fehlt'],
      ['Große Halle;1.3.27;8;9;A;kein;', 'E-Mail', 'muss gültig sein'],
      ['Große Halle;1.3.27;8;9;A;;1.234', 'Preis', 'nicht eindeutig'],
      ['Große Halle;1.3.27;8;9;A;;12;50', '', 'mehr Felder'],
    ];
    const result = await take(['Titel', HEADER, ...rows.map(([row]) => row)].join('\n'), { simulate: true });
    expect(result.rows).toMatchObject(
      rows.map(([, column, words], index) => ({
        row: index + 3,
        status: 'bad',
        errors: [{ column, message: expect.stringContaining(words) }],
      })),
    );
  });

  test.each([
    ['UTF-8', (text) => text],
    ['Windows-1252', (text) => iconv.encode(text, 'windows-1252')],
  ])('the only umlaut of a long file in %s is read', async (_, encode) => {
    const rows = `${HEADER}\n${'Halle;1.3.27;18;19;TSV;;20\n'.repeat(500)}Grosse Halle;1.3.27;18;19;Müller;;20 €`;
    expect((await summariesOf(encode(rows))).at(-1)).toContain('Müller · 20,00');
  });

  test('a shortened title is answered with the whole one, and a far one with none', async () => {
    const office = await buildOffice();
    await office.buildBookable({ title: 'Sporthalle am Stadtpark' });
    const { rows } = await office.preview(
      [HEADER, ...['Sporthalle', 'SH Stadtp.', 'Freibad'].map((room) => `${room};1.3.27;8;9;A;;`)].join('\n'),
    );
    expect(rows.map(({ errors }) => errors[0].message)).toEqual([
      '„Sporthalle“ gibt es nicht. Meinten Sie „Sporthalle am Stadtpark“?',
      '„SH Stadtp.“ gibt es nicht. Meinten Sie „Sporthalle am Stadtpark“?',
      '„Freibad“ gibt es nicht.',
    ]);
  });

  test.each([
    ['no rows', HEADER, 'keine Datenzeilen'],
    ['a picture', Buffer.from('89504e470d0a1a0a0000000d', 'hex'), 'keine Tabelle'],
    ['an open quote', `${HEADER}\n"Große Halle;1.3.27`, 'Zeile 2'],
    ['half a workbook', workbook(excelRows()).subarray(0, 500), 'beschädigt'],
    ['too many rows', HEADER + '\na'.repeat(60_000), '50.000 Zeilen'],
    [
      'a small archive of a huge sheet',
      zipSync({ 'sheet.xml': new Uint8Array(101 * 1024 * 1024) }, { level: 1 }),
      '100 MB',
    ],
  ])('%s is refused with the reason', async (_, content, words) => {
    expect(await refusal(take(content))).toMatchObject({
      status: 400,
      errors: { file: expect.stringContaining(words) },
    });
  });

  test('columns with other names can be mapped', async () => {
    const odd = CLEAN.replace(HEADER, 'Was;Wann;Ab;Schluss;Wer;Post;Kosten');
    expect((await take(odd, { simulate: true })).counts).toEqual({ new: 0, known: 0, bad: 2 });
    expect((await take(odd, { simulate: true, mapping: 'bookable,date,from,until,name,,price' })).counts).toEqual({
      new: 2,
      known: 0,
      bad: 0,
    });
  });
});

test('an import stores released bookings, sends nothing, adds nothing the second time, and can be undone', async () => {
  const { id: tenantId, take, bookings, undo } = await buildOffice();
  const { id } = await take(CLEAN);
  expect(await bookings()).toMatchObject([
    { state: 'confirmed', priceEur: 1234.5, name: 'Jörg Müller' },
    { state: 'confirmed', priceEur: 40, mail: '' },
  ]);
  expect(await knex('outbox').where({ tenantId })).toEqual([]);
  expect(await take(workbook(excelRows()))).toMatchObject({ id: null, counts: { new: 0, known: 2, bad: 0 } });

  await undo(id);
  expect([await bookings(), await owner('GET /api/{tenantId}/customers', { params: { tenantId } })]).toEqual([[], []]);
  expect((await take(CLEAN)).counts.new).toBe(2);
});

test('only a booking that is to come and unpaid owes its deposit', async () => {
  const { params, buildBookable, take, bookings } = await buildOffice();
  await buildBookable({ title: 'Hütte', priceCategories: [{ priceEur: 100 }], depositEur: 200 });
  const rows = [`${day(-99)};Alt;nein`, `${day(9)};Bezahlt;ja`, `${day(10)};Offen;nein`];
  const file = ['Objekt;Von;Bis;Preis;Datum;Name;Bezahlt', ...rows.map((row) => `Hütte;10:00;12:00;100;${row}`)].join(
    '\n',
  );
  await take(file);
  const readAccount = ({ customerId: id }) =>
    owner('GET /api/{tenantId}/customers/{id}/account', { params: { ...params, id } });
  expect(await Promise.all((await bookings()).map(readAccount))).toMatchObject([
    { balanceEur: 100, depositEur: 0 },
    { balanceEur: 0, depositEur: 0 },
    { balanceEur: 300, depositEur: 0 },
  ]);
  expect((await take(file)).counts).toMatchObject({ new: 0, known: 3 });
});

test('an import is not undone once one of its bookings has been worked on', async () => {
  const { params, take, bookings, undo } = await buildOffice();
  const { id } = await take(CLEAN);
  const [first, last] = await bookings();
  const body = { bookingId: first.id, kind: 'extra', text: 'Reinigung', amountEur: 20, taxRate: 0 };
  await owner('POST /api/{tenantId}/charges', { params, body });
  expect((await refusal(undo(id))).detail).toContain(`${first.id} wurde seit dem Import eine Forderung erfasst`);
  await owner('PUT /api/{tenantId}/bookings', { params, body: { ...last, comment: 'geprüft' } });
  expect(await refusal(undo(id))).toMatchObject({ status: 409, detail: expect.stringContaining(last.id) });
  expect(await bookings()).toHaveLength(2);
});

test('nor is it undone once one of its bookings has an invoice', async () => {
  const { params, take, bookings, undo } = await buildOffice();
  const { id } = await take(CLEAN);
  const [first] = await bookings();
  // Past the API, since a saved booking would stop the undo by itself.
  await knex('bookings').where({ id: first.id }).update(postalAddress);
  await owner('POST /api/{tenantId}/bookings/{id}/invoice', { params: { ...params, id: first.id } });
  expect((await refusal(undo(id))).detail).toContain('ein Beleg ausgestellt');
});

test('a conflict refuses the whole file, unless bad rows are skipped', async () => {
  const { hall, book, take, bookings } = await buildOffice();
  const stored = await book(hall, {
    timeBegin: Date.parse('2027-03-01T18:00Z'),
    timeEnd: Date.parse('2027-03-01T19:00Z'),
  });
  const file = `${CLEAN}Große Halle;28.3.27;23;1;Nachtschwärmer;;`;
  expect(await refusal(take(file))).toMatchObject({
    status: 409,
    errors: { 'rows.2.Von': expect.stringContaining(stored.id), 'rows.4.Von': 'Zeitkonflikt mit Zeile 3.' },
  });
  expect(await bookings()).toHaveLength(1);
  expect((await take(file, { skipBadRows: true })).counts).toEqual({ new: 1, known: 0, bad: 2 });
  expect(await bookings()).toHaveLength(2);
});

test('the same file sent twice at once is stored once', async () => {
  const { take, bookings } = await buildOffice();
  const file = `${HEADER}\n${'Bühne, klein;1.3.27;8;9;A;a@post.example;\n'.repeat(2)}`;
  await Promise.all([take(file), take(file)]);
  expect(await bookings()).toHaveLength(2);
});

test.each(['csv', 'excel'])(
  'our own %s export is known at home and comes whole into another tenant',
  async (format) => {
    const [home, away] = [await buildOffice(), await buildOffice()];
    await home.book(basket(home.hall, [home.stage, 2]), {
      name: '=Max',
      zipCode: '01234',
      comment: 'Zwei\nZeilen',
      isPayed: true,
      isCommitted: true,
    });
    await home.book(home.hall, {
      timeBegin: Date.parse('2027-06-01T22:00Z'),
      timeEnd: Date.parse('2027-06-03T22:00Z'),
      priceEur: 99.99,
    });
    const exported = await (await owner.fetch(`/${format}/${home.id}/bookings`)).arrayBuffer();

    expect((await home.take(exported)).counts).toEqual({ new: 0, known: 2, bad: 0 });
    const { id } = await away.take(exported);
    const factsOf = ({ timeBegin, timeEnd, state, priceEur, isPayed, name, mail, zipCode, comment, bookableItems }) => [
      timeBegin,
      timeEnd,
      state,
      priceEur,
      isPayed,
      name,
      mail,
      zipCode,
      comment,
      bookableItems.map(({ amount }) => amount),
    ];
    expect((await away.bookings()).map(factsOf)).toEqual((await home.bookings()).map(factsOf));
    await away.undo(id);
    expect(await knex('payments').where({ tenantId: away.id }).orderBy('pk').pluck('cents')).toEqual([2000, -2000]);
  },
);

test('offers come with their parts, once, and a cycle is refused', async () => {
  const { params, takeOffers, undo } = await buildOffice();
  const file =
    'Titel;Typ;Preis;MwSt.;Teil von;Öffentlich\nNord;Raum;12,50 €;19 %;Aula;ja\nAula;veranstaltungsort;;;;\ngroße halle;;;;;';
  const list = () => owner('GET /api/{tenantId}/bookables', { params });
  const { id, counts } = await takeOffers(file);
  expect(counts).toEqual({ new: 2, known: 1, bad: 0 });
  const [, , north, aula] = await list();
  expect(north).toMatchObject({
    parent: aula.id,
    isPublic: true,
    priceIsGross: true,
    priceValueAddedTax: 19,
    priceCategories: [{ priceEur: 12.5 }],
  });
  expect((await takeOffers(file)).counts.new).toBe(0);

  expect((await refusal(takeOffers('Titel;Teil von\nA;B\nB;A'))).detail).toContain('Teil von sich selbst');
  const information = { name: 'Konzert', startDate: day(), startTime: '18:00', endDate: day(), endTime: '20:00' };
  const body = { information, eventLocation: { select: north.id, name: 'Nord' } };
  const concert = await owner('PUT /api/{tenantId}/events', { params, body });
  expect((await refusal(undo(id))).detail).toContain('„Nord“');
  await owner('DELETE /api/{tenantId}/events/{id}', { params: { ...params, id: concert.id } });
  await undo(id);
  expect(await list()).toHaveLength(2);
});
