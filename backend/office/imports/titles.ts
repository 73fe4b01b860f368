import { group as groupBy } from 'd3-array';
import { closest, distance } from 'fastest-levenshtein';
import type { BasketLine } from '#backend/booking/basket.ts';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { titleWithEvent } from '#backend/offers/events/sales.ts';
import { foldedWordsOf, nameKeyOf } from '#common/domain/words.ts';
import { BadCell } from './cells.ts';

const SHORTEST_TELLING_WORD = 3;

/** By edits alone, „Sporthalle“ is nearer to any short title than to „Sporthalle am Stadtpark“. Empty if none is near. */
function findNearestKey(key: string, keys: readonly string[]): string {
  const words = foldedWordsOf(key).filter((word) => word.length >= SHORTEST_TELLING_WORD);
  const countShared = (known: string): number =>
    Number(known.includes(key)) +
    words.filter((word) => foldedWordsOf(known).some((other) => other.startsWith(word))).length;
  const nearest = closest(key, keys);
  if (distance(key, nearest) <= key.length / 4) return nearest;
  const shares = keys.map(countShared);
  const most = Math.max(...shares);
  return most > 0
    ? closest(
        key,
        keys.filter((_, index) => shares[index] === most),
      )
    : '';
}

/** Finds bookables by their titles as people write them. */
export class Titles {
  readonly #byKey: Map<string, BookableRecord[]>;
  readonly #nearest = new Map<string, string>();

  constructor({ bookables }: Catalogue) {
    this.#byKey = groupBy(bookables.values(), (bookable) => nameKeyOf(titleWithEvent(bookable)));
  }

  find(title: string): BookableRecord | undefined {
    const [found, twin] = this.#byKey.get(nameKeyOf(title)) ?? [];
    if (twin) throw new BadCell(`Es gibt mehrere Objekte mit dem Titel „${twin.title}“. Bitte benennen Sie eines um.`);
    return found;
  }

  /** One title, or as our exports write several: `Saal, 2 × Beamer`. A title may itself hold a comma. */
  findLines(text: string): BasketLine[] | undefined {
    const parts = text.slice(0, 2000).split(',');
    const lines: BasketLine[] = [];
    for (let start = 0, end = parts.length; start < parts.length;) {
      const line = this.#lineOf(parts.slice(start, end).join(','));
      if (line) [start, end] = [end, parts.length];
      else if (--end === start) return undefined;
      if (line) lines.push(line);
    }
    return lines;
  }

  findNearest(title: string): BookableRecord | undefined {
    const key = nameKeyOf(title).slice(0, 200);
    if (!this.#nearest.has(key) && this.#byKey.size > 0)
      this.#nearest.set(key, findNearestKey(key, [...this.#byKey.keys()]));
    return this.#byKey.get(this.#nearest.get(key) ?? '')?.[0];
  }

  unknown(title: string): BadCell {
    const nearest = this.findNearest(title);
    return new BadCell(`„${title.slice(0, 200)}“ gibt es nicht.${nearest ? ` Meinten Sie „${nearest.title}“?` : ''}`);
  }

  #lineOf(text: string): BasketLine | undefined {
    const plain = this.find(text);
    if (plain) return { bookable: plain, amount: 1 };
    const [, amount, title = ''] = /^\s*([1-9]\d{0,5}) ?[×x] (.+)$/.exec(text) ?? [];
    const bookable = amount ? this.find(title) : undefined;
    return bookable && { bookable, amount: Number(amount) };
  }
}
