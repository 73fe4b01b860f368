/** The open items that references lead to, or that a name and an amount suggest. */

import { group as groupBy } from 'd3-array';
import { sortBy, uniq } from 'es-toolkit';
import { listSpellings } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { chargesTable, sourcesTable } from '../ledger/tables.ts';
import { selectItemId, whereInItems } from '../open-items/members.ts';
import { itemWordsTable, openItemsTable, type OpenItemRow } from '../open-items/tables.ts';
import type { Reference } from './references.ts';

export interface Item extends OpenItemRow {
  /** The part of it that is dunning fees. */
  feeCents: Cents;
}

const oldestFirst = <Row extends OpenItemRow>(items: Row[]): Row[] => sortBy(items, ['timeSince', 'firstPk']);

async function readItems(db: TenantDb, ids: readonly string[]): Promise<Map<string, Item>> {
  if (ids.length === 0) return new Map();
  const fees = (await whereInItems(db.from(chargesTable), 'charges', ids)
    .where({ kind: 'dunning' })
    .groupBy('customerPk', 'itemKey')
    .select(selectItemId(db, 'charges'), db.knex.raw('CAST(SUM(openCents) AS SIGNED) AS cents'))) as unknown as {
    itemId: string;
    cents: Cents;
  }[];
  const feeCents = new Map(fees.map(({ itemId, cents }) => [itemId, cents]));
  const rows = await db.from(openItemsTable).whereIn('id', ids);
  return new Map(rows.map((row) => [row.id, { ...row, feeCents: feeCents.get(row.id) ?? 0 }]));
}

type Link = { pk: number; itemId: string };

/** Whoever names an invoice that has been replaced means the charges that took its place, or the credit that it has left. */
const linkInvoices = async (db: TenantDb, pks: readonly number[]): Promise<Link[]> =>
  db.knex.union([
    db
      .from(chargesTable)
      .join('charges AS owed', 'owed.sourcePk', 'charges.sourcePk')
      .whereIn('charges.documentPk', pks)
      .where('owed.openCents', '>', 0)
      .whereRaw(
        "(owed.itemKey = CONCAT('I', charges.documentPk) OR (owed.lineKey IS NOT NULL AND charges.lineKey IS NOT NULL))",
      )
      .select('charges.documentPk AS pk', selectItemId(db, 'owed')),
    db
      .from(chargesTable)
      .join('charge_sources', 'charge_sources.pk', 'charges.sourcePk')
      .whereIn('charges.documentPk', pks)
      .whereNotNull('charge_sources.itemKey')
      .select('charges.documentPk AS pk', selectItemId(db, 'charge_sources')),
  ]);

const linkSources = async (db: TenantDb, pks: readonly number[]): Promise<Link[]> =>
  pks.length === 0
    ? []
    : db.knex.union([
        db
          .from(chargesTable)
          .whereIn('sourcePk', pks)
          .where('openCents', '>', 0)
          .select('sourcePk AS pk', selectItemId(db, 'charges')),
        db
          .from(sourcesTable)
          .whereIn('pk', pks)
          .whereNotNull('itemKey')
          .select('pk', selectItemId(db, 'charge_sources')),
      ]);

/** Answers a function that gives the items of some of the references, claims and credits alike. */
export async function findNamedItems(
  db: TenantDb,
  references: readonly Reference[],
): Promise<(some: readonly Reference[]) => Item[]> {
  const ofInvoices = await linkInvoices(db, uniq(references.flatMap(({ documentPk }) => documentPk ?? [])));
  const ofSources = await linkSources(db, uniq(references.flatMap(({ sourcePk }) => sourcePk ?? [])));
  const items = await readItems(db, uniq([...ofInvoices, ...ofSources].map(({ itemId }) => itemId)));
  const [byInvoice, bySource] = [groupBy(ofInvoices, ({ pk }) => pk), groupBy(ofSources, ({ pk }) => pk)];
  return (some) => {
    const links = some.flatMap(
      ({ documentPk = 0, sourcePk = 0 }) => byInvoice.get(documentPk) ?? bySource.get(sourcePk) ?? [],
    );
    return oldestFirst(uniq(links.flatMap(({ itemId }) => items.get(itemId) ?? [])));
  };
}

/** These stand in too many names to tell anyone apart. */
const COMMON_WORDS = new Set(['und', 'oder', 'der', 'die', 'von', 'herr', 'frau', 'gmbh', 'mbh', 'gbr', 'verein']);

const listNameWords = (name: string): string[] =>
  foldedWordsOf(name.replace(/\be\.? ?V\b\.?/gi, '')).filter((word) => word.length > 1 && !COMMON_WORDS.has(word));

/** "MUSTERMANN, MAX" and "Max und Erika Mustermann" are like "Max Mustermann", and "Erika Mustermann" is not. */
function isAlike(a: readonly string[], b: readonly string[]): boolean {
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}

type Payer = { name: string; cents: Cents };

/** Answers a function that gives, for one of the payers, the items of their amount under a name like theirs. */
export async function findItemsByName(
  db: TenantDb,
  payers: readonly Payer[],
): Promise<(payer: Payer) => OpenItemRow[]> {
  const words = uniq(payers.flatMap(({ name }) => listNameWords(name))).flatMap(listSpellings);
  const rows =
    words.length === 0
      ? []
      : await db
          .from(openItemsTable)
          .whereIn('id', db.from(itemWordsTable).whereIn('word', words).select('itemId'))
          .whereIn('cents', uniq(payers.map(({ cents }) => cents)));
  const named = oldestFirst(rows).map((item) => ({ item, words: listNameWords(item.name) }));
  const byWord = groupBy(
    named.flatMap((one) => one.words.map((word) => ({ key: `${one.item.cents} ${word}`, one }))),
    ({ key }) => key,
  );
  return ({ name, cents }) => {
    const own = listNameWords(name);
    const near = uniq(own.flatMap((word) => byWord.get(`${cents} ${word}`) ?? []).map(({ one }) => one));
    return oldestFirst(near.filter((one) => isAlike(own, one.words)).map(({ item }) => item));
  };
}
