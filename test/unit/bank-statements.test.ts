import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readStatementFiles } from '#backend/accounting/bank-statements/formats/files.ts';
import { toSepaText } from '#backend/accounting/sepa/pain.ts';
import { findEarliestRunDate, isCreditorId, maskIban } from '#common/domain/bank.ts';
import { buildBankCsv, buildCamt, buildMt940, PAYER_IBAN, TOWN_IBAN } from '#test/support/statements.ts';

const read = (content) => readStatementFiles(Buffer.from(content)).flatMap(({ statements }) => statements);

const ENTRIES = [
  {
    date: '2027-03-01',
    cents: 123_450,
    name: 'Müller & Söhne',
    purpose: 'Miete für die Große Halle RE-2027-00012 im März, vielen Dank',
    endToEndId: '000123',
  },
  { date: '2027-03-02', cents: -2680, name: 'TSV Süd', purpose: 'RE-2027-00007', isReturn: true },
];

describe('a statement is read alike from', () => {
  test.each([
    ['camt.052 in version 2', buildCamt(ENTRIES, { type: '052', version: 2 })],
    ['camt.053 in version 8', buildCamt(ENTRIES)],
    ['camt.054 with a byte order mark', `\uFEFF${buildCamt(ENTRIES, { type: '054' })}`],
    [
      'camt with a prefix and numbered letters',
      buildCamt(ENTRIES)
        .replace(/<(\/?)(?=[A-Z])/g, '<$1c:')
        .replace('xmlns', 'xmlns:c')
        .replaceAll('ü', '&#252;'),
    ],
    ['MT940 in Latin-1', iconv.encode(buildMt940(ENTRIES), 'latin1')],
    ['MT940 with @@ between its lines', buildMt940(ENTRIES).replaceAll('\r\n', '@@')],
    ['MT940 with spaces after its lines', buildMt940(ENTRIES).replaceAll('\r\n', '  \n')],
    ['CSV in Latin-1', iconv.encode(buildBankCsv(ENTRIES), 'latin1')],
    [
      'CSV with a title and tabs, in UTF-16',
      iconv.encode(`Umsätze\n\n${buildBankCsv(ENTRIES).replaceAll(';', '\t')}`, 'utf16'),
    ],
    [
      'a ZIP with a PDF beside it',
      zipSync({ 'märz/1.xml': strToU8(buildCamt(ENTRIES)), 'Auszug.pdf': strToU8('%PDF') }),
    ],
  ])('%s', (_, content) => {
    expect(read(content)).toMatchObject([
      { account: TOWN_IBAN, movements: ENTRIES.map((entry) => ({ isReturn: false, ...entry, iban: PAYER_IBAN })) },
    ]);
  });
});

test('pending entries are counted and left out', () => {
  const entries = [{ cents: 100 }, { cents: 200, isPending: true }];
  for (const content of [buildCamt(entries), buildCamt(entries, { version: 2 }), buildBankCsv(entries)])
    expect(read(content)).toMatchObject([{ pendingCount: 1, movements: [{ cents: 100 }] }]);
});

test('a batch is read as its parts, unless they do not make it up', () => {
  const parts = [{ cents: 100 }, { cents: 250 }];
  expect(read(buildCamt([{ parts }]))[0].movements).toMatchObject(parts.map((part) => ({ ...part, batchCents: 350 })));
  expect(read(buildCamt([{ parts, cents: 400 }]))[0].movements).toMatchObject([{ cents: 400, name: '' }]);
});

test('MT940 knows reversals, 30 February, the turn of the year and the amount before fees', () => {
  const lines = [
    ':61:2702300301DR6,N024NONREF',
    ':61:2701021231RDR10,5N068NONREF',
    ':61:270301D12,35 NRTINONREF//4711\n/OCMT/EUR11,85/',
    ':61:270230RC1,00NTRFNONREF',
  ];
  expect(read(buildMt940([]).replace(':62F', `${lines.join('\n')}\n:62F`))[0].movements).toMatchObject([
    { date: '2027-03-01', cents: -600, isReturn: false },
    { date: '2026-12-31', cents: 1050, isReturn: true },
    { cents: -1235, originalCents: 1185, isReturn: true, bankReference: '4711' },
    { date: '2027-02-28', cents: -100 },
  ]);
});

test.each([
  ['XML-Entitäten', buildCamt(ENTRIES).replace('<Document', '<!DOCTYPE Document [<!ENTITY a "b">]><Document')],
  ['unvollständig oder beschädigt', buildCamt(ENTRIES).slice(0, -300)],
  ['Schlusssaldo', buildMt940(ENTRIES).split(':62F')[0]],
  ['„12.345“ ist kein Betrag', buildCamt(ENTRIES).replace('1234.50', '12.345')],
  ['Zeile 2, Betrag „1.234“', buildBankCsv(ENTRIES).replace('1234,50', '1.234')],
  ['Zeile 3: „31.02.27“ ist kein Buchungstag', buildBankCsv(ENTRIES).replace('02.03.27', '31.02.27')],
  ['kein Kontoauszug', 'Name;Ort\nKim;Musterstadt'],
  ['kein Kontoauszug', '<Document><CstmrCdtTrfInitn/></Document>'],
  ['kein Kontoauszug', ''],
  ['b.txt: Die Datei ist kein Kontoauszug', zipSync({ 'a.xml': strToU8(buildCamt([])), 'b.txt': strToU8('Hallo') })],
  ['entpackt größer als 50 MB', zipSync({ 'a.xml': new Uint8Array(51 * 2 ** 20) }, { level: 1 })],
])('a file is refused with "%s"', (words, content) => {
  expect(() => read(content)).toThrow(words);
});

test('the rules of SEPA', () => {
  expect(toSepaText('Ärger & Söhne 🏐 <Łódź> – Straße_1', 70)).toBe('Aerger + Soehne Lodz - Strasse 1');
  expect(['DE98ZZZ09999999999', 'DE98ABC09999999999', 'DE97ZZZ09999999999'].map(isCreditorId)).toEqual([
    true,
    true,
    false,
  ]);
  expect(maskIban(PAYER_IBAN)).toBe('DE02XXXXXXXXXXXXXX2051');
  expect(['2027-03-04', '2027-03-05', '2027-03-06'].map((day) => findEarliestRunDate('debit', day))).toEqual([
    '2027-03-05',
    '2027-03-08',
    '2027-03-08',
  ]);
});
