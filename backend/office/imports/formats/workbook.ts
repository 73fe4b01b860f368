import { sumBy } from 'es-toolkit';
import { unzipSync } from 'fflate';
import { read, SSF, type CellObject, type WorkSheet } from 'xlsx';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { DAY_MINUTES, MINUTE_MS } from '#common/domain/time.ts';
import { MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_MB } from '../limits.ts';
import type { Sheet } from '../sheet.ts';
import { findMarks, type Marks } from './marks.ts';

/** Reads only the archive's directory. One that lies about its sizes meets the reader's memory limit. */
function assertSmallEnough(content: Buffer): void {
  let bytes = 0;
  unzipSync(content, { filter: ({ originalSize }) => (bytes += originalSize) < 0 });
  if (bytes > MAX_UNPACKED_MB * 1024 * 1024) {
    throw new UnreadableFile(`Die Datei ist entpackt größer als ${MAX_UNPACKED_MB} MB. Bitte teilen Sie sie auf.`);
  }
}

/** Excel counts days on the wall clock, with no zone. Up to 1 it is a time of day. */
function textOfSerial(serial: number, epoch: number, format: string): string {
  const minutes = Math.round(serial * DAY_MINUTES);
  if (minutes === DAY_MINUTES) return '24:00';
  const [date = '', time = ''] = new Date(epoch + minutes * MINUTE_MS).toISOString().slice(0, 16).split('T');
  if (minutes < DAY_MINUTES) return time;
  // As an end, a date alone includes its day. A midnight that the cell shows does not.
  return minutes % DAY_MINUTES === 0 && !/h:m/i.test(format) ? date : `${date} ${time}`;
}

/** The cell as a German would type it, so that a workbook and a CSV file are read by the same rules. */
function textOf(cell: CellObject | undefined, epoch: number): string {
  if (cell?.v === undefined) return '';
  if (cell.t === 'e') return cell.w ?? '#FEHLER';
  if (typeof cell.v === 'boolean') return cell.v ? 'ja' : 'nein';
  if (typeof cell.v !== 'number') return String(cell.v).normalize();

  const format = String(cell.z ?? '');
  if ((SSF as { is_date(format: string): boolean }).is_date(format)) return textOfSerial(cell.v, epoch, format);
  // A post code keeps its leading zero only in its format.
  if (/^0{2,}$/.test(format) && Number.isInteger(cell.v)) return String(cell.v).padStart(format.length, '0');
  return String(Number((format.includes('%') ? cell.v * 100 : cell.v).toPrecision(14))).replace('.', ',');
}

/** A cell of which only some words are struck out has that in its rich text. */
const hasStruckWords = (cell: CellObject | undefined): boolean =>
  typeof cell?.r === 'string' && /<(\w+:)?strike(?! val="(0|false)")/.test(cell.r);

function readSheet(name: string, sheet: WorkSheet | undefined, epoch: number, marks: Marks | undefined): Sheet {
  const struckCells = new Map<number, number[]>();
  const strike = (row: number, column: number): unknown =>
    struckCells.set(row, [...(struckCells.get(row) ?? []), column]);
  for (const { r, c } of marks?.struckCells ?? []) if (c < MAX_COLUMNS) strike(r, c);

  const rows = Array.from(sheet?.['!data'] ?? [], (cells: CellObject[] | undefined = [], row) => {
    if (cells.slice(MAX_COLUMNS).some((cell) => cell.v !== undefined && cell.v !== ''))
      throw new UnreadableFile(`Das Blatt „${name}“ hat mehr als ${MAX_COLUMNS} Spalten.`);
    return Array.from(cells.slice(0, MAX_COLUMNS), (cell, column) => {
      if (hasStruckWords(cell)) strike(row, column);
      return textOf(cell, epoch);
    });
  });
  // Merged cells never overlap in a sound file, so they cover no more than the sheet.
  const merges = (sheet?.['!merges'] ?? []).map(({ s, e }) => ({
    top: s.r,
    bottom: Math.min(e.r, rows.length - 1),
    left: s.c,
    right: Math.min(e.c, MAX_COLUMNS - 1),
  }));
  if (
    sumBy(merges, ({ top, bottom, left, right }) => Math.max(0, bottom - top + 1) * Math.max(1, right - left + 1)) >
    2 * rows.length * MAX_COLUMNS
  )
    throw new UnreadableFile(`Im Blatt „${name}“ überlappen sich verbundene Zellen.`);
  const hiddenRows = (sheet?.['!rows'] ?? []).flatMap((row, index) => (row?.hidden ? index : []));
  return {
    name,
    rows,
    firstRow: 1,
    merges,
    hiddenRows: new Set([...hiddenRows, ...(marks?.hiddenRows ?? [])]),
    struckCells,
  };
}

const STRIKES_UNSEEN = {
  kind: 'sheet',
  place: 'Durchstreichungen',
  reason: 'Im alten Excel-Format (xls) sind sie nicht zu erkennen. Gibt es welche, speichern Sie die Mappe als xlsx.',
} as const;

export function readWorkbook(content: Buffer): Sheet[] {
  const isArchive = content.toString('latin1', 0, 2) === 'PK';
  if (isArchive) assertSmallEnough(content);
  const book = read(content, {
    dense: true,
    cellNF: true,
    cellStyles: true,
    cellHTML: false,
    cellFormula: false,
    sheetRows: 2 * MAX_ROWS,
  });
  const epoch = Date.parse(book.Workbook?.WBProps?.date1904 ? '1904-01-01' : '1899-12-30');
  const marks = isArchive ? findMarks(content, book) : [];
  return book.SheetNames.map((name, index) => ({
    ...readSheet(name, book.Sheets[name], epoch, marks[index]),
    isHidden: Boolean(book.Workbook?.Sheets?.[index]?.Hidden),
    leftOut: isArchive || index > 0 ? [] : [STRIKES_UNSEEN],
  }));
}
