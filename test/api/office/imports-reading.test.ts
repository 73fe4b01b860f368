import { describe, expect, test } from 'vitest';
import { refusal } from '#test/support/api.ts';
import { buildImportOffice, buildWorkbook, editArchive, listReadings } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;
const { take, takeOffers, preview, buildBookable } = await buildImportOffice(server);
await buildBookable({
  title: 'Saal',
  amount: 0,
  priceType: 'per-hour',
  priceValueAddedTax: 19,
  priceCategories: [{ priceEur: 100 }],
});

const HEADER = ['Halle', 'Datum', 'Von', 'Bis', 'Verein'];
const row = (name, from = '18:00', until = '19:30', date = '01.03.2027') => ['Saal', date, from, until, name];
const toCsv = (...rows) => rows.map((cells) => cells.join(';')).join('\n');
const pickPart = (result, place) => listReadings(result).map((reading) => reading.split(' · ').at(place));

describe('as people write it', () => {
  test('dates and times', async () => {
    const result = await preview(`Plan 2027\nHalle;Datum;Uhrzeit;Vorname;Name
Saal;8. März 2027;18:00 - 19:30;Anna;Schulz
Saal;Montag, 08.03.;von 18 bis 19.30 Uhr;Bernd;Schulz
Saal;06.03.2027;;;Turnier
Saal;06.03.2027 - 07.03.2027;ganztägig;;Turnier
Saal;06.03.2027;18:00;;Offen
Saal;06.03.2027, 13.03.2027;18-19;;Zwei
Saal;06.03.2027;10-12, 14-16;;Zwei`);
    expect(listReadings(result)).toEqual([
      'Saal · Mo., 08.03.2027, 18:00–19:30 Uhr · Anna Schulz · 178,50 €',
      'Saal · Mo., 08.03.2027, 18:00–19:30 Uhr · Bernd Schulz · 178,50 €',
      'Saal · Sa., 06.03.2027, ganztägig · Turnier · 2.856,00 €',
      expect.stringContaining('5.712,00 €'),
      'Die Angabe fehlt.',
      expect.stringContaining('kein gültiges Datum'),
      expect.stringContaining('keine gültige Uhrzeit'),
    ]);
    expect(result.rows[2].warnings).toEqual([expect.stringContaining('ganzen Tag')]);
  });

  test('times under an unknown header do not make a whole day, and a duration gives the end', async () => {
    expect(listReadings(await preview('Halle;Datum;Einlass;Verein\nSaal;1.3.27;18:00;A'))[0]).toContain(
      'Spalte „Einlass“',
    );
    expect(pickPart(await preview('Halle;Datum;Beginn;Dauer (Min.);Verein\nSaal;1.3.27;18:00;90;A'), 1)).toEqual([
      'Mo., 01.03.2027, 18:00–19:30 Uhr',
    ]);
  });

  test("Outlook's export", async () => {
    const file = `"Betreff","Beginnt am","Beginnt um","Endet am","Endet um","Ganztägiges Ereignis","Ort"
"A","1.3.2027","18:00:00","1.3.2027","19:30:00","Aus","Saal, Schulweg 3, 12345 Musterstadt"
"B","6.3.2027","00:00:00","7.3.2027","00:00:00","Ein","Saal (Am Markt 1)"
"C","8.3.2027","18:00:00","8.3.2027","19:30:00","Aus","Saal, Teil 2"`;
    expect(pickPart(await preview(file), 1)).toEqual([
      'Mo., 01.03.2027, 18:00–19:30 Uhr',
      'Sa., 06.03.2027, ganztägig',
      undefined,
    ]);
  });

  test.each([
    [
      'Preis',
      ['kostenlos', '-', '10 €/Std.', '10,00 netto', '20,- €'],
      ['0,00 €', '0,00 €', '15,00 €', '11,90 €', '20,00 €'],
    ],
    ['Entgelt (€/Std.)', ['10'], ['15,00 €']],
    ['Stundensatz zzgl. MwSt.', ['10'], ['17,85 €']],
    ['Preis (brutto)', ['10'], ['10,00 €']],
    ['Preis pro Tag', ['10'], ['10,00 €']],
    ['Entgelt (€/Std.);Betrag gesamt', ['10;40'], ['40,00 €']],
    ['Preis (netto);Preis (brutto)', ['10;12'], ['12,00 €']],
    ['Netto', ['10'], ['11,90 €']],
    ['€/Std.', ['10'], ['15,00 €']],
    ['Anzahl (Personen)', ['15'], ['178,50 €']],
    ['Gebühr (pro Person)', ['2'], [expect.stringContaining('nicht umrechnen')]],
  ])('the column %s', async (header, cells, prices) => {
    expect(
      pickPart(await preview(toCsv([...HEADER, header], ...cells.map((cell) => [...row('A'), cell]))), -1),
    ).toEqual(prices);
  });

  test('a date under „Bezahlt“ is the day of payment', async () => {
    const office = await buildImportOffice(server);
    await office.take(
      'Halle;Datum;Von;Bis;Verein;Bezahlt\nGroße Halle;1.3.27;8;9;A;12.12.2025\nGroße Halle;2.3.27;8;9;A;-',
    );
    expect(await office.bookings()).toMatchObject([{ isPayed: true }, { isPayed: false }]);
    expect(await knex('payments').where({ tenantId: office.id }).pluck('timePaid')).toEqual([
      Date.parse('2025-12-12T11:00Z'),
    ]);
  });

  test('a hall and its part in two columns', async () => {
    const parts = [await buildBookable({ title: 'Drittel 1' }), await buildBookable({ title: 'Drittel 2' })];
    await buildBookable({ title: 'Arena', relatedBookableIds: parts.map(({ id }) => id) });
    const rows = ['1', 'Drittel 2', '1+2', 'ganz', '3'].map((part, day) => [
      'Arena',
      `${day + 1}.3.27`,
      8,
      9,
      'A',
      part,
    ]);
    expect(pickPart(await preview(toCsv([...HEADER, 'Hallenteil'], ...rows)), 0)).toEqual([
      'Drittel 1',
      'Drittel 2',
      'Drittel 1, Drittel 2',
      'Arena',
      expect.stringContaining('„Arena / 3“ gibt es nicht'),
    ]);
  });

  test("offers take their price's unit and tax from its header, and a footnote is none", async () => {
    const result = await takeOffers(
      'Titel;Preis (€/Tag, netto);MwSt.\nZelt;100;19\n\nBank;;\n\nStand: 01.12.2026\nAlle Preise gelten ab Januar.',
      { simulate: true },
    );
    expect(listReadings(result)).toEqual([expect.stringContaining('119,00 € / Tag'), expect.stringContaining('Bank')]);
    expect(result.leftOut.map(({ place }) => place)).toEqual(['Zeile 6', 'Zeile 7']);
  });
});

describe('nothing in silence', () => {
  test('every sheet, column and row is used or named, and merged cells count for each row', async () => {
    const file = buildWorkbook({
      März: {
        rows: [
          ['Plan'],
          [...HEADER, 'Preis', 'Schlüssel'],
          [...row('A'), 0, 'ja', 'Rand'],
          row('B'),
          ['Summe', '', '', '', '', 0],
        ],
        merges: ['F3:F4'],
      },
      Saal: [
        ['Datum', 'Uhrzeit', 'Nutzer'],
        ['1.4.27', '8-9', 'C'],
      ],
      Alt: { rows: [HEADER, row('D')], isHidden: true },
      Hinweise: [['Bitte abschließen']],
    });
    const result = await preview(file);
    expect(result.rows.map(({ sheet }) => sheet)).toEqual(['März', 'März', 'Saal']);
    expect(pickPart(result, -1)).toEqual(['0,00 €', '0,00 €', '119,00 €']);
    expect(result.leftOut.map(({ place }) => place)).toEqual([
      'Blatt „Alt“',
      'Blatt „Hinweise“',
      'Spalte „Schlüssel“',
      '8. Spalte, ohne Überschrift',
      'Blatt „März“, Zeile 1',
      'Blatt „März“, Zeile 5',
    ]);
    const mapping = result.columns.map(({ field }) => field).join();
    expect(await preview(file, { mapping })).toEqual(result);
  });

  test('18.5 is asked about, and skipping bad rows is no answer', async () => {
    const file = buildWorkbook({ Plan: [HEADER, row('A', 18.5, 20.25), row('B')] });
    expect(await refusal(take(file, { skipBadRows: true }))).toMatchObject({
      status: 400,
      errors: { decimalTimes: expect.stringContaining('Zeile 2: 18,5') },
    });
    expect(listReadings(await preview(file, { decimalTimes: 'hours' }))[0]).toContain('18:30–20:15');
    expect(listReadings(await preview(file, { decimalTimes: 'clock' }))[0]).toContain('18:50–20:25');
  });

  test('a weekday that contradicts its date is asked about', async () => {
    const file = toCsv(
      [...HEADER, 'Wochentag'],
      row('A', 8, 9, 'Di, 01.03.2027'),
      [...row('B'), 'Mittwoch'],
      [...row('C'), 'Mo'],
    );
    const readDays = async (wrongWeekdays) =>
      pickPart(await preview(file, { wrongWeekdays }), 1).map((time) => time.slice(0, 2));
    expect((await refusal(take(file))).errors.wrongWeekdays).toContain('Der 01.03.2027 ist kein Dienstag');
    expect([await readDays('date'), await readDays('weekday'), await readDays('skip')]).toEqual([
      ['Mo', 'Mo', 'Mo'],
      ['Di', 'Mi', 'Mo'],
      ['Mo'],
    ]);
  });

  const marked = { Plan: { rows: [HEADER, row('A'), row('Verborgen'), row('Gestrichen')], hiddenRows: [3] } };
  test.each([
    [
      'xlsx',
      {
        'xl/styles.xml': (xml) =>
          xml
            .replace('</fonts>', '<font><strike/></font></fonts>')
            .replace('</cellXfs>', '<xf numFmtId="0" fontId="1"/></cellXfs>'),
        'xl/worksheets/sheet1.xml': (xml) => xml.replace('<c r="E4"', '<c r="E4" s="1"'),
      },
    ],
    [
      'ods',
      {
        'content.xml': (xml) => {
          let rowNumber = 0;
          return xml
            .replace(
              '</office:automatic-styles>',
              '<style:style style:name="T9"><style:text-properties style:text-line-through-style="solid"/></style:style>$&',
            )
            .replace('>Gestrichen<', '><text:span text:style-name="T9">Gestrichen</text:span><')
            .replaceAll('<table:table-row', (tag) => (++rowNumber === 3 ? `${tag} table:visibility="collapse"` : tag));
        },
      },
    ],
  ])('hidden and struck-out rows in %s are asked about', async (type, edits) => {
    const file = editArchive(buildWorkbook(marked, type), edits);
    expect((await refusal(take(file))).errors).toEqual({
      hiddenRows: expect.stringContaining('(Zeile 3)'),
      struckRows: expect.stringContaining('(Zeile 4)'),
    });
    const result = await preview(file, { hiddenRows: 'take', struckRows: 'skip' });
    expect(pickPart(result, 2)).toEqual(['A', 'Verborgen']);
    expect(result.leftOut).toMatchObject([{ place: 'Zeile 4', reason: expect.stringContaining('Durchgestrichen') }]);
  });

  test('a far year and a closed hall are warned of', async () => {
    await buildBookable({
      title: 'Bad',
      isOpeningHoursRelated: true,
      openingHours: [{ weekdays: [1], startTime: '08:00', endTime: '12:00' }],
    });
    const { rows } = await preview(
      toCsv(HEADER, row('A', 8, 9, '1.3.72'), row('B').with(0, 'Bad'), row('C', 8, 9).with(0, 'Bad')),
    );
    expect(rows).toMatchObject([
      { status: 'new', warnings: [expect.stringContaining('2072')] },
      { status: 'new', warnings: [expect.stringContaining('„Bad“ ist dann geschlossen')] },
      { status: 'new', warnings: [] },
    ]);
  });
});

test("a room's name is mapped once and remembered, for as long as its offer exists", async () => {
  const office = await buildImportOffice(server);
  const annex = await office.buildBookable({ title: 'Anbau' });
  const file = (name, date) => toCsv(HEADER, [name, date, 8, 9, 'A'], [name, date, 9, 10, 'B']);
  const rooms = JSON.stringify({ 'TH Anbau': annex.id });
  await office.preview(file('TH Anbau', '1.3.20'), { rooms });
  expect((await office.preview(file('TH Anbau', '1.3.20'))).rooms).toEqual([
    { name: 'TH Anbau', rowCount: 2, bookableId: null, suggestedId: annex.id },
  ]);
  expect((await refusal(take(file('TH Anbau', '1.3.20'), { rooms }))).status).toBe(404);
  expect((await refusal(office.take(file('TH Anbau', '1.3.20'), { rooms: '[1' }))).errors).toHaveProperty('rooms');

  const { id } = await office.take(file('TH Anbau', '1.3.20'), { rooms });
  expect(await office.preview(file('th  anbau', '2.3.20'))).toMatchObject({
    counts: { new: 2 },
    rooms: [{ bookableId: annex.id }],
  });
  await office.undo(id);
  await owner('DELETE /api/{tenantId}/bookables/{id}', { params: { ...office.params, id: annex.id } });
  expect(await knex('import_rooms').where({ tenantId: office.id })).toEqual([]);
});
