import { formatNumber } from '#common/domain/format.ts';

export const MAX_ROWS = 50_000;
export const MAX_COLUMNS = 100;
export const MAX_UNPACKED_MB = 100;
export const MAX_READING_SECONDS = 30;
export const READER_HEAP_MB = 600;

/** A file that cannot be read at all. The message is for the user. */
export class UnreadableFile extends Error {}

export const tooManyRows = (): Error =>
  new UnreadableFile(`Die Datei hat mehr als ${formatNumber(MAX_ROWS)} Zeilen. Bitte teilen Sie sie auf.`);
