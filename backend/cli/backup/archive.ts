import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { StartupError } from '#backend/platform/startup-error.ts';

/** A backup is gzipped JSON, one entry a line: the header, each table followed by its rows, and a checksum. */
export type Entry = Header | TableEntry | { type: 'rows'; rows: Cell[][] };

export interface Header {
  type: 'belegwerk-backup';
  version: string;
  time: number;
  /** These build the tables again, which unlike a copy of their definitions works on either engine. */
  migrations: string[];
}

export interface TableEntry {
  type: 'table';
  name: string;
  columns: string[];
  /** Kept so that the key of a deleted row is never given out again. */
  nextKey: number | null;
}

export type Cell = string | number | null | { base64: string };

export const toCell = (value: unknown): Cell =>
  Buffer.isBuffer(value) ? { base64: value.toString('base64') } : (value as Cell);

export const fromCell = (cell: Cell): string | number | null | Buffer =>
  typeof cell === 'object' && cell !== null ? Buffer.from(cell.base64, 'base64') : cell;

const NEWLINE = 0x0a;
const START_OF_ROWS = Buffer.from('{"type":"rows",');

async function* linesOf(entries: AsyncIterable<Entry>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  for await (const entry of entries) {
    const line = JSON.stringify(entry);
    hash.update(line);
    yield `${line}\n`;
  }
  yield `${JSON.stringify({ type: 'end', sha256: hash.digest('hex') })}\n`;
}

/** The file gets its name only once it is whole and on the disk. Only its owner can read it. */
export async function writeArchive(file: string, entries: AsyncIterable<Entry>): Promise<void> {
  const draft = `${file}.${process.pid}.part`;
  try {
    const target = createWriteStream(draft, { mode: 0o600, flags: 'wx', flush: true });
    await pipeline(Readable.from(linesOf(entries), { objectMode: false }), createGzip({ level: 3 }), target);
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true });
    const { code, path, syscall } = cause as NodeJS.ErrnoException;
    if (path !== draft && syscall !== 'write') throw cause;
    throw new StartupError(`${file} ließ sich nicht schreiben (${code}). Prüfen Sie Ordner, Rechte und Platz.`, {
      cause,
    });
  }
}

/** Not `readline`, which reads a thousand lines ahead, and a line here can hold a megabyte. */
async function* readLines(file: string): AsyncGenerator<Buffer> {
  const unpacked = createGunzip({ chunkSize: 256 * 1024 });
  pipeline(createReadStream(file), unpacked).catch(() => {}); // The loop below meets the same error.
  let parts: Buffer[] = [];
  for await (let chunk of unpacked as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...parts, chunk.subarray(0, end)]);
      parts = [];
      chunk = chunk.subarray(end + 1);
    }
    parts.push(chunk);
  }
}

/**
 * The entries of a backup. Damage may show only after the last, so read it through before trusting any. Parsing is most of
 * the work, so a check has its batches come without their rows.
 */
export async function* readArchive(file: string, { skipsRows = false } = {}): AsyncGenerator<Entry> {
  const hash = createHash('sha256');
  let isWhole = false;
  try {
    for await (const line of readLines(file)) {
      const isSkipped = skipsRows && START_OF_ROWS.equals(line.subarray(0, START_OF_ROWS.length));
      const entry: Entry | { type: 'end'; sha256: string } = isSkipped
        ? { type: 'rows', rows: [] }
        : JSON.parse(line.toString());
      isWhole = entry.type === 'end' && entry.sha256 === hash.copy().digest('hex');
      hash.update(line);
      if (entry.type !== 'end') yield entry;
    }
  } catch (cause) {
    const { code, syscall } = cause as NodeJS.ErrnoException;
    if (syscall)
      throw new StartupError(`${file} ließ sich nicht lesen (${code}). Prüfen Sie Pfad und Rechte.`, { cause });
    isWhole = false;
  }
  if (!isWhole) throw damaged(file);
}

function damaged(file: string): StartupError {
  return new StartupError(
    `${file} ist beschädigt oder keine Sicherung von Belegwerk. Verwenden Sie eine andere Sicherung.`,
  );
}

export interface Contents extends Header {
  tables: (TableEntry & { batches: number })[];
}

/** Reads a backup through, and answers what it holds if it is whole. */
export async function verifyArchive(file: string, onRows: (table: string) => void): Promise<Contents> {
  let header: Header | undefined;
  const tables: Contents['tables'] = [];
  for await (const entry of readArchive(file, { skipsRows: true })) {
    if (entry.type === 'belegwerk-backup') header = entry;
    if (entry.type === 'table') tables.push({ ...entry, batches: 0 });
    const table = tables.at(-1);
    if (entry.type !== 'rows' || !table) continue;
    table.batches++;
    onRows(table.name);
  }
  if (!header) throw damaged(file);
  return { ...header, tables };
}
