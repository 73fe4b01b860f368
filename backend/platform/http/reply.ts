import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { create as contentDisposition } from 'content-disposition';
import { chunk, isPlainObject } from 'es-toolkit';
import type { Context as KoaContext } from 'koa';

/** A page of a list, or a whole one that is streamed batch by batch. */
export class List<Item> {
  readonly items: Item[] | AsyncIterable<Item[]>;
  readonly total: number | null;
  readonly next: string | null;

  constructor(items: Item[] | AsyncIterable<Item[]>, total: number | null, next: string | null = null) {
    this.items = items;
    this.total = total;
    this.next = next;
  }
}

/** A page for visitors' phones. It is sent compressed, and can be kept as the bytes that are sent. */
export class PackedList<Item> extends List<Item> {
  readonly json: Buffer;
  readonly gzip: Buffer;

  constructor({ items, total }: List<Item>) {
    super([], total);
    this.json = Buffer.from(JSON.stringify(items));
    this.gzip = gzipSync(this.json);
  }
}

/** An object that has been written as JSON already. */
export class Written<Answer> {
  /** It only ties the bytes to their type. */
  declare readonly answer?: Answer;
  readonly json: Buffer;

  constructor(json: Buffer) {
    this.json = json;
  }
}

/** An answer that is not JSON. */
export interface Download {
  content: Buffer | string | Readable;
  /** Where it differs from the declared one. */
  mediaType?: string;
  fileName?: string;
  /** The browser shows it and does not save it. */
  isInline?: boolean;
}

async function* jsonArrayOf(batches: AsyncIterable<unknown[]> | unknown[][]): AsyncGenerator<string> {
  let opening = '[';
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    yield opening + JSON.stringify(batch).slice(1, -1);
    opening = ',';
    await nextTurn();
  }
  yield opening === '[' ? '[]' : ']';
}

const ITEMS_PER_TURN = 2500;

const isLong = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > ITEMS_PER_TURN;

/** The fields of an object, whose long lists are written piece by piece. */
async function* writeFields(answer: object, opening: string): AsyncGenerator<string> {
  for (const [name, value] of Object.entries(answer)) {
    if (value === undefined) continue;
    yield `${opening}${JSON.stringify(name)}:`;
    yield* isLong(value) ? jsonArrayOf(chunk(value, ITEMS_PER_TURN)) : [JSON.stringify(value)];
    opening = ',';
  }
}

async function* writeInTurns(answer: object): AsyncGenerator<string> {
  yield* writeFields(answer, '{');
  yield '}';
}

/** One answer from two large halves, each with a field at least. The first to come is written while the other is still read. */
export async function writeHalves<One extends object, Other extends object>(
  halves: [Promise<One>, Promise<Other>],
): Promise<Written<One & Other>> {
  const written = await Promise.all(
    halves.map(async (half, index) => {
      const pieces: Buffer[] = [];
      for await (const piece of writeFields(await half, index === 0 ? '{' : ',')) pieces.push(Buffer.from(piece));
      return pieces;
    }),
  );
  return new Written(Buffer.concat([...written.flat(), Buffer.from('}')]));
}

function sendPacked(http: KoaContext, { json, gzip }: PackedList<unknown>): void {
  const isCompressed = http.acceptsEncodings('gzip', 'identity') === 'gzip';
  http.vary('Accept-Encoding');
  if (isCompressed) http.set('Content-Encoding', 'gzip');
  http.body = isCompressed ? gzip : json;
}

function sendList(http: KoaContext, list: List<unknown>): void {
  const { items, total, next } = list;
  if (total !== null) http.set('X-Total-Count', String(total));
  if (next !== null) {
    const query = new URLSearchParams(http.querystring);
    query.delete('offset');
    query.set('after', next);
    http.set('Link', `<${http.path}?${query.toString()}>; rel="next"`);
  }
  http.type = 'json';
  if (list instanceof PackedList) return sendPacked(http, list);
  http.body = Array.isArray(items)
    ? Buffer.from(JSON.stringify(items))
    : Readable.from(jsonArrayOf(items), { objectMode: false });
}

export function sendDownload(
  http: KoaContext,
  declaredType: string,
  { content, mediaType, fileName, isInline }: Download,
): void {
  if (fileName)
    http.set('Content-Disposition', contentDisposition(fileName, { type: isInline ? 'inline' : 'attachment' }));
  http.type = mediaType ?? declaredType;
  http.body = content;
}

export function sendJson(http: KoaContext, answer: unknown): void {
  if (answer instanceof List) return sendList(http, answer);
  if (answer === undefined) {
    // Unless the handler has answered by itself, with a redirect.
    http.body ??= '';
    return;
  }
  http.type = 'json';
  if (answer instanceof Written) {
    http.body = answer.json;
    return;
  }
  // The preview of a large import has over 10 MB.
  const isLarge = isPlainObject(answer) && Object.values(answer).some(isLong);
  http.body = isLarge
    ? Readable.from(writeInTurns(answer), { objectMode: false })
    : Buffer.from(JSON.stringify(answer));
}
