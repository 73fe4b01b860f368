import { expect, test } from 'vitest';
import { buildImportOffice, buildWorkbook, listReadings } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { hall, take, preview, bookings, takeOffers } = await buildImportOffice(server);

const previewMarch = (file) => preview(file, { firstDay: '2027-03-01', lastDay: '2027-03-31', bookableId: hall.id });
const listPlan = ({ series }) =>
  series.map(({ name, from, until, firstDay, dateCount }) => `${name} ${from}-${until} ${firstDay} ×${dateCount}`);

test("a title or a header names the plan's period, and a note on holidays or on one club does not", async () => {
  const list = (name, hour, header = 'Zeit') => [
    ['Tag', header, 'Verein'],
    ['Mo', `${hour}-${hour + 1}`, name],
  ];
  const file = buildWorkbook({
    Tabelle1: [...list('A', 10), [], ['Hinweis: Osterferien 22.03.–03.04.2027'], ['* Chor nur 08.03.–15.03.2027']],
    Tabelle2: [['Vom 22.03.–03.04.2027 geschlossen'], ...list('B', 11)],
    Tabelle3: [['gültig ab 15.03.2027'], ...list('C', 12)],
    Tabelle4: list('D', 13, 'Uhrzeit (01.03.–14.03.2027)'),
    Tabelle5: [['Plan 08.03.–21.03.2027 (außer Ferien)'], ...list('E', 14)],
    Tabelle6: [...list('F', 15), [], ['Gültig: 22.03.–29.03.2027']],
    Tabelle7: [['gerade Wochen'], ...list('G', 16)],
    Dienstag: [
      ['Zeit', 'Verein'],
      ['17-18', 'H'],
    ],
  });
  expect(listPlan(await previewMarch(file))).toEqual([
    'A 10:00-11:00 2027-03-01 ×5',
    'B 11:00-12:00 2027-03-01 ×5',
    'C 12:00-13:00 2027-03-15 ×3',
    'D 13:00-14:00 2027-03-01 ×2',
    'E 14:00-15:00 2027-03-08 ×2',
    'F 15:00-16:00 2027-03-22 ×2',
    'G 16:00-17:00 2027-03-08 ×2',
    'H 17:00-18:00 2027-03-02 ×5',
  ]);
});

test('a year is not taken from a footnote, nor from a title that says where the plan starts', async () => {
  const file =
    'Belegung ab November 2026\nDatum;Zeit;Nutzer\n16.03.;18-19;A\n\nHinweis: Es gelten die Preise von 2019.';
  expect(listReadings(await previewMarch(file))).toEqual([expect.stringContaining('16.03.2027')]);
});

test("a weekly row's rhythm and period may stand in its comment or beside its name", async () => {
  const result = await previewMarch(`Tag;Zeit;Verein;Bemerkung
Mo;10-11;A;ab 15.03.2027
Mo;11-12;B;gerade KW
Mo;12-13;C (14-tägig);
Mo;13-14;D;entfällt am 08.03.
Mo;14-15;E;1. Montag im Monat`);
  expect(listPlan(result)).toEqual([
    'A 10:00-11:00 2027-03-15 ×3',
    'B 11:00-12:00 2027-03-08 ×2',
    'C (14-tägig) 12:00-13:00 2027-03-01 ×3',
    'D 13:00-14:00 2027-03-01 ×5',
  ]);
  expect(new Set(result.rows.flatMap(({ warnings }) => warnings))).toEqual(
    new Set(['„entfällt am 08.03.“ ist bei den Terminen nicht berücksichtigt.']),
  );
  expect(listReadings(result).at(-1)).toContain('kein wöchentlicher Termin');
});

test("a grid's cell may hold one end of its time, several bookers, ages or a ditto mark", async () => {
  const rows = [
    ['Zeit', 'Mo', 'Di', 'Mi'],
    ['17-19', 'A ab 17.30', 'B 17-18\nC 18-19', 'Turnen 6-10'],
    ['19-21', '"', 'D bis 20 Uhr', 'E\n19:00-20:00\nF\n20:00-21:00'],
  ];
  const result = await previewMarch(buildWorkbook({ Tabelle1: rows }));
  expect(listPlan(result)).toEqual([
    'A 17:30-21:00 2027-03-01 ×5',
    'B 17:00-18:00 2027-03-02 ×5',
    'C 18:00-19:00 2027-03-02 ×5',
    'D 19:00-20:00 2027-03-02 ×5',
    'Turnen 6-10 17:00-19:00 2027-03-03 ×5',
  ]);
  expect(listReadings(result).at(-1)).toContain('nennt mehrere Zeiten');
});

test('a grid needs no column of times if its entries have their own', async () => {
  const file = 'Montag;Dienstag;Mittwoch\nTSV Jugend 17-18.30;;Chor 19-21\n;;\nHausmeister 8-12 Uhr;;';
  expect(listPlan(await previewMarch(file))).toEqual([
    'TSV Jugend 17:00-18:30 2027-03-01 ×5',
    'Chor 19:00-21:00 2027-03-03 ×5',
  ]);
});

test('a grid with dates below its weekdays is the plan of one week', async () => {
  expect(listReadings(await previewMarch('Zeit;Mo;Di\n;08.03.2027;09.03.2027\n17-18;A;B'))).toEqual([
    expect.stringContaining('08.03.2027, 17:00–18:00 Uhr · A'),
    expect.stringContaining('09.03.2027, 17:00–18:00 Uhr · B'),
  ]);
});

test('a row that is marked as cancelled does not take its room', async () => {
  await take(`Halle;Datum;Zeit;Name;Storniert
Große Halle;01.06.2027;18-19;A;ja
dto.;01.06.2027;18-19;Abgesagt: B;
dto.;01.06.2027;18-19;C;nein
Gesamtbetrag;;;;`);
  expect((await bookings()).map(({ name, state }) => `${name} ${state}`).toSorted()).toEqual([
    'A cancelled',
    'Abgesagt: B cancelled',
    'C confirmed',
  ]);
});

test('a note on all prices counts like a header and is no offer', async () => {
  const file = 'Entgelte pro Tag\nTitel;Preis;MwSt.\nGeräte;;\nZelt;100;19\nAlle Preise zzgl. MwSt.';
  const result = await takeOffers(file, { simulate: true });
  expect(listReadings(result)).toEqual([expect.stringContaining('Geräte'), expect.stringContaining('119,00 € / Tag')]);
  expect(result.rows[0].warnings).toEqual([expect.stringContaining('Überschrift')]);
});
