import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { formatNumber } from '#common/domain/format.ts';

export const MAX_ROWS = 50_000;
export const MAX_COLUMNS = 100;
export const MAX_UNPACKED_MB = 100;
export const MAX_READING_SECONDS = 30;
export const READER_HEAP_MB = 600;

export const UNKNOWN_FORMAT = 'Die Datei ist keine Tabelle und kein Kalender. Möglich sind CSV, Excel und iCalendar.';

export const tooManyRows = (): Error =>
  new UnreadableFile(`Die Datei hat mehr als ${formatNumber(MAX_ROWS)} Zeilen. Bitte teilen Sie sie auf.`);

export const LINES_SEARCHED_FOR_HEADER = 50;
