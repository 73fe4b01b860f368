import type { Readable } from 'node:stream';
import { group as groupBy } from 'd3-array';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { csvOf, type Column } from '#backend/platform/http/csv.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import type { DayRange, DocumentFilter } from '#common/api/accounting/documents.ts';
import { documentKindLabels, type Book } from '#common/domain/documents.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { allocationsTable } from '../ledger/tables.ts';
import type { Line } from './letter.ts';
import { boundsOf, filteredDocuments, HEAD_COLUMNS, type DocumentHead } from './queries.ts';
import { linesTable, type LineRow } from './tables.ts';

type Account = Pick<Line, 'budgetAccount' | 'costCentre' | 'taxRate'>;

const moneyColumn = <Row>(header: string, centsOf: (row: Row) => Cents): Column<Row> => ({
  header,
  cell: (row) => ({ euros: toEuros(centsOf(row)) }),
});

const accountColumns: Column<Account>[] = [
  { header: 'Haushaltsstelle', cell: ({ budgetAccount }) => budgetAccount },
  { header: 'Kostenstelle', cell: ({ costCentre }) => costCentre },
  { header: 'Steuersatz', cell: ({ taxRate }) => `${formatNumber(taxRate)} %` },
];

const BOOKS: Record<Book, string> = { invoice: 'Berechnet', receipt: 'Gezahlt', imported: 'Übernommen' };

type DocumentLine = LineRow & { document: DocumentHead };

const documentColumns: Column<DocumentLine>[] = [
  { header: 'Belegnummer', cell: ({ document }) => document.number },
  { header: 'Belegart', cell: ({ document }) => documentKindLabels[document.kind] },
  { header: 'Buch', cell: ({ document }) => BOOKS[document.book] },
  { header: 'Datum', cell: ({ document }) => formatDate(document.timeIssued) },
  { header: 'Fällig am', cell: ({ document }) => (document.dueDate ? formatDate(document.dueDate) : '') },
  { header: 'Empfänger', cell: ({ document }) => document.recipientName },
  { header: 'Buchungsnummer', cell: ({ bookingId }) => bookingId },
  { header: 'Leistung', cell: ({ title }) => title },
  { header: 'Zeitraum', cell: ({ period }) => period },
  ...accountColumns,
  moneyColumn('Netto', (line) => line.grossCents - line.taxCents),
  moneyColumn('Steuer', (line) => line.taxCents),
  moneyColumn('Brutto', (line) => line.grossCents),
];

export function documentsCsv(db: TenantDb, filter: DocumentFilter): Readable {
  async function present(documents: DocumentHead[]): Promise<DocumentLine[]> {
    const pks = documents.map(({ pk }) => pk);
    const linesOf = groupBy(
      await db.from(linesTable).whereIn('documentPk', pks).orderBy('pk'),
      (line) => line.documentPk,
    );
    return documents.flatMap((document) => (linesOf.get(document.pk) ?? []).map((line) => ({ ...line, document })));
  }
  const rows = filteredDocuments(db, filter).select(...HEAD_COLUMNS);
  return csvOf(documentColumns, batchesOf({ rows, orderBy: ['timeIssued', 'pk'], present }));
}

type AccountSums = Account & Record<'charged' | 'chargedTax' | 'paid' | 'paidTax', Cents>;

const sumColumns: Column<AccountSums>[] = [
  ...accountColumns,
  moneyColumn('Berechnet netto', (sums) => sums.charged - sums.chargedTax),
  moneyColumn('Berechnet Steuer', (sums) => sums.chargedTax),
  moneyColumn('Berechnet brutto', (sums) => sums.charged),
  moneyColumn('Gezahlt netto', (sums) => sums.paid - sums.paidTax),
  moneyColumn('Gezahlt Steuer', (sums) => sums.paidTax),
  moneyColumn('Gezahlt brutto', (sums) => sums.paid),
];

const sumBook = (book: Book, column: string): string =>
  `CAST(SUM(IF(book = '${book}', document_lines.${column}, 0)) AS SIGNED)`;

const SUMS = `${sumBook('invoice', 'grossCents')} AS charged, ${sumBook('invoice', 'taxCents')} AS chargedTax,
  ${sumBook('receipt', 'grossCents')} AS paid, ${sumBook('receipt', 'taxCents')} AS paidTax`;

/** Each move is rounded by itself, so that two periods add up to the period of both. */
const MOVED_SUMS = `0 AS charged, 0 AS chargedTax, CAST(SUM(cents) AS SIGNED) AS paid,
  CAST(SUM(ROUND(cents * taxRate / (100 + taxRate))) AS SIGNED) AS paidTax`;

const FIGURES = ['charged', 'chargedTax', 'paid', 'paidTax'];

/** A receipt books money to its accounts. Where it has gone on to settle another charge, the move is added. */
export function budgetAccountsCsv(db: TenantDb, range: DayRange): Readable {
  const account = ['budgetAccount', 'costCentre', 'taxRate'];
  const documented = filteredDocuments(db, range)
    .join('document_lines', 'documentPk', 'documents.pk')
    .whereNot({ book: 'imported' })
    .groupBy(account)
    .select(...account, db.knex.raw(SUMS));
  const moved = db
    .from(allocationsTable)
    .whereBetween('timeMoved', boundsOf(range))
    .groupBy(account)
    .havingRaw('SUM(cents) <> 0')
    .select(...account, db.knex.raw(MOVED_SUMS));
  const sums = db.knex
    .from(db.knex.unionAll([documented, moved], true).as('parts'))
    .groupBy(account)
    .orderBy(account)
    .select(...account, ...FIGURES.map((name) => db.knex.raw('CAST(SUM(??) AS SIGNED) AS ??', [name, name])));
  async function* batches(): AsyncGenerator<AccountSums[]> {
    yield (await sums) as AccountSums[];
  }
  return csvOf(sumColumns, batches());
}
