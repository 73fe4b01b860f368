import { unzipSync } from 'fflate';
import { read, SSF, type CellObject } from 'xlsx';
import { DAY_MINUTES, MINUTE_MS } from '#common/domain/time.ts';
import { MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_MB, UnreadableFile } from '../limits.ts';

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

/** Every visible sheet, as rows of text. */
export function readWorkbook(content: Buffer): { name: string; rows: string[][] }[] {
  if (content.toString('latin1', 0, 2) === 'PK') assertSmallEnough(content);
  const { SheetNames, Sheets, Workbook } = read(content, {
    dense: true,
    cellNF: true,
    cellHTML: false,
    cellFormula: false,
    sheetRows: 2 * MAX_ROWS,
  });
  const epoch = Date.parse(Workbook?.WBProps?.date1904 ? '1904-01-01' : '1899-12-30');
  return SheetNames.filter((_, index) => !Workbook?.Sheets?.[index]?.Hidden).map((name) => ({
    name,
    rows: Array.from(Sheets[name]?.['!data'] ?? [], (row: CellObject[] | undefined) =>
      Array.from(row?.slice(0, MAX_COLUMNS) ?? [], (cell) => textOf(cell, epoch)),
    ),
  }));
}
