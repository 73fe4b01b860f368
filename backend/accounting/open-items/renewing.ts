import { chunk, partition, pick } from 'es-toolkit';
import type { Knex } from 'knex';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { TenantDb, type NewRow } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { localDateOf } from '#common/domain/time.ts';
import { BOOKING_KINDS, Ledger } from '../ledger/ledger.ts';
import { chargesInItems, isOfCredit, readKind, selectItemId, sourcesInItems, whereInItems } from './members.ts';
import { updateOpenSums } from './sums.ts';
import { itemWordsTable, openItemsTable, type OpenItemRow } from './tables.ts';
import { buildWords } from './words.ts';

interface Total extends Pick<OpenItemRow, 'customerPk' | 'cents' | 'firstPk'> {
  itemId: string;
  timeUsed: number;
  contactName: string | null;
  bookingIds: string | null;
  number?: string | null;
  dueDate?: string | null;
  timeIssued?: number | null;
  recipientName?: string | null;
}

const OF_SOURCES = `MIN(timeUsed) AS timeUsed,
  MIN(NULLIF(IF(charge_sources.company = '', charge_sources.name, charge_sources.company), '')) AS contactName,
  GROUP_CONCAT(IF(charge_sources.kind IN (?), sourceKey, NULL) ORDER BY timeUsed, charge_sources.pk) AS bookingIds`;

const OF_CHARGES = `charges.customerPk, MIN(charges.pk) AS firstPk, CAST(SUM(charges.openCents) AS SIGNED) AS cents,
  MIN(number) AS number, MIN(dueDate) AS dueDate, MIN(timeIssued) AS timeIssued, MIN(recipientName) AS recipientName`;

const OF_CREDIT = 'customerPk, -MIN(pk) AS firstPk, CAST(SUM(expectedCents - creditCents) AS SIGNED) AS cents';

async function addUp(db: TenantDb, itemIds: readonly string[]): Promise<Total[]> {
  const [creditIds, claimIds] = partition(itemIds, isOfCredit);
  const total = async (rows: Knex.QueryBuilder, table: string, ids: string[], sums: string): Promise<Total[]> =>
    ids.length === 0
      ? []
      : whereInItems(rows, table, ids)
          .groupBy(`${table}.customerPk`, `${table}.itemKey`)
          .select(selectItemId(db, table), db.knex.raw(`${sums}, ${OF_SOURCES}`, [[...BOOKING_KINDS]]));
  const charges = chargesInItems(db).joinRaw(
    'LEFT JOIN documents ON documents.pk = COALESCE(charges.documentPk, dunnedPk)',
  );
  return [
    ...(await total(charges, 'charges', claimIds, OF_CHARGES)),
    ...(await total(sourcesInItems(db), 'charge_sources', creditIds, OF_CREDIT)),
  ];
}

function buildItem(total: Total, customer: CustomerRow): NewRow<OpenItemRow> {
  const kind = total.cents < 0 ? 'refund' : readKind(total.itemId) === 'U' ? 'unbilled' : 'due';
  return {
    id: total.itemId,
    ...pick(total, ['customerPk', 'cents', 'firstPk']),
    kind,
    dueDate: kind === 'due' ? (total.dueDate ?? localDateOf(total.timeUsed)) : null,
    number: total.number ?? null,
    name: total.recipientName ?? total.contactName ?? bookerNameOf(customer),
    timeSince: total.timeIssued ?? total.timeUsed,
    bookingIds: total.bookingIds ?? '',
  };
}

/** Works the items out anew from the ledger. The caller holds the locks of their customers' accounts. */
export async function renewOpenItems(db: TenantDb, { customers, itemIds }: Ledger): Promise<void> {
  for (const ids of chunk([...itemIds], 500)) {
    const getCustomer = ({ customerPk }: { customerPk: number }): CustomerRow => defined(customers.get(customerPk));
    const items = (await addUp(db, ids)).map((total) => buildItem(total, getCustomer(total)));
    const former = await db
      .from(openItemsTable)
      .whereIn('id', ids)
      .select('id', 'customerPk', 'kind', 'dueDate', 'cents');
    if (former.length > 0)
      await db
        .from(openItemsTable)
        .whereIn(
          'id',
          former.map(({ id }) => id),
        )
        .delete();
    await db.insert(openItemsTable, items);
    const words = items.flatMap((item) => buildWords(item, getCustomer(item)));
    // The database takes words for the same that differ only in their accents.
    await db.insertMissing(itemWordsTable, words);
    await updateOpenSums(db, former, items);
  }
  itemIds.clear();
}

/** Has all items of the ledger's customers renewed, as after a new name. */
export async function touchAllItems(db: TenantDb, ledger: Ledger): Promise<void> {
  const ids = await db
    .from(openItemsTable)
    .whereIn('customerPk', [...ledger.customers.keys()])
    .pluck('id');
  for (const id of ids) ledger.itemIds.add(id);
}
