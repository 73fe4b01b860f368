import { pick } from 'es-toolkit';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import { recordHistory, type Happening } from '#backend/platform/history/commands.ts';
import { defined } from '#common/defined.ts';
import { compactCashReference } from '#common/domain/cash-reference.ts';
import { documentNameOf, documentNumberOf, prefixOf, type Book, type DocumentKind } from '#common/domain/documents.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { Ledger } from '../ledger/ledger.ts';
import { addCashReferences } from './cash-references.ts';
import { localYearOf, takeNumbers } from './counts.ts';
import { addDebitNotices, storeDebitNotices } from './debit-notices.ts';
import { chooseFormat, listGaps } from './e-invoice/gaps.ts';
import { addZeroRates } from './exemption.ts';
import { addTemplateFields } from './fields.ts';
import { bookingIdsOf, grossOf, letterOf, taxOf, type Draft, type Letter } from './letter.ts';
import { documentsTable, lineColumns, linesTable, type DocumentRow } from './tables.ts';
import { freezeTemplate } from './templates.ts';

/** A draft with its place in the books. */
export interface Issuable {
  draft: Draft;
  book: Book;
  paymentPk?: number;
  /** The receipt that it cancels whole. */
  cancelsPk?: number;
}

export interface Issued {
  pk: number;
  letter: Letter;
}

/** The order in which counters are locked. A correction is also read before what replaces it. */
const KINDS: DocumentKind[] = ['cancellation', 'invoice', 'receipt'];

/** The data of a Stornorechnung for a payment is for information, so no authority's rules apply and nothing can be missing. */
function describeEInvoice(letter: Letter, book: Book): Pick<DocumentRow, 'eInvoiceFormat' | 'eInvoiceGaps'> {
  if (book === 'invoice') return { eInvoiceFormat: chooseFormat(letter), eInvoiceGaps: toJson(listGaps(letter)) };
  return { eInvoiceFormat: letter.kind === 'cancellation' ? 'zugferd' : null, eInvoiceGaps: null };
}

async function issueOfKind(
  context: TenantContext,
  ledger: Ledger,
  kind: DocumentKind,
  drafts: Issuable[],
  now: number,
): Promise<Issued[]> {
  const { db, tenant } = context;
  const templateDigest = await freezeTemplate(context, kind);
  const year = localYearOf(now);
  const first = await takeNumbers(db, kind, year, drafts.length);
  const given = await addTemplateFields(
    context,
    kind,
    await addZeroRates(
      context,
      drafts.map(({ draft }) => draft),
    ),
  );
  const referenced = kind === 'invoice' ? await addCashReferences(context, given, now) : given;
  const numbered = referenced.map((draft, index) =>
    letterOf(tenant, draft, documentNumberOf(prefixOf(tenant.settings, kind), year, first + index), now),
  );
  const letters = await addDebitNotices(context, ledger, numbered);
  const rows = letters.map((letter, index): NewRow<DocumentRow> => ({
    kind,
    book: defined(drafts[index]).book,
    paymentPk: drafts[index]?.paymentPk ?? null,
    customerPk: customerPkOf(letter.recipient.customerId),
    refersTo: letter.refersTo?.number ?? null,
    isRefund: toFlag(letter.isRefund ?? false),
    year,
    sequence: first + index,
    number: letter.number,
    cashReference: letter.cashReference ?? null,
    cashKey: letter.cashReference ? compactCashReference(letter.cashReference) : null,
    timeIssued: now,
    dueDate: letter.dueDate,
    recipientName: bookerNameOf(letter.recipient),
    grossCents: grossOf(letter.lines),
    taxCents: taxOf(letter.lines),
    content: toJson(letter),
    templateDigest,
    blobPk: null,
    xmlBlobPk: null,
    ...describeEInvoice(letter, defined(drafts[index]).book),
  }));
  const firstPk = await db.insert(documentsTable, rows);
  const pks =
    rows.length === 1
      ? [firstPk]
      : await db
          .from(documentsTable)
          .where({ kind, year })
          .where('sequence', '>=', first)
          .orderBy('sequence')
          .pluck('pk');
  return letters.map((letter, index) => ({ pk: defined(pks[index]), letter }));
}

async function markCancelled(db: TenantDb, ledger: Ledger, drafts: readonly Issuable[]): Promise<void> {
  const billedPks = new Set(drafts.flatMap(({ draft }) => draft.lines.map(({ chargePk }) => chargePk)));
  const reversedPks = ledger.sources.flatMap(({ charges }) =>
    charges.filter(({ pk }) => billedPks.has(pk)).flatMap(({ reversesPk }) => reversesPk ?? []),
  );
  const receiptPks = drafts.flatMap(({ cancelsPk }) => cancelsPk ?? []);
  if (reversedPks.length > 0) await db.from(linesTable).whereIn('chargePk', reversedPks).update({ isCancelled: 1 });
  if (receiptPks.length > 0) await db.from(linesTable).whereIn('documentPk', receiptPks).update({ isCancelled: 1 });
}

/** A document is noted in the history of each of its bookings, and without any in that of its customer. */
export function noteDocument(letter: Letter, verb: 'documentIssued' | 'documentSent', note: string): Happening[] {
  const bookingIds = bookingIdsOf(letter.lines);
  return bookingIds.length > 0
    ? bookingIds.map((subjectId) => ({ action: `booking.${verb}`, subjectId, note }))
    : [{ action: `customer.${verb}`, subjectId: letter.recipient.customerId, note }];
}

/** Numbers and freezes documents about a ledger that is saved, and notes them on its charges. */
export async function issueDocuments(
  context: TenantContext,
  ledger: Ledger,
  drafts: readonly Issuable[],
  now = Date.now(),
): Promise<Issued[]> {
  const { db } = context;
  const issued: Issued[] = [];
  await markCancelled(db, ledger, drafts);
  for (const kind of KINDS) {
    const ofKind = drafts.filter(({ draft }) => draft.kind === kind);
    if (ofKind.length > 0) issued.push(...(await issueOfKind(context, ledger, kind, ofKind, now)));
  }
  const lines = issued.flatMap(({ pk, letter }) =>
    letter.lines.map((line) => ({
      ...pick(line, lineColumns),
      documentPk: pk,
      chargePk: line.chargePk ?? null,
      isCancelled: 0 as const,
    })),
  );
  await db.insert(linesTable, lines);
  await storeDebitNotices(db, issued);
  const documentPks = new Map(lines.map(({ chargePk, documentPk }) => [chargePk, documentPk]));
  for (const charge of ledger.sources.flatMap(({ charges }) => charges))
    if (documentPks.has(charge.pk))
      Object.assign(charge, { documentPk: charge.documentPk ?? documentPks.get(charge.pk), awaitsHandover: 1 });
  await recordHistory(
    context,
    issued.flatMap(({ letter }) => noteDocument(letter, 'documentIssued', documentNameOf(letter))),
  );
  return issued;
}
