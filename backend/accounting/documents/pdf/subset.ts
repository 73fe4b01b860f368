/**
 * The part of a TrueType font that one PDF needs. Fontkit decodes and encodes it number by number, which is a quarter of the
 * work for a letter. Here the same bytes are copied.
 */

import { pick, sumBy } from 'es-toolkit';
import { defined } from '#common/defined.ts';

/** What PDFKit asks of a subset. */
export interface Subset {
  /** Answers the glyph's number in the subset. */
  includeGlyph(id: number): number;
  encode(): Uint8Array;
}

type Tables = Record<'head' | 'hhea' | 'loca' | 'maxp' | 'cvt ' | 'prep' | 'glyf' | 'hmtx' | 'fpgm', Buffer>;

const HEADER_BYTES = 12;
const ENTRY_BYTES = 16;

/** Where the OpenType specification puts these fields in their tables. */
const FIELDS = { indexToLocFormat: 50, numberOfHMetrics: 34, numGlyphs: 4, firstComponent: 10 };

/** The flags of a composite glyph's component that add to its four bytes and two of arguments. */
const COMPONENT_EXTRAS = [
  { flag: 0x01, bytes: 2 },
  { flag: 0x08, bytes: 2 },
  { flag: 0x40, bytes: 4 },
  { flag: 0x80, bytes: 8 },
];
const MORE_COMPONENTS = 0x20;

function readTables(file: Buffer): Tables {
  const entries = Array.from({ length: file.readUInt16BE(4) }, (_, index) => {
    const at = HEADER_BYTES + index * ENTRY_BYTES;
    const start = file.readUInt32BE(at + 8);
    return [file.toString('latin1', at, at + 4), file.subarray(start, start + file.readUInt32BE(at + 12))];
  });
  return Object.fromEntries(entries) as Tables;
}

/** A PDF's reader needs no checksums. */
function writeTables(tables: Tables): Buffer {
  const entries = Object.entries(tables).toSorted(([a], [b]) => (a < b ? -1 : 1));
  const directory = Buffer.alloc(HEADER_BYTES + entries.length * ENTRY_BYTES);
  directory.writeUInt32BE(0x10000);
  // The number of tables, and three fields for a binary search among the nine.
  for (const [index, value] of [entries.length, 128, 3, 16].entries()) directory.writeUInt16BE(value, 4 + 2 * index);
  const parts: Buffer[] = [directory];
  for (const [index, [tag, table]] of entries.entries()) {
    const at = HEADER_BYTES + index * ENTRY_BYTES;
    directory.write(tag, at, 'latin1');
    directory.writeUInt32BE(
      sumBy(parts, ({ length }) => length),
      at + 8,
    );
    directory.writeUInt32BE(table.length, at + 12);
    parts.push(table, Buffer.alloc(-table.length & 3));
  }
  return Buffer.concat(parts);
}

function readOutline({ head, loca, glyf }: Tables, id: number): Buffer {
  const hasLongOffsets = head.readUInt16BE(FIELDS.indexToLocFormat) === 1;
  const locate = (index: number): number =>
    hasLongOffsets ? loca.readUInt32BE(4 * index) : 2 * loca.readUInt16BE(2 * index);
  return glyf.subarray(locate(id), locate(id + 1));
}

/** The advance and the left bearing. The glyphs after the last full entry share its advance. */
function readMetrics({ hhea, hmtx }: Tables, id: number): Buffer[] {
  const last = hhea.readUInt16BE(FIELDS.numberOfHMetrics) - 1;
  const advanceAt = 4 * Math.min(id, last);
  const bearingAt = advanceAt + 2 + 2 * Math.max(id - last, 0);
  return [advanceAt, bearingAt].map((at) => hmtx.subarray(at, at + 2));
}

/** A composite glyph, such as an umlaut, names the glyphs that it is made of. */
function renumberComponents(outline: Buffer, include: Subset['includeGlyph']): Buffer {
  if (outline.length === 0 || outline.readInt16BE(0) >= 0) return outline;
  const copy = Buffer.from(outline);
  for (let at = FIELDS.firstComponent; ;) {
    const flags = copy.readUInt16BE(at);
    copy.writeUInt16BE(include(copy.readUInt16BE(at + 2)), at + 2);
    if (!(flags & MORE_COMPONENTS)) return copy;
    at += 6 + sumBy(COMPONENT_EXTRAS, ({ flag, bytes }) => (flags & flag ? bytes : 0));
  }
}

function withField(table: Buffer, field: keyof typeof FIELDS, value: number): Buffer {
  const copy = Buffer.from(table);
  copy.writeUInt16BE(value, FIELDS[field]);
  return copy;
}

/** `file` is a TrueType font with hints. */
export function createSubset(file: Buffer): Subset {
  const tables = readTables(file);
  const numbers = new Map([[0, 0]]);

  function includeGlyph(id: number): number {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return defined(numbers.get(id));
  }

  function encode(): Buffer {
    const outlines: Buffer[] = [];
    // The loop also reaches the components that it adds.
    for (const id of numbers.keys()) outlines.push(renumberComponents(readOutline(tables, id), includeGlyph));
    const loca = Buffer.alloc(4 * (outlines.length + 1));
    for (const [index, { length }] of outlines.entries())
      loca.writeUInt32BE(loca.readUInt32BE(4 * index) + length, 4 * (index + 1));
    return writeTables({
      ...pick(tables, ['cvt ', 'fpgm', 'prep']),
      head: withField(tables.head, 'indexToLocFormat', 1),
      hhea: withField(tables.hhea, 'numberOfHMetrics', numbers.size),
      maxp: withField(tables.maxp, 'numGlyphs', numbers.size),
      hmtx: Buffer.concat([...numbers.keys()].flatMap((id) => readMetrics(tables, id))),
      glyf: Buffer.concat(outlines),
      loca,
    });
  }

  return { includeGlyph, encode };
}
