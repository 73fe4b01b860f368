import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { formatDate } from '#common/domain/format.ts';
import { refusal } from '#test/support/api.ts';
import { buildImportOffice, buildWorkbook, listReadings } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

const listPlan = ({ series }) =>
  series.map(
    (entry) =>
      `${entry.bookable} ${entry.name} ${entry.weekdays.join()} ${entry.from}-${entry.until} ${entry.firstDay} ×${entry.dateCount}`,
  );

const MARCH = { firstDay: '2027-03-01', lastDay: '2027-03-31' };
const SEASON =
  'Halle;Wochentag;Von;Bis;Verein;Startdatum;Enddatum\nGroße Halle;Montag;18:00;19:30;TSV;15.03.2027;12.04.2027';

test('a weekly row is a series that skips holidays on request, can be changed, and is known the second time', async () => {
  const { params, take, bookings } = await buildImportOffice(server);
  const periods = [{ name: 'Osterferien', startDate: '2027-04-05', endDate: '2027-04-06' }];
  await owner('PUT /api/{tenantId}/holidays/settings', { params, body: { federalState: 'NW', periods } });
  expect((await take(SEASON, { simulate: true })).counts.new).toBe(5);

  const holidays = { skipsPublicHolidays: true, skipsHolidayPeriods: true };
  expect(await take(SEASON, holidays)).toMatchObject({
    series: [{ weekdays: [1], from: '18:00', until: '19:30', lastDay: '2027-04-12', dateCount: 3, holidayCount: 2 }],
    leftOut: [{ kind: 'date', place: 'Zeile 2', reason: '29.03.2027 (Ostermontag), 05.04.2027 (Osterferien)' }],
  });
  const dates = await bookings();
  expect(dates.map(({ timeBegin, priceEur }) => [new Date(timeBegin).toISOString().slice(5, 16), priceEur])).toEqual([
    ['03-15T17:00', 15],
    ['03-22T17:00', 15],
    ['04-12T16:00', 15],
  ]);
  expect(await knex('outbox').where({ tenantId: params.tenantId })).toEqual([]);
  expect((await take(SEASON, holidays)).counts).toEqual({ new: 0, known: 3, bad: 0 });

  const series = { params: { ...params, id: dates[0].recurringBookingId } };
  expect(
    (await owner('GET /api/{tenantId}/recurring-bookings/{id}', series)).recurringBookingDetails.skippedDates,
  ).toHaveLength(2);
  // A series grows only into the future.
  vi.useFakeTimers({ toFake: ['Date'], now: Math.min(Date.now(), Date.parse('2027-04-01')) });
  onTestFinished(() => vi.useRealTimers());
  await owner('PUT /api/{tenantId}/recurring-bookings/{id}', { ...series, body: { repeatUntil: '2027-04-19' } });
  expect(formatDate((await bookings()).at(-1).timeBegin)).toBe('19.04.2027');
});

test('a taken date refuses a series or is skipped, more than a year is two series, and undo removes them', async () => {
  const { id: tenantId, hall, book, take, bookings, undo } = await buildImportOffice(server);
  await book(hall, { timeBegin: Date.parse('2027-03-22T17:00Z'), timeEnd: Date.parse('2027-03-22T18:00Z') });
  const file = SEASON.replace('12.04.2027', '10.04.2028');
  expect((await refusal(take(file))).status).toBe(409);
  const { id, series } = await take(file, { skipBadRows: true });
  expect(series).toMatchObject([{ dateCount: 57, badCount: 1 }]);
  expect(await knex('series').where({ tenantId })).toHaveLength(2);
  await undo(id);
  expect([(await bookings()).length, await knex('series').where({ tenantId })]).toEqual([1, []]);
});

describe('reading', async () => {
  const { hall, take, preview, buildBookable } = await buildImportOffice(server);
  await buildBookable({ title: 'Saal' });

  test('weekdays, periods and rhythms as people write them', async () => {
    const file = `Halle;Tag;Uhrzeit;Verein;Zeitraum;Turnus
Saal;montags;8-9 Uhr;A;01.03.–28.06.2027;
Saal;Mo, Mi;9.00 - 10.00;B;01.03.2027 bis 14.03.2027;wöchentlich
Saal;Mo-Fr;10:00–11:00;C;1. - 7. März 2027;
Saal;Di;11:00–12:00;D;01.03.2027 - 31.03.2027;14-tägig
Saal;Di;11:00–12:00;E;01.03.2027 - 31.03.2027;gerade KW
Saal;Sonnabend;22:00–02:00;F;ab 20.03.2027;
Saal;Do;12:00–13:00;G;;
Saal;Fr;13:00–14:00;H;18.12.–08.01.2028;
Saal;Montag 18:00–19:30, 01.03.–28.06.;;I;;
Saal;Fr;15:00–16:00;J;05.03.2027;
Saal;Mo;16:00–17:00;K;;monatlich`;
    const result = await preview(file, MARCH);
    expect(listPlan(result)).toEqual([
      'Saal A 1 08:00-09:00 2027-03-01 ×18',
      'Saal B 1,3 09:00-10:00 2027-03-01 ×4',
      'Saal C 1,2,3,4,5 10:00-11:00 2027-03-01 ×5',
      'Saal D 2 11:00-12:00 2027-03-02 ×3',
      'Saal E 2 11:00-12:00 2027-03-09 ×2',
      'Saal F 6 22:00-02:00 2027-03-20 ×2',
      'Saal G 4 12:00-13:00 2027-03-04 ×4',
      'Saal H 5 13:00-14:00 2027-12-24 ×3',
      'Saal I 1 18:00-19:30 2027-03-01 ×18',
    ]);
    expect(listReadings(result).slice(-2)).toEqual([
      expect.stringContaining('Fr., 05.03.2027, 15:00–16:00'),
      expect.stringContaining('kein bekannter Rhythmus'),
    ]);
  });

  test('„Von“ and „Bis“ may head the dates as well as the times', async () => {
    const file = 'Raum;WT;Von;Bis;Nutzer;Von;Bis\nSaal;Mi;18;20;A;01.03.2027;31.03.2027';
    expect(listPlan(await preview(file))).toEqual(['Saal A 3 18:00-20:00 2027-03-03 ×5']);
  });

  test('headings inside a list name the hall and the weekday of the rows below them', async () => {
    const file =
      'Uhrzeit;Verein;Telefon\nGroße Halle\nMontag\n8-9;A;\nDienstag\n8-9;B;\nSaal\nMontag\n8-9;C;\nSaal Süd\nMontag\n8-9;D;';
    const result = await preview(file, MARCH);
    expect(listPlan(result).map((entry) => entry.split(' 08:00')[0])).toEqual([
      'Große Halle A 1',
      'Große Halle B 2',
      'Saal C 1',
    ]);
    expect(result.rooms).toMatchObject([{ name: 'Saal Süd', bookableId: null }]);
  });

  test.each([
    'Halle;Wochentag;Von;Bis;Verein;Startdatum;Enddatum\nSaal;Montag;18;20;A;01.03.2027;07.03.2027',
    'Halle;Datum;Uhrzeit;Verein\nSaal;01.03.–05.03.2027;9-12 Uhr;A',
  ])('a few days with times of day are not taken for one stay unasked', async (file) => {
    expect(Object.keys((await refusal(take(file))).errors)).toEqual(['longPeriods']);
  });

  test('without a period a program gets 400, even if it skips bad rows', async () => {
    const file = 'Halle;Wochentag;Von;Bis;Verein\nSaal;Mo;18;19;A';
    expect(await preview(file)).toMatchObject({ needsPeriod: true, counts: { bad: 1 } });
    expect(await refusal(take(file, { skipBadRows: true }))).toMatchObject({
      status: 400,
      errors: { firstDay: expect.any(String) },
    });
  });

  test('times of day over months, and the price of a series, are asked about', async () => {
    const file = 'Halle;Startdatum;Enddatum;Von;Bis;Verein;Preis\nSaal;01.03.2027;15.03.2027;18:00;19:30;A;100';
    expect(Object.keys((await refusal(take(file))).errors)).toEqual(['longPeriods']);
    expect(
      (await preview(file, { longPeriods: 'weekly' })).questions.map(({ field, answer }) => [field, answer]),
    ).toEqual([
      ['longPeriods', 'weekly'],
      ['seriesPrices', null],
    ]);
    const total = await preview(file, { longPeriods: 'weekly', seriesPrices: 'total' });
    expect(listReadings(total).map((row) => row.slice(-7))).toEqual(['33,34 €', '33,33 €', '33,33 €']);
    expect((await preview(file, { longPeriods: 'continuous' })).rows).toMatchObject([
      { warnings: [expect.stringContaining('14 Tage')] },
    ]);
  });

  test('a grid has a sheet for each hall, merged cells, and its period in the title or the form', async () => {
    const grid = (title) => ({
      rows: [
        [title],
        [],
        ['Zeit', 'Montag', 'Dienstag', 'Mittwoch', 'Bemerkung'],
        ['16:00-17:00', 'A', '', 'C (14-tägig)', 'Schlüssel holen'],
        ['17:00-18:00', '', 'B', 'frei'],
        ['18:00-19:00', 'D\n18:30-19:00', 'B', 'E'],
        ['Stand: 01.12.2026'],
      ],
      merges: ['A1:D1', 'B4:B5'],
    });
    const file = buildWorkbook({
      Tabelle1: grid('Belegungsplan Große Halle, 05.04.–18.04.2027'),
      Saal: grid('Winter 2027'),
      Kontakte: [
        ['Name', 'Telefon'],
        ['A', '1'],
      ],
    });
    const result = await preview(file, MARCH);
    expect(listPlan(result)).toEqual([
      'Große Halle A 1 16:00-18:00 2027-04-05 ×2',
      'Große Halle D 1 18:30-19:00 2027-04-05 ×2',
      'Große Halle B 2 17:00-19:00 2027-04-06 ×2',
      'Große Halle C 3 16:00-17:00 2027-04-07 ×1',
      'Große Halle E 3 18:00-19:00 2027-04-07 ×2',
      'Saal A 1 16:00-18:00 2027-03-01 ×5',
      'Saal D 1 18:30-19:00 2027-03-01 ×5',
      'Saal B 2 17:00-19:00 2027-03-02 ×5',
      'Saal C 3 16:00-17:00 2027-03-03 ×3',
      'Saal E 3 18:00-19:00 2027-03-03 ×5',
    ]);
    for (const text of ['Kontakte', 'Schlüssel holen', 'Stand: 01.12.2026'])
      expect(JSON.stringify(result.leftOut)).toContain(text);
  });

  test.each([
    ['start times only', 'Uhrzeit;Mo;Di\n16:00;A;\n16:30;A;\n17:00;;B'],
    ['two columns of times', 'von;bis;Mo;Di\n16:00;17:00;A;-\n17:00;17:30;;B'],
    ['the times on the right', 'Mo;Di;Uhrzeit\nA;;16-17\n;B;17:00-17:30'],
    ['a row for each club', 'Nutzer;Mo;Di\nA;16-17 Uhr;\nB;;17:00-17:30'],
    ['crosses for the weekdays', 'Nutzer;Von;Bis;Mo;Di\nA;16;17;x;\nB;17;17:30;;x'],
    ['the weekdays down', 'Plan\nTag;16:00-17:00;17:00-17:30\nMontag;A;\nDienstag;;B'],
    ['a column of rooms', 'Raum;Zeit;Mo;Di\nGroße Halle;16-17;A;\n;17-17.30;;B'],
  ])('a grid with %s', async (_, file) => {
    expect(listPlan(await preview(file, { ...MARCH, bookableId: hall.id }))).toEqual([
      'Große Halle A 1 16:00-17:00 2027-03-01 ×5',
      'Große Halle B 2 17:00-17:30 2027-03-02 ×5',
    ]);
  });

  test.each([
    ['a column of weekdays', 'Tag;Zeit;Große Halle;Saal\nMo;16-17;A;\n;17-18;A;\nDi;17-18;;B'],
    ['weekdays as headings', 'Zeit;Große Halle;Saal\nMontag\n16-18 Uhr;A;\nDienstag\n17-18 Uhr;;B'],
    [
      'a title for each weekday',
      'Belegung Montag\nZeit;Große Halle;Saal\n16-18;A;\nDienstag;Große Halle;Saal\n17-18;;B',
    ],
    ['halls above their weekdays', ';Große Halle;;Saal;\nZeit;Mo;Di;Mo;Di\n16-17;A;;;\n17-18;A;;;B'],
    ['a row for each hall', 'Halle;Mo;Di\nGroße Halle;16-18 Uhr A;\nSaal;;17:00-18:00 B'],
    ['two grids side by side', 'Große Halle;;;;Saal;;\nZeit;Mo;Di;;Zeit;Mo;Di\n16-18;A;;;17-18;;B'],
    ['two lists side by side', 'Große Halle;;;Saal;;\nTag;Zeit;Name;Tag;Zeit;Name\nMo;16-18;A;Di;17-18;B'],
    ['a header of two lines', 'Raum;Tag;Uhrzeit;;Name\n;;von;bis;\nGroße Halle;Mo;16;18;A\nSaal;Di;17;18;B'],
    ['a column for the dash', 'Raum;Tag;Zeit;;;Name\nGroße Halle;Mon;16:00;-;18h00;A\nSaal;Die;17°°;-;18:00;B'],
    ['free times', 'Raum;Tag;Zeit;Name\nGroße Halle;Mo;16−18;A\nSaal;Mo;17-18;frei\nSaal;Di;17-18;B'],
  ])('a plan of two halls with %s', async (_, file) => {
    expect(listPlan(await preview(file, MARCH))).toEqual([
      'Große Halle A 1 16:00-18:00 2027-03-01 ×5',
      'Saal B 2 17:00-18:00 2027-03-02 ×5',
    ]);
  });

  test('a hall and a weekday that stand only in their first row are one question', async () => {
    const file = 'Halle;Tag;Zeit;Name\nSaal;Mo;16-17;A\n;;17-18;B\n;Di;16-17;C';
    const { questions, rows } = await preview(file, MARCH);
    expect(questions).toMatchObject([{ field: 'emptyCells' }]);
    expect(rows.filter(({ awaitsAnswer }) => awaitsAnswer).map(({ row }) => row)).toEqual([3, 4]);
    expect(listPlan(await preview(file, { ...MARCH, emptyCells: 'above' }))).toEqual([
      'Saal A 1 16:00-17:00 2027-03-01 ×5',
      'Saal B 1 17:00-18:00 2027-03-01 ×5',
      'Saal C 2 16:00-17:00 2027-03-02 ×5',
    ]);
  });

  test("a grid may have the hall's parts below each weekday, and another hall below it", async () => {
    const parts = [
      await buildBookable({ title: 'Arena Drittel A' }),
      await buildBookable({ title: 'Arena Drittel B' }),
    ];
    await buildBookable({ title: 'Arena', relatedBookableIds: parts.map(({ id }) => id) });
    const rows = [
      ['Arena'],
      ['Zeit', 'Mo', '', 'Di', ''],
      ['', 'A', 'B', 'A', 'B'],
      ['16-17 Uhr', 'X', 'Y', '', 'Z'],
      [],
      ['Belegung Saal Süd'],
      ['Zeit', 'Mo', 'Di'],
      ['16-17 Uhr', 'W'],
    ];
    const result = await preview(buildWorkbook({ Tabelle1: { rows, merges: ['B2:C2', 'D2:E2'] } }), MARCH);
    expect(result.series.map(({ bookable, name }) => `${bookable} ${name}`)).toEqual([
      'Arena Drittel A X',
      'Arena Drittel B Y',
      'Arena Drittel B Z',
    ]);
    expect(result.rooms).toMatchObject([{ name: 'Saal Süd', bookableId: null }]);
  });
});
