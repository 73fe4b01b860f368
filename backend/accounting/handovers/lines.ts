/** From the differences of single charges to the lines of a file, with their debtors. */

import { group as groupBy } from 'd3-array';
import { pick, sortBy, sumBy, uniq } from 'es-toolkit';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { groupInTurns, mapInTurns } from '#backend/platform/turns.ts';
import { defined } from '#common/defined.ts';
import { formatDate } from '#common/domain/format.ts';
import type { HandoverKind } from '#common/domain/handover.ts';
import type { Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import {
  ensureSourceReferences,
  identifySource,
  readPools,
  readSourceReferences,
  type Pool,
} from '../documents/cash-references.ts';
import type { Recipient } from '../documents/letter.ts';
import { addressDocument, type Customers } from '../documents/recipients.ts';
import { documentsTable } from '../documents/tables.ts';
import { accountColumns, findBookingId } from '../ledger/ledger.ts';
import { sourcesTable, type Accounts, type SourceRow } from '../ledger/tables.ts';
import type { Difference } from './differences.ts';

export interface BatchLine extends Accounts, Pick<Recipient, 'customerId' | 'street' | 'zipCode' | 'location'> {
  kind: HandoverKind;
  reference: string | null;
  documentNumber: string;
  date: LocalDate;
  dueDate: LocalDate;
  debtorNumber: string;
  name: string;
  contactName: string;
  text: string;
  cents: Cents;
  taxCents: Cents;
}

export interface Debtors {
  sources: Map<number, SourceRow>;
  customers: Customers;
  /** By the key of their document. */
  recipients: Map<number, Recipient>;
  /** By `identifySource`. */
  pools: Map<string, Pool>;
}

const LONGEST_TEXT = 140;

export async function readDebtors(db: TenantDb, differences: readonly Difference[]): Promise<Debtors> {
  const sources = await db.from(sourcesTable).whereIn('pk', uniq(differences.map(({ charge }) => charge.sourcePk)));
  const customers = await db.from(customersTable).whereIn('pk', uniq(sources.map(({ customerPk }) => customerPk)));
  const documents = await db
    .from(documentsTable)
    .whereIn('pk', uniq(differences.flatMap(({ document }) => document?.pk ?? [])))
    .select<{ pk: number; recipient: string }[]>(
      'pk',
      db.knex.raw("CAST(JSON_EXTRACT(content, '$.recipient') AS CHAR) AS recipient"),
    );
  return {
    sources: new Map(sources.map((source) => [source.pk, source])),
    customers: new Map(customers.map((customer) => [customer.pk, customer])),
    recipients: new Map(documents.map(({ pk, recipient }) => [pk, JSON.parse(recipient) as Recipient])),
    pools: await readPools(
      db,
      sources.map(({ sourceKey }) => sourceKey),
    ),
  };
}

const findPool = ({ charge, document }: Difference, { sources, pools }: Debtors): Pool | undefined =>
  document ? undefined : pools.get(identifySource(defined(sources.get(charge.sourcePk))));

/**
 * A claim without an invoice takes the Kassenzeichen of its pool, or that of its booking or series, which only a real batch gives
 * out. Where the tenant has none, the number of the booking or customer stands in.
 */
export async function addReferences(
  context: TenantContext,
  found: readonly Difference[],
  debtors: Debtors,
  isPreview: boolean,
): Promise<Difference[]> {
  const { sources } = debtors;
  const differences = await mapInTurns(found, (one) => ({
    ...one,
    reference: one.reference ?? findPool(one, debtors)?.cashReference ?? null,
  }));
  const getSource = ({ charge }: Difference): SourceRow => defined(sources.get(charge.sourcePk));
  const lacking = uniq(differences.filter(({ reference }) => reference === null).map(getSource));
  const groups = groupBy(lacking, ({ customerPk, groupKey, sourceKey }) => `${customerPk} ${groupKey ?? sourceKey}`);
  const references = isPreview
    ? await readSourceReferences(
        context.db,
        lacking.map(({ sourceKey }) => sourceKey),
      )
    : await ensureSourceReferences(context, [...groups.values()]);
  const findReference = (source: SourceRow): string | null =>
    references.get(identifySource(source)) ??
    (context.tenant.settings.cashReferencePattern ? null : findBookingId(source) || customerIdOf(source.customerPk));
  return mapInTurns(differences, (difference) => ({
    ...difference,
    reference: difference.reference ?? findReference(getSource(difference)),
  }));
}

function chooseKind({ part, isTransfer, cents }: Difference): HandoverKind {
  if (part !== 'charge') return part;
  return isTransfer ? 'transfer' : cents > 0 ? 'claim' : 'correction';
}

function buildLine(difference: Difference, { sources, customers, recipients }: Debtors): BatchLine {
  const { charge, document, date } = difference;
  const source = defined(sources.get(charge.sourcePk));
  const recipient = document ? defined(recipients.get(document.pk)) : addressDocument(customers, source).recipient;
  const dayOfUse = localDateOf(source.timeUsed);
  const isDueAtOnce = difference.cents < 0 || charge.kind === 'dunning' || charge.kind === 'cancellation';
  const dueDate =
    (charge.documentPk !== null && document?.dueDate) || (isDueAtOnce || dayOfUse < date ? date : dayOfUse);
  return {
    ...pick(difference, ['reference', 'date', 'cents', 'taxCents']),
    ...pick(charge, accountColumns),
    ...pick(recipient, ['street', 'zipCode', 'location']),
    kind: chooseKind(difference),
    documentNumber: document?.number ?? '',
    dueDate,
    customerId: customerIdOf(source.customerPk),
    debtorNumber: defined(customers.get(source.customerPk)).debtorNumber,
    name: bookerNameOf(recipient),
    contactName: recipient.company && recipient.name,
    text: document ? charge.text : [charge.text, formatDate(dayOfUse), findBookingId(source)].join(' ').trim(),
  };
}

const KEY_COLUMNS = [
  'kind',
  'reference',
  'documentNumber',
  'date',
  'dueDate',
  'customerId',
  ...accountColumns,
] as const;

/** The charges of one document, of one pool, or of one booking without either, are one line for each account and tax rate. */
export async function buildLines(differences: readonly Difference[], debtors: Debtors): Promise<BatchLine[]> {
  const singles = await mapInTurns(differences, (difference) => {
    const [line, text] = [buildLine(difference, debtors), findPool(difference, debtors)?.poolText];
    return text
      ? { line: { ...line, text }, sourcePk: 0 }
      : { line, sourcePk: difference.document ? 0 : difference.charge.sourcePk };
  });
  const groups = await groupInTurns(singles, ({ line, sourcePk }) =>
    JSON.stringify([sourcePk, pick(line, KEY_COLUMNS)]),
  );
  const lines = await mapInTurns(groups.values(), (group): BatchLine => {
    const alike = group.map(({ line }) => line);
    return {
      ...defined(alike[0]),
      text: uniq(alike.map(({ text }) => text))
        .join(', ')
        .slice(0, LONGEST_TEXT)
        .toWellFormed(),
      cents: sumBy(alike, ({ cents }) => cents),
      taxCents: sumBy(alike, ({ taxCents }) => taxCents),
    };
  });
  return sortBy(
    lines.filter(({ cents }) => cents !== 0),
    ['date'],
  );
}
