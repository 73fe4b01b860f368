/**
 * What the treasury has yet to hear. For each charge that has changed, what it should know is compared with the entries of
 * earlier batches, and only the difference goes out. So nothing goes twice, in whatever order things have happened.
 */

import { group as groupBy } from 'd3-array';
import { chunk, pick, sumBy, uniq } from 'es-toolkit';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import { defined } from '#common/defined.ts';
import { reliefKinds } from '#common/domain/ledger.ts';
import type { Cents } from '#common/domain/money.ts';
import { totalsOf } from '#common/domain/pricing.ts';
import { instantAt, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { documentsTable, linesTable, type DocumentRow } from '../documents/tables.ts';
import { findLastClosedDay, moveIntoOpenPeriod } from '../ledger/periods.ts';
import { allocationsTable, chargesTable, type ChargeRow, type PaymentRow } from '../ledger/tables.ts';
import { entriesTable, type EntryRow } from './tables.ts';

const DOCUMENT_COLUMNS = ['pk', 'kind', 'number', 'refersTo', 'cashReference', 'timeIssued', 'dueDate'] as const;

type Document = Pick<DocumentRow, (typeof DOCUMENT_COLUMNS)[number]>;

export interface Difference extends Pick<EntryRow, 'part' | 'cents' | 'taxCents'> {
  charge: ChargeRow;
  /** The one that the charge stands on, or the invoice that it is a dunning fee for. */
  document: Document | undefined;
  /** Null where that of the charge's source is meant. */
  reference: string | null;
  /** It moves a claim that went without an invoice to the Kassenzeichen of its invoice. */
  isTransfer: boolean;
  date: LocalDate;
}

export interface Pending {
  differences: Difference[];
  /** Every charge that was compared, with or without a difference. */
  chargePks: number[];
  isCutShort: boolean;
}

type Amount = Pick<Difference, 'part' | 'reference' | 'cents' | 'taxCents'>;

type Settlement = Pick<PaymentRow, 'kind' | 'cents'> & { chargePk: number; isImported: number };

interface Facts {
  documents: Map<number, Document>;
  taxes: Map<number | null, Cents>;
  entries: Map<number, EntryRow[]>;
  settlements: Map<number, Settlement[]>;
  /** The reversed charges that fell due before the start date, and so reached the treasury in another way. */
  earlyPks: Set<number>;
}

const MOST_DIFFERENCES = 20_000;
const MOST_COMPARED = 100_000;
const DOCUMENTS_AT_ONCE = 300;

const TIME = 'COALESCE(documents.timeIssued, charges.timePosted)';

const WAS_HANDED = 'EXISTS (SELECT 1 FROM handover_entries WHERE chargePk = charges.pk)';

/** A charge that waits for its invoice is no claim yet, unless it was handed over before it began to wait. */
const selectChanged = (db: TenantDb): Query<ChargeRow> =>
  db
    .from(chargesTable)
    .where({ awaitsHandover: 1 })
    .whereRaw(
      `(documentPk IS NOT NULL OR billing = 'none' OR (NOT isStanding AND reversesPk IS NULL) OR ${WAS_HANDED})`,
    );

const findDocumentPk = ({ documentPk, dunnedPk }: ChargeRow): number | null => documentPk ?? dunnedPk;

async function readFacts(db: TenantDb, charges: readonly ChargeRow[], start: number): Promise<Facts> {
  const pks = charges.map(({ pk }) => pk);
  const reversedPks = charges.flatMap(({ reversesPk }) => reversesPk ?? []);
  const documentPks = uniq(charges.flatMap((charge) => findDocumentPk(charge) ?? []));
  const documents = await db
    .from(documentsTable)
    .whereIn('pk', documentPks)
    .select(...DOCUMENT_COLUMNS);
  const lines = await db.from(linesTable).whereIn('chargePk', pks).select('chargePk', 'taxCents');
  const entries = await db
    .from(entriesTable)
    .whereIn('chargePk', [...pks, ...reversedPks])
    .orderBy('pk');
  const settlements = await db
    .from(allocationsTable)
    .join('payments', 'payments.pk', 'paymentPk')
    .whereIn('sourcePk', uniq(charges.map(({ sourcePk }) => sourcePk)))
    .where({ usedAs: 'settles' })
    .where((either) => void either.whereIn('kind', reliefKinds).orWhereNull('timeRecorded'))
    .select<Settlement[]>('chargePk', 'kind', 'allocations.cents', db.knex.raw('timeRecorded IS NULL AS isImported'));
  const early = db
    .from(chargesTable)
    .whereIn('pk', reversedPks)
    .where({ billing: 'none' })
    .where('timePosted', '<', start);
  return {
    documents: new Map(documents.map((document) => [document.pk, document])),
    taxes: new Map(lines.map(({ chargePk, taxCents }) => [chargePk, taxCents])),
    entries: groupBy(entries, ({ chargePk }) => chargePk),
    settlements: groupBy(settlements, ({ chargePk }) => chargePk),
    earlyPks: new Set(await early.pluck('pk')),
  };
}

const computeTax = ({ taxRate }: ChargeRow, cents: Cents): Cents =>
  Math.sign(cents) * totalsOf([{ taxRate, grossCents: Math.abs(cents), discountCents: 0 }]).taxCents || 0;

/** Without a document, the treasury never hears of a charge that was taken back first, or was paid in another program. */
function concernsTreasury({ pk, documentPk, reversesPk, isStanding }: ChargeRow, facts: Facts): boolean {
  if (documentPk !== null || facts.entries.has(reversesPk ?? pk)) return true;
  if (reversesPk !== null) return facts.earlyPks.has(reversesPk);
  return Boolean(isStanding) && !facts.settlements.get(pk)?.some(({ isImported }) => isImported);
}

/** Where the tenant has no Kassenzeichen, the invoice's number stands in. */
function chooseReference(charge: ChargeRow, document: Document | undefined, { entries }: Facts): string | null {
  if (document) return document.cashReference ?? (document.kind === 'invoice' ? document.number : document.refersTo);
  return entries.get(charge.reversesPk ?? charge.pk)?.at(-1)?.reference ?? null;
}

function compare(charge: ChargeRow, facts: Facts, today: LocalDate): Difference[] {
  if (!concernsTreasury(charge, facts)) return [];
  const { pk, grossCents } = charge;
  const document = facts.documents.get(findDocumentPk(charge) ?? 0);
  const reference = chooseReference(charge, document, facts);
  const reliefs = (facts.settlements.get(pk) ?? []).filter(({ isImported }) => !isImported);
  const earlier = facts.entries.get(pk) ?? [];
  const wanted: Amount[] = [
    { part: 'charge', reference, cents: grossCents, taxCents: facts.taxes.get(pk) ?? computeTax(charge, grossCents) },
    ...[...groupBy(reliefs, ({ kind }) => kind as Amount['part'])].map(([part, alike]) => {
      const cents = -sumBy(alike, (relief) => relief.cents);
      return { part, reference, cents, taxCents: computeTax(charge, cents) };
    }),
  ];
  const undone = earlier.map((entry): Amount => ({ ...entry, cents: -entry.cents, taxCents: -entry.taxCents }));
  const ownDate = localDateOf(document && charge.documentPk !== null ? document.timeIssued : charge.timePosted);
  return [...groupBy([...undone, ...wanted], (amount) => `${amount.part} ${amount.reference}`).values()]
    .map((alike): Difference => {
      const first = defined(alike[0]);
      return {
        ...pick(first, ['part', 'reference']),
        cents: sumBy(alike, ({ cents }) => cents),
        taxCents: sumBy(alike, ({ taxCents }) => taxCents),
        charge,
        document,
        isTransfer: first.part === 'charge' && earlier.length > 0,
        date: first.part === 'charge' ? ownDate : today,
      };
    })
    .filter(({ cents }) => cents !== 0);
}

/** The oldest first, and never only a part of a document. Inside a transaction the charges stay locked until its end. */
export async function findPending(db: TenantDb, startDate: LocalDate | null): Promise<Pending> {
  const start = startDate ? instantAt(startDate) : 0;
  const lastClosedDay = await findLastClosedDay(db);
  const today = localDateOf(Date.now());
  const changed = await selectChanged(db)
    .leftJoin('documents', 'documents.pk', 'documentPk')
    .whereRaw(`${TIME} >= ?`, [start])
    .orderByRaw(`${TIME}, documentPk, charges.pk`)
    .limit(MOST_COMPARED)
    .select<Pick<ChargeRow, 'pk' | 'documentPk'>[]>('charges.pk', 'documentPk');
  const pending: Pending = { differences: [], chargePks: [], isCutShort: changed.length === MOST_COMPARED };
  const groups = groupBy(changed, ({ pk, documentPk }) => documentPk ?? -pk);
  for (const part of chunk([...groups.values()], DOCUMENTS_AT_ONCE)) {
    if (pending.differences.length >= MOST_DIFFERENCES) return { ...pending, isCutShort: true };
    const pks = part.flat().map(({ pk }) => pk);
    const rows = selectChanged(db).whereIn('pk', pks).orderBy('pk');
    const charges = await (db.knex.isTransaction ? rows.forUpdate() : rows);
    const facts = await readFacts(db, charges, start);
    await forEachInTurns(charges, (charge) => {
      pending.chargePks.push(charge.pk);
      for (const difference of compare(charge, facts, today))
        pending.differences.push({ ...difference, date: moveIntoOpenPeriod(difference.date, lastClosedDay) });
    });
  }
  return pending;
}
