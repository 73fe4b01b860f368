/** The charges that staff add by hand, and deposits. */

import { getRemainingCustomer } from '#backend/people/customers/queries.ts';
import { offersInvoices } from '#backend/people/tenants/settings.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { ChargeInput, DepositRelease, Reversal } from '#common/api/accounting/ledger.ts';
import { defined } from '#common/defined.ts';
import { chooseChargeBilling, type ChargeBilling } from '#common/domain/billing.ts';
import { chargeKindLabels } from '#common/domain/ledger.ts';
import { formatCents, toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { addCharge, countHeldDeposit, reverseCharge } from '../ledger/charging.ts';
import { Ledger, sumCents, type Source } from '../ledger/ledger.ts';
import { addPayment, namePayer, releaseDeposit, returnMoney } from '../ledger/paying.ts';
import { listSpareCredit, settleByItself, type Claim } from '../ledger/settling.ts';
import { chargesTable, type ChargeLine, type ChargeRow } from '../ledger/tables.ts';
import { authorizeOnSources, changeLedger, type LedgerChange } from '../posting/change.ts';
import type { Posting } from '../posting/closing.ts';
import { noteAction, readTimePaid } from './commands.ts';

export type WantedCharge = Pick<
  ChargeInput,
  'kind' | 'text' | 'amountEur' | 'taxRate' | 'budgetAccount' | 'costCentre'
> &
  Pick<ChargeLine, 'calculation'>;

/** The way to pay that a booking names is for its own price. What comes on top is invoiced wherever the tenant can. */
function chooseBilling({ tenant }: TenantContext, ledger: Ledger, source: Source): ChargeBilling {
  const terms = {
    billing: source.billing,
    recurringBookingId: source.groupKey,
    paymentProvider: source.paymentProvider === 'invoice' ? source.paymentProvider : null,
    isPayed: false,
    offersInvoices: offersInvoices(tenant.settings),
  };
  return chooseChargeBilling(terms, ledger.getCustomer(source.customerPk).billing);
}

export function addByHand(context: TenantContext, ledger: Ledger, source: Source, wanted: WantedCharge): ChargeRow {
  const { kind, text, taxRate = 0 } = wanted;
  if (kind === 'deposit' && taxRate !== 0)
    throw fieldProblem('taxRate', 'Auf eine Kaution fällt keine Umsatzsteuer an.');
  const own = source.charges.filter((charge) => charge.lineKey !== null && charge.kind === 'usage');
  const model = own.find(({ isStanding }) => isStanding) ?? own[0];
  const line: ChargeLine = {
    kind,
    lineKey: null,
    text,
    timeBegin: null,
    timeEnd: null,
    amount: 1,
    quantity: 1,
    unit: 'piece',
    calculation: wanted.calculation,
    grossCents: toCents(wanted.amountEur),
    taxRate,
    budgetAccount: wanted.budgetAccount ?? model?.budgetAccount ?? '',
    costCentre: wanted.costCentre ?? model?.costCentre ?? '',
  };
  return addCharge(ledger, source, line, chooseBilling(context, ledger, source));
}

async function noteCharge(context: TenantContext, posting: Posting, source: Source, note: string): Promise<void> {
  await noteAction(context, posting, source.customerPk, note);
  if (source.kind === 'booking')
    await recordHistory(context, [{ action: 'booking.charged', subjectId: source.sourceKey, note }]);
}

const describeCharge = ({ kind, grossCents, text }: ChargeRow): string =>
  `${chargeKindLabels[kind]} über ${formatCents(grossCents)}: ${text}`;

export const postCharge = (outer: TenantContext, input: ChargeInput): Promise<Claim> =>
  inTransaction(outer, async (context) => {
    const { bookingId, customerId } = input;
    if (!bookingId === !customerId)
      throw fieldProblem('bookingId', 'Bitte nennen Sie entweder eine Buchung oder einen Kunden.');
    if (customerId) authorize(context, 'manageFinances', 'update');
    const customerPk = customerId ? (await getRemainingCustomer(context.db, customerId, 'customerId')).pk : 0;
    const scope = bookingId ? { bookingIds: [bookingId] } : { customerPks: [customerPk] };
    const { result } = await changeLedger(context, scope, async (change) => {
      const { ledger, bookings } = change;
      authorizeOnSources(context, change);
      if (bookings[0]?.isRequest)
        throw new Problem('booking.wrongState', {
          detail: 'Eine Anfrage schuldet noch nichts. Bitte geben Sie sie zuerst frei.',
        });
      const source = bookings[0]?.source ?? ledger.addSource(customerPk, 'charge');
      if (ledger.getCustomer(source.customerPk).isErased)
        throw fieldProblem(bookingId ? 'bookingId' : 'customerId', 'Die Daten dieses Kunden wurden gelöscht.');
      const charge = addByHand(context, ledger, source, input);
      await noteCharge(context, change, source, describeCharge(charge));
      return { source, charge };
    });
    return result;
  });

const changeCharge = <Result>(
  outer: TenantContext,
  id: string,
  work: (context: TenantContext, change: LedgerChange, claim: Claim) => Promise<Result>,
): Promise<Result> =>
  inTransaction(outer, async (context) => {
    const found = await context.db
      .from(chargesTable)
      .where({ pk: /^\d{1,15}$/.test(id) ? Number(id) : 0, reversesPk: null })
      .first();
    if (!found) throw notFound('Diese Forderung existiert nicht.');
    const { result } = await changeLedger(context, { sourcePks: [found.sourcePk] }, (change) => {
      authorizeOnSources(context, change);
      const source = defined(change.sources[0]);
      const charge = defined(source.charges.find(({ pk }) => pk === found.pk));
      if (!charge.isStanding)
        throw new Problem('charge.notChangeable', { detail: 'Diese Forderung wurde schon zurückgenommen.' });
      return work(context, change, { source, charge });
    });
    return result;
  });

export const takeChargeBack = (outer: TenantContext, id: string, { reason }: Reversal): Promise<void> =>
  changeCharge(outer, id, (context, change, { source, charge }) => {
    if (charge.lineKey !== null)
      throw new Problem('charge.notChangeable', {
        detail: 'Diese Forderung folgt ihrer Buchung. Bitte ändern Sie die Buchung.',
      });
    reverseCharge(change.ledger, source, charge);
    return noteCharge(
      context,
      change,
      source,
      `Zurückgenommen: ${describeCharge(charge)}${reason ? ` (${reason})` : ''}`,
    );
  });

/** Records the refund of a source's credit. */
export function payOut(
  { viewer }: TenantContext,
  ledger: Ledger,
  source: Source,
  credit: ReturnType<typeof listSpareCredit>,
  { date, method, reference }: NonNullable<DepositRelease['payout']> & { reference: string },
): void {
  if (credit.length === 0) return;
  const details = { method, timePaid: readTimePaid(date, 'payout.date'), reference, recordedByPk: viewer?.pk ?? null };
  const fields = { ...details, customerPk: source.customerPk, payerName: namePayer(ledger, source) };
  returnMoney(ledger, addPayment(ledger, 'refund', -sumCents(credit), fields), credit);
}

/** Answers what was paid out, or waits for that. */
export const settleDeposit = (
  outer: TenantContext,
  id: string,
  { keep, payout, expectedHeldEur, expectedRefundEur }: DepositRelease,
): Promise<Cents> =>
  changeCharge(outer, id, async (context, change, claim) => {
    const { ledger } = change;
    const { source, charge } = claim;
    const recordedByPk = context.viewer?.pk ?? null;
    const heldCents = countHeldDeposit(source, charge);
    if (expectedHeldEur !== undefined && toCents(expectedHeldEur) !== heldCents)
      throw new Problem('entity.stale', {
        detail: `Von der Kaution sind inzwischen ${formatCents(heldCents)} verwahrt.`,
      });
    if (charge.kind !== 'deposit' || heldCents + charge.openCents === 0)
      throw new Problem('charge.notChangeable', { detail: 'Das ist keine Kaution, oder sie wurde schon freigegeben.' });

    releaseDeposit(ledger, claim, recordedByPk);
    if (keep)
      await noteCharge(
        context,
        change,
        source,
        describeCharge(addByHand(context, ledger, source, { ...keep, kind: 'extra' })),
      );
    await settleByItself(context.db, ledger);
    // Other credit of the booking is left for a refund of its own.
    const credit = listSpareCredit(source).filter(({ fund }) => fund.chargePk === charge.pk);
    const cents = sumCents(credit);
    if (expectedRefundEur !== undefined && toCents(expectedRefundEur) !== cents)
      throw new Problem('entity.stale', {
        title: 'Der Rest ist ein anderer',
        detail: `Was noch offen ist, wird zuerst beglichen. Auszuzahlen sind deshalb ${formatCents(cents)}. Bitte bestätigen Sie diesen Betrag.`,
        refundEur: toEuros(cents),
      });
    if (payout) payOut(context, ledger, source, credit, { ...payout, reference: charge.text });
    await noteCharge(
      context,
      change,
      source,
      `Kaution freigegeben, ${formatCents(cents)} ${payout ? 'ausgezahlt' : 'zu erstatten'}`,
    );
    return cents;
  });

/** What `settleDeposit` would answer. Nothing is stored. */
export const previewDeposit = (outer: TenantContext, id: string, input: DepositRelease): Promise<Cents> =>
  inTransaction(outer, (context) => context.db.tryOut(() => settleDeposit(context, id, input)));
