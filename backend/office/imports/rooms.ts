/** From what a file calls a room to bookables: by title, by the clerk's choice, or as chosen for an earlier file. */

import * as Type from 'typebox';
import type { BasketLine } from '#backend/booking/basket.ts';
import { getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { validated } from '#backend/platform/http/validation.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { ImportOptions, ImportRoom } from '#common/api/office/imports.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { foldedWordsOf, nameKeyOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { BadCell, isDash, type RowReader } from './cells.ts';
import type { Section } from './table.ts';
import { importRoomsTable } from './tables.ts';
import { dropDates, readTimeWords } from './time-words.ts';
import { Titles } from './titles.ts';

const digestName = (name: string): string => digestOf(nameKeyOf(name));

const Choices = Type.Record(Type.String(), Type.String());

function parseChoices(json: string): Record<string, string> {
  try {
    return validated(Choices, JSON.parse(json));
  } catch {
    throw fieldProblem('rooms', 'Die Raumzuordnung muss ein JSON-Objekt aus Namen und Objekt-IDs sein.');
  }
}

const ADDRESS =
  /^\s*(\d{5} \p{L}|(am|an der|auf dem|im|in der|zum|zur) .*\d|.*(str\.?|straße|strasse|weg|allee|ring|gasse|damm|ufer|markt|\p{L}platz) ?\d|[^,]*\d\w?,\s*\d{5} )/iu;
const WHOLE = /^(ganze?( halle)?|gesamte?( halle)?|komplett|alle|alles)$/i;
const PLAN_WORDS =
  /(?<!\p{L})(\p{L}*(plan|belegung)|(sommer|winter)?(saison|halbjahr)|sommer|winter|schuljahr|januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember|(?:mon|diens|donners|frei|sams|sonn)tags?|mittwochs?|gültig|stand|vom|von|bis|ab|für|(tabelle|sheet|blatt) ?\d*)(?!\p{L})/giu;

/** `Belegungsplan Halle 2027` is about `Halle`. */
const findSubject = (title: string): string =>
  dropDates(title)
    .replace(PLAN_WORDS, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,:–-]*(der |des )?|[\s,:(–-]*\)?$/g, (edge) => (edge === ')' ? edge : ''));

/** Outlook puts semicolons between several places, and counts a video call as one. */
const asList = (name: string): string =>
  name
    .split(/;| \+ | und /)
    .filter((place) => !/teams-besprechung/i.test(place))
    .join();

/** What the texts around a row may call its room, the likeliest first. */
interface Subjects {
  known: string[];
  unknown?: string;
}

export class Rooms {
  readonly #catalogue: Catalogue;
  readonly #titles: Titles;
  readonly #fallback: BookableRecord | undefined;
  /** Bookables' ids by the digest of a name. */
  readonly #chosen: Map<string, string>;
  readonly #remembered: Map<string, string>;
  readonly #found = new Map<string, BasketLine[] | BadCell>();
  readonly #unknown = new Map<string, ImportRoom>();
  readonly #subjects = new Map<Section<BookingField>, Subjects>();

  private constructor(catalogue: Catalogue, { bookableId, rooms }: ImportOptions, remembered: Map<string, string>) {
    this.#catalogue = catalogue;
    this.#titles = new Titles(catalogue);
    this.#fallback = bookableId ? getBookable(catalogue, bookableId, 'bookableId') : undefined;
    this.#remembered = remembered;
    const choices = Object.entries(rooms ? parseChoices(rooms) : {}).filter(([, id]) => id);
    this.#chosen = new Map(choices.map(([name, id]) => [digestName(name), getBookable(catalogue, id, 'rooms').id]));
  }

  static async load(db: TenantDb, catalogue: Catalogue, options: ImportOptions): Promise<Rooms> {
    const rows = await db.from(importRoomsTable);
    return new Rooms(catalogue, options, new Map(rows.map((row) => [row.nameDigest, row.bookableId])));
  }

  /** The row's own room, else that of its title or its sheet, else the one chosen for the file. */
  readLines(reader: RowReader<BookingField>): BasketLine[] | undefined {
    const { bookable = '', part = '' } = reader.cells;
    const { section } = reader.row;
    const hall = bookable || this.#findHall(reader);
    const piece = isDash(part) || WHOLE.test(part) || part === hall ? '' : part;
    if (!hall && !piece)
      return this.#fallback ? [{ bookable: this.#fallback, amount: 1 }] : reader.fail('bookable', 'Die Angabe fehlt.');

    // The columns of a grid may be halls of their own, whatever its title says.
    const isOwnRoom =
      !bookable && !section.headers.part && this.isKnown(piece) && !(hall && Array.isArray(this.#resolve(hall, piece)));
    const [name, rest] = hall && !isOwnRoom ? [hall, piece] : [piece, ''];
    const found = this.#resolve(name, rest);
    const listed = this.#unknown.get(nameKeyOf(rest ? `${name} / ${rest}` : name));
    if (listed) listed.rowCount++;
    return found instanceof BadCell ? reader.fail('bookable', found.message) : found;
  }

  /** It is a title, or the clerk has said what it stands for. */
  isKnown(name: string): boolean {
    return name !== '' && Array.isArray(this.#resolve(name, ''));
  }

  /** The names in the file that are no title. */
  list(): ImportRoom[] {
    return [...this.#unknown.values()].filter(({ rowCount }) => rowCount > 0);
  }

  async remember(db: TenantDb): Promise<void> {
    const used = this.list().map(({ name }) => digestName(name));
    const rows = [...this.#chosen]
      .filter(([digest]) => used.includes(digest))
      .map(([nameDigest, bookableId]) => ({ nameDigest, bookableId }));
    if (rows.length === 0) return;
    await db
      .from(importRoomsTable)
      .whereIn(
        'nameDigest',
        rows.map(({ nameDigest }) => nameDigest),
      )
      .delete();
    await db.insert(importRoomsTable, rows);
  }

  #findHall({ row: { section }, cells, warnings }: RowReader<BookingField>): string {
    // In a list with a column of rooms, an empty cell is a gap and does not mean the sheet's name.
    if (section.headers.bookable) return cells.part ? (this.#fallback?.title ?? '') : '';
    const subjects = this.#subjects.get(section) ?? this.#findSubjects(section);
    this.#subjects.set(section, subjects);
    const [hall, ...others] = subjects.known;
    if (!hall) return this.#fallback ? (cells.part ? this.#fallback.title : '') : (subjects.unknown ?? '');
    const findId = (name: string): unknown => (this.#resolve(name, '') as BasketLine[])[0]?.bookable.id;
    const rival = others.find((name) => findId(name) !== findId(hall));
    if (rival) warnings.push(`Das Blatt nennt „${hall}“ und „${rival}“. Es gilt „${hall}“.`);
    return hall;
  }

  /** A heading between the rows overrules the sheet, even if it is no known room: it may be the next hall. */
  #findSubjects({ headings, titles, footnotes, sheetName }: Section<BookingField>): Subjects {
    const heading = headings.find((text) => findSubject(text) && !readTimeWords(text));
    const texts = heading ? [heading] : [...[...titles, ...footnotes].slice(0, 5), sheetName];
    const names = texts.map(findSubject).map((name) => (readTimeWords(name) ? '' : name));
    return {
      known: [...texts, ...names].filter((name) => this.isKnown(name)),
      unknown: names.at(-1) || names.find(Boolean),
    };
  }

  #resolve(hall: string, part: string): BasketLine[] | BadCell {
    const name = part ? `${hall} / ${part}` : hall;
    const found = this.#found.get(name) ?? this.#search(name, hall, part);
    this.#found.set(name, found);
    return found;
  }

  #search(name: string, hall: string, part: string): BasketLine[] | BadCell {
    const digest = digestName(name);
    let fault: BadCell | undefined;
    let guess: BookableRecord | undefined;
    try {
      const lines = part
        ? this.#findParts(hall, part)
        : (this.#titles.findLines(name) ?? this.#titles.findLines(asList(name)));
      if (lines && !this.#chosen.has(digest)) return lines;
      guess = part ? undefined : this.#findBeforeAddress(name);
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      fault = error;
    }
    const bookable =
      this.#catalogue.bookables.get(this.#chosen.get(digest) ?? this.#remembered.get(digest) ?? '') ?? guess;
    const suggestedId = (bookable ?? this.#titles.findNearest(name))?.id ?? null;
    if (!this.#unknown.has(nameKeyOf(name)))
      this.#unknown.set(nameKeyOf(name), { name, rowCount: 0, bookableId: bookable?.id ?? null, suggestedId });
    return bookable ? [{ bookable, amount: 1 }] : (fault ?? this.#titles.unknown(name));
  }

  /** `Sporthalle Nord, Schulweg 3, 12345 Musterstadt`. Anything else after a title may be a part of it, and is asked. */
  #findBeforeAddress(name: string): BookableRecord | undefined {
    for (const { index, 0: mark } of [...name.slice(0, 300).matchAll(/[,;(\n]| [-–] /g)].toReversed()) {
      const bookable = this.#titles.find(name.slice(0, index));
      const rest = name.slice(index + mark.length, 300);
      const isOwnAddress = bookable?.location && foldedWordsOf(rest).join() === foldedWordsOf(bookable.location).join();
      if (
        bookable &&
        (isOwnAddress ||
          (ADDRESS.test(rest) && !/^\s*(teil|feld|drittel|raum|halle)\b/i.test(rest) && /^[^,]*\d/.test(rest)))
      )
        return bookable;
    }
    return undefined;
  }

  /** `A`, `Drittel A` or `A+B` among the hall's parts, or a title that is made of both. */
  #findParts(hall: string, text: string): BasketLine[] | undefined {
    const { bookables } = this.#catalogue;
    const found = this.#resolve(hall, '');
    const below = new Set(found instanceof BadCell ? [] : found.flatMap(({ bookable }) => bookable.relatedBookableIds));
    for (const id of below) for (const partId of bookables.get(id)?.relatedBookableIds ?? []) below.add(partId);

    const spell = (title: string): string => ` ${foldedWordsOf(title).join(' ')}`;
    function findPart(part: string): BookableRecord | undefined {
      const all = [...bookables.values()];
      const exact = all.filter(
        ({ id, title }) => spell(title) === spell(`${hall} ${part}`) || (below.has(id) && spell(title) === spell(part)),
      );
      const ending = all.filter(
        ({ id, title }) => below.has(id) && spell(title).endsWith(spell(part)) && !/[+&]/.test(title),
      );
      const [match, twin] = exact.length > 0 ? exact : ending;
      return twin ? undefined : match;
    }
    const single = findPart(text);
    const parts = single
      ? [single]
      : text
          .split(/\s*(?:[+&,]|\bund\b)\s*/)
          .slice(0, 20)
          .map(findPart);
    return parts.every((part) => part !== undefined) ? parts.map((bookable) => ({ bookable, amount: 1 })) : undefined;
  }
}
