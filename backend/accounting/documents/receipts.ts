/** The receipt for a payment, and the Stornorechnung for one that is reversed or refunded. */

import { group as groupBy } from 'd3-array';
import { difference, pick, sumBy, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import type { Book } from '#common/domain/documents.ts';
import { Ledger, type Source } from '../ledger/ledger.ts';
import { loadSourcesByPk } from '../ledger/loading.ts';
import { earliestFirst } from '../ledger/settling.ts';
import { allocationsTable, type AllocationRow, type PaymentRow } from '../ledger/tables.ts';
import { referTo, type Letters } from './invoices.ts';
import type { Issuable } from './issue.ts';
import { goesToCustomer, grossOf, type Draft, type Letter } from './letter.ts';
import { buildPaymentLine, reverseLine, withTaxes } from './lines.ts';
import { readLetters } from './queries.ts';
import { addressDocument, withMailOfToday, type Addressing } from './recipients.ts';
import { documentsTable, type DocumentRow } from './tables.ts';

interface Share {
  source: Source;
  row: AllocationRow;
}

type Receipt = Pick<DocumentRow, 'pk' | 'paymentPk'> & { letter: Letter };

const chooseBook = ({ timeRecorded }: PaymentRow): Book => (timeRecorded === null ? 'imported' : 'receipt');

const findInvoicePk = ({ source, row }: Share): number | null =>
  source.charges.find(({ pk }) => pk === row.chargePk)?.documentPk ?? null;

function draftMirror(
  { customers }: Ledger,
  reversal: PaymentRow,
  shares: readonly Share[],
  { pk, letter }: Receipt,
): Issuable {
  const { source } =
    shares.find((share) => share.source.sourceKey === letter.lines[0]?.bookingId) ?? defined(shares[0]);
  const draft: Draft = {
    kind: 'cancellation',
    recipient: { ...letter.recipient, customerId: customerIdOf(reversal.customerPk) },
    isCollective: letter.isCollective,
    isToCustomer: goesToCustomer(letter),
    lines: letter.lines.map(reverseLine),
    refersTo: referTo(letter),
  };
  return {
    book: chooseBook(reversal),
    paymentPk: reversal.pk,
    cancelsPk: pk,
    draft: withMailOfToday(customers, source, draft),
  };
}

/** One payment gets one document, however many bookings it concerns, unless that would tell a guest of other people's. */
function draftFromShares(
  ledger: Ledger,
  payment: PaymentRow,
  shares: readonly Share[],
  invoices: Letters,
  earlier?: Letter,
): Issuable[] {
  const { customers } = ledger;
  const findInvoice = (share: Share): Letter | undefined => invoices.get(findInvoicePk(share) ?? 0);
  const address = (share: Share): Addressing => addressDocument(customers, share.source, findInvoice(share));
  const groups = groupBy(shares, (share) => {
    const { recipient, isToCustomer } = address(share);
    return isToCustomer ? 'customer' : share.source.trust === 'guest' ? recipient.mail : 'bookers';
  });
  return [...groups.values()].map((group) => {
    const first = defined(group[0]);
    const draft: Draft = {
      kind: payment.cents > 0 ? 'receipt' : 'cancellation',
      isRefund: payment.kind === 'refund' && payment.cents < 0,
      isCollective:
        group.some(({ source }) => source.sourceKey !== first.source.sourceKey) || findInvoice(first)?.isCollective,
      ...address(first),
      lines: withTaxes(group.map(({ source, row }) => buildPaymentLine(source, payment, row))),
      payment: pick(payment, ['method', 'timePaid']),
      refersTo: earlier && referTo(earlier),
    };
    return { book: chooseBook(payment), paymentPk: payment.pk, draft: withMailOfToday(customers, first.source, draft) };
  });
}

async function findReceipts(db: TenantDb, paymentPks: readonly number[]): Promise<Receipt[]> {
  if (paymentPks.length === 0) return [];
  const rows = await db
    .from(documentsTable)
    .whereIn('paymentPk', paymentPks)
    .orderBy('pk')
    .select('pk', 'paymentPk', 'content');
  return rows.map(({ content, ...row }) => ({ ...row, letter: fromJson(content) }));
}

/** The payments are saved. */
export async function draftReceipts(
  db: TenantDb,
  ledger: Ledger,
  payments: readonly PaymentRow[],
): Promise<Issuable[]> {
  if (payments.length === 0) return [];
  const rows = await db
    .from(allocationsTable)
    .whereIn(
      'sharePk',
      payments.map(({ pk }) => pk),
    )
    .orderBy('pk');
  const sources = earliestFirst(
    await loadSourcesByPk(
      db,
      ledger,
      rows.map(({ sourcePk }) => sourcePk),
    ),
  );
  const rowsBySource = groupBy(rows, ({ sourcePk }) => sourcePk);
  const all = sources.flatMap((source) => defined(rowsBySource.get(source.pk)).map((row) => ({ source, row })));
  const sharesByPayment = groupBy(all, ({ row }) => row.sharePk);
  const invoices = await readLetters(
    db,
    all.flatMap((share) => findInvoicePk(share) ?? []),
  );
  const listOrigins = (payment: PaymentRow): number[] =>
    payment.reversesPk !== null
      ? [payment.reversesPk]
      : (sharesByPayment.get(payment.pk) ?? []).map(({ row }) => row.paymentPk).filter((pk) => pk !== payment.pk);
  const receipts = groupBy(await findReceipts(db, uniq(payments.flatMap(listOrigins))), ({ paymentPk }) => paymentPk);

  // A payment that was taken back before it had its receipt, as during a pause, gets none, and nothing is to be cancelled.
  const waiting = new Map(payments.map((payment) => [payment.pk, payment]));
  const undone = payments.flatMap((reversal) => {
    const payment = waiting.get(reversal.reversesPk ?? 0);
    return payment && payment.cents + reversal.cents === 0 ? [payment, reversal] : [];
  });

  return difference(payments, undone).flatMap((payment) => {
    const shares = sharesByPayment.get(payment.pk) ?? [];
    const earlier = uniq(listOrigins(payment)).flatMap((pk) => receipts.get(pk) ?? []);
    if (payment.reversesPk !== null && payment.cents < 0) {
      if (sumBy(earlier, ({ letter }) => grossOf(letter.lines)) === -payment.cents)
        return earlier.map((receipt) => draftMirror(ledger, payment, shares, receipt));
      if (payment.timeRecorded === null && earlier.length === 0) return [];
    }
    return draftFromShares(ledger, payment, shares, invoices, earlier[0]?.letter);
  });
}
