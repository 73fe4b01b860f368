/** A batch as a DATEV Buchungsstapel (EXTF 700, format version 13): each line debits its debtor and credits its account. */

import { range, uniq } from 'es-toolkit';
import { disarmFormula } from '#backend/platform/http/csv.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { HandoverSettings } from '#common/api/accounting/handovers.ts';
import { defined } from '#common/defined.ts';
import { formatNumber } from '#common/domain/format.ts';
import { handoverKindLabels } from '#common/domain/handover.ts';
import { DEPOSIT_ACCOUNT } from '#common/domain/ledger.ts';
import { wallClockOf } from '#common/domain/time.ts';
import {
  encodeForWindows,
  toOneLine,
  WINDOWS_CSV,
  writeAmount,
  writeDate,
  type Batch,
  type BatchFile,
} from './csv-file.ts';
import type { BatchLine } from './lines.ts';

const numberPairs = (count: number, kind: string, content: string): string =>
  range(1, count + 1)
    .map((number) => `${kind} ${number};${content} ${number}`)
    .join(';');

const COLUMNS = [
  'Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Kurs;Basis-Umsatz;WKZ Basis-Umsatz;Konto',
  'Gegenkonto (ohne BU-Schlüssel);BU-Schlüssel;Belegdatum;Belegfeld 1;Belegfeld 2;Skonto;Buchungstext;Postensperre',
  'Diverse Adressnummer;Geschäftspartnerbank;Sachverhalt;Zinssperre;Beleglink',
  numberPairs(8, 'Beleginfo - Art', 'Beleginfo - Inhalt'),
  'KOST1 - Kostenstelle;KOST2 - Kostenstelle;Kost-Menge;EU-Land u. UStID (Bestimmung);EU-Steuersatz (Bestimmung)',
  'Abw. Versteuerungsart;Sachverhalt L+L;Funktionsergänzung L+L;BU 49 Hauptfunktionstyp;BU 49 Hauptfunktionsnummer',
  'BU 49 Funktionsergänzung',
  numberPairs(20, 'Zusatzinformation - Art', 'Zusatzinformation- Inhalt'),
  'Stück;Gewicht;Zahlweise;Forderungsart;Veranlagungsjahr;Zugeordnete Fälligkeit;Skontotyp;Auftragsnummer;Buchungstyp',
  'USt-Schlüssel (Anzahlungen);EU-Land (Anzahlungen);Sachverhalt L+L (Anzahlungen);EU-Steuersatz (Anzahlungen)',
  'Erlöskonto (Anzahlungen);Herkunft-Kz;Buchungs GUID;KOST-Datum;SEPA-Mandatsreferenz;Skontosperre;Gesellschaftername',
  'Beteiligtennummer;Identifikationsnummer;Zeichnernummer;Postensperre bis;Bezeichnung SoBil-Sachverhalt',
  'Kennzeichen SoBil-Buchung;Festschreibung;Leistungsdatum;Datum Zuord. Steuerperiode;Fälligkeit;Generalumkehr (GU)',
  'Steuersatz;Land;Abrechnungsreferenz;BVV-Position;EU-Land u. UStID (Ursprung);EU-Steuersatz (Ursprung);Abw. Skontokonto',
].flatMap((names) => names.split(';'));

const quote = (text: string, length = 210): string =>
  `"${disarmFormula(toOneLine(text)).slice(0, length).replaceAll('"', '""')}"`;

/** The most exact entry wins. A deposit is never income, so it takes only an entry that names it. */
function findAccount(
  { accounts }: HandoverSettings,
  line: BatchLine,
): HandoverSettings['accounts'][number] | undefined {
  const names = line.budgetAccount === DEPOSIT_ACCOUNT ? [DEPOSIT_ACCOUNT] : [line.budgetAccount, ''];
  return names
    .flatMap((name) =>
      [line.taxRate, null].map((rate) =>
        accounts.find(({ budgetAccount, taxRate }) => budgetAccount === name && taxRate === rate),
      ),
    )
    .find(Boolean);
}

/** A debtor's account has one digit more than the others, and begins with 1 to 6. */
const findDebtor = ({ accountLength, collectiveDebtor }: HandoverSettings, line: BatchLine): string | undefined =>
  [line.debtorNumber, collectiveDebtor].find(
    (number) => /^[1-6]\d+$/.test(number) && number.length === accountLength + 1,
  );

export function listDatevObstacles(lines: readonly BatchLine[], settings: HandoverSettings): string[] {
  const { adviserNumber, clientNumber, accountLength } = settings;
  const unmapped = lines
    .filter((line) => (findAccount(settings, line)?.account.length ?? Infinity) > accountLength)
    .map(({ budgetAccount, taxRate }) => `„${budgetAccount || 'ohne Haushaltsstelle'}“ zu ${formatNumber(taxRate)} %`);
  return [
    !(Number(adviserNumber) > 1000 && Number(clientNumber) > 0) &&
      'DATEV braucht eine Beraternummer ab 1001 und eine Mandantennummer.',
    lines.some((line) => !findDebtor(settings, line)) &&
      `Nicht jeder Kunde hat ein Debitorenkonto. Bitte nennen Sie einen Sammeldebitor mit ${accountLength + 1} Stellen, etwa ${10 ** accountLength}.`,
    unmapped.length > 0 &&
      `Es fehlt ein Sachkonto mit höchstens ${accountLength} Stellen für ${uniq(unmapped).join(', ')}.`,
  ].filter((obstacle) => obstacle !== false);
}

function writeRecord(line: BatchLine, settings: HandoverSettings): string[] {
  const { account, taxKey } = defined(findAccount(settings, line));
  const reference = defined(line.reference);
  const notes = [
    ['Kassenzeichen', reference],
    ['Vorgang', handoverKindLabels[line.kind]],
    ['Haushaltsstelle', line.budgetAccount],
    ['Leistung', line.text],
  ].filter(([, content]) => content);
  const cells: Record<string, string> = {
    'Umsatz (ohne Soll/Haben-Kz)': writeAmount(Math.abs(line.cents), 'comma'),
    'Soll/Haben-Kennzeichen': quote(line.cents > 0 ? 'S' : 'H'),
    'WKZ Umsatz': quote('EUR'),
    Konto: defined(findDebtor(settings, line)),
    'Gegenkonto (ohne BU-Schlüssel)': account,
    'BU-Schlüssel': quote(taxKey),
    Belegdatum: writeDate(line.date, 'DDMM'),
    // DATEV sets entries off against each other by this field, and allows no full stop in it.
    'Belegfeld 1': quote(reference.replace(/[^A-Za-z\d/-]/g, ''), 36),
    Buchungstext: quote(`${line.documentNumber} ${line.name}`, 60),
    'KOST1 - Kostenstelle': quote(line.costCentre, 36),
    Festschreibung: '0',
    Fälligkeit: writeDate(line.dueDate, 'DDMMYYYY'),
  };
  notes.forEach(([kind = '', content = ''], index) => {
    cells[`Beleginfo - Art ${index + 1}`] = quote(kind);
    cells[`Beleginfo - Inhalt ${index + 1}`] = quote(content);
  });
  return COLUMNS.map((name) => cells[name] ?? '');
}

/** The lines are in the order of their dates, and none has an obstacle. */
export async function writeDatevFile(
  { sequence, year, timeCreated, lines }: Batch,
  settings: HandoverSettings,
): Promise<BatchFile> {
  const stamp = new Date(wallClockOf(timeCreated)).toISOString().replace(/\D/g, '');
  const period = [lines[0], lines.at(-1)].map((line) => writeDate(defined(line).date, 'YYYYMMDD'));
  const header = [
    `"EXTF";700;21;"Buchungsstapel";13;${stamp};;"RE";"Belegwerk";""`,
    [
      Number(settings.adviserNumber),
      Number(settings.clientNumber),
      `${year}0101`,
      settings.accountLength,
      ...period,
    ].join(';'),
    `"Übergabe ${sequence}";"";1;0;0;"EUR";;"";;;"";;;"";""`,
  ];
  const rows = [header, COLUMNS, ...(await mapInTurns(lines, (line) => writeRecord(line, settings)))];
  return {
    fileName: `EXTF_Uebergabe-${sequence}.csv`,
    mediaType: WINDOWS_CSV,
    content: Buffer.concat(await mapInTurns(rows, (cells) => encodeForWindows(`${cells.join(';')}\r\n`))),
  };
}
