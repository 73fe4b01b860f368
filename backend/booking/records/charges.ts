/** What a booking owes, and how that is billed. */

import { group as groupBy } from 'd3-array';
import { pick, sumBy } from 'es-toolkit';
import { listOwnCharges, type ChargePosting } from '#backend/accounting/ledger/charging.ts';
import { accountColumns, countPaid, Ledger, type Source } from '#backend/accounting/ledger/ledger.ts';
import type { ChargeLine } from '#backend/accounting/ledger/tables.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { offersInvoices } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { defined } from '#common/defined.ts';
import { billingOf, chooseChargeBilling, type BillingTerms } from '#common/domain/billing.ts';
import { measureWallClock } from '#common/domain/durations.ts';
import { asFactor } from '#common/domain/fee-calculation.ts';
import { roundQuantity } from '#common/domain/fee-rates.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { formatCents, spread } from '#common/domain/money.ts';
import { isPricedByTime } from '#common/domain/pricing.ts';
import { DAY_MS, HOUR_MS } from '#common/domain/time.ts';
import { isImported, type BookingChange } from './change.ts';
import { listLines, type FeeLine } from './price-lines.ts';
import { isPaid, priceCentsOf, type BookingRecord, type ItemRecord } from './record.ts';

function measureUse(
  { snapshot, isStock }: ItemRecord,
  period: Interval | null,
  countsStarted = false,
): Pick<ChargeLine, 'quantity' | 'unit'> {
  if (!period || isStock || snapshot.fixedPrice || !isPricedByTime(snapshot)) return { quantity: 1, unit: 'piece' };
  const round = (value: number): number => (countsStarted ? Math.ceil(value) : roundQuantity(value));
  return snapshot.priceType === 'per-hour'
    ? { quantity: round((period.timeEnd - period.timeBegin) / HOUR_MS), unit: 'hour' }
    : { quantity: round(measureWallClock(period) / DAY_MS), unit: 'day' };
}

/** Only a line that still comes to what its rates say has any. */
function explainLine(
  { rates, discountCents }: Pick<FeeLine, 'rates' | 'discountCents'>,
  amount: number,
): string | undefined {
  const terms = rates.flatMap(({ calculation }) => calculation || []).join(' + ');
  if (!terms) return undefined;
  const rebate = discountCents > 0 ? `, abzüglich ${formatCents(discountCents)} Rabatt` : '';
  return (amount > 1 ? `${amount} × ${asFactor(terms)}` : terms) + rebate;
}

/** Every line and deposit, whatever the booking's state. A line without accounts of its own takes its offer's. */
const listAllLines = ({ bookables }: Catalogue, booking: BookingRecord, items = booking.items): ChargeLine[] =>
  items.flatMap((item) => {
    const { bookableId, snapshot } = item;
    const offer = bookables.get(bookableId);
    return listLines(item).map((line) => {
      const { key, name, isDeposit, use, byHand, grossCents, taxRate } = line;
      const isAdded = byHand?.listed === null;
      return {
        kind: isDeposit ? 'deposit' : 'usage',
        lineKey: key ? `${bookableId}:${key}` : bookableId,
        text: isAdded ? name : name ? `${snapshot.title}: ${name}` : snapshot.title,
        timeBegin: booking.timeBegin,
        timeEnd: booking.timeEnd,
        ...(use ?? measureUse(item, intervalOf(booking), offer?.chargeStartedUnits)),
        calculation: byHand ? undefined : explainLine(line, item.amount),
        amount: isAdded ? 1 : item.amount,
        grossCents,
        taxRate,
        budgetAccount: line.budgetAccount || (offer?.budgetAccount ?? ''),
        costCentre: line.costCentre || (offer?.costCentre ?? ''),
      };
    });
  });

const isUsage = ({ kind }: ChargeLine): boolean => kind === 'usage';

/** The lines that add up to the price, whatever the booking's state. */
export const listPriceLines = (catalogue: Catalogue, booking: BookingRecord): ChargeLine[] =>
  listAllLines(catalogue, booking).filter(isUsage);

/** The fee is a share of the price, so it goes to the same accounts and takes the same tax. */
function listCancellationCharges(catalogue: Catalogue, booking: BookingRecord): ChargeLine[] {
  const withScale = booking.items.filter(({ fees }) => fees?.cancellationFees.length);
  const items = withScale.length > 0 ? withScale : booking.items;
  const lines = listAllLines(catalogue, booking, items).filter(isUsage);
  const alike = [...groupBy(lines, (line) => JSON.stringify(pick(line, accountColumns))).values()];
  const weights = alike.map((same) => sumBy(same, ({ grossCents }) => grossCents));
  return spread(booking.cancellationFeeCents, weights)
    .map((grossCents, index): ChargeLine => {
      const first = defined(alike[index]?.[0]);
      const text = `Stornogebühr: ${alike.length > 1 ? first.text : defined(items[0]).snapshot.title}`;
      const lineKey = `${first.lineKey}:fee`;
      const once = { amount: 1, quantity: 1, unit: 'piece', calculation: undefined } as const;
      return { ...first, ...once, kind: 'cancellation', lineKey, text, grossCents };
    })
    .filter(({ grossCents }) => grossCents > 0);
}

/** The charges that must stand for a booking: once released its price and deposits, once cancelled the fee for that. */
export function chargesFor(catalogue: Catalogue, booking: BookingRecord): ChargeLine[] {
  if (booking.cancellationFeeCents > 0) return listCancellationCharges(catalogue, booking);
  if (booking.state !== 'confirmed') return [];
  const hasPrice = priceCentsOf(booking) > 0;
  return listAllLines(catalogue, booking).filter((line) => (isUsage(line) ? hasPrice : line.grossCents > 0));
}

export const readBillingTerms = ({ settings }: TenantRecord, booking: BookingRecord): BillingTerms => ({
  isPayed: isPaid(booking),
  ...pick(booking, ['billing', 'recurringBookingId', 'paymentProvider']),
  offersInvoices: offersInvoices(settings),
});

/** `wasBilled`: its former customer had an invoice for it. */
export function chooseBilling(
  tenant: TenantRecord,
  ledger: Ledger,
  source: Source,
  change: BookingChange,
  wasBilled: boolean,
): Omit<ChargePosting, 'isReissued'> {
  const { before, after, payment } = change;
  const [standing] = listOwnCharges(source);
  const ofCustomer = ledger.getCustomer(source.customerPk).billing;
  const way = billingOf(after, ofCustomer);
  const isCovered =
    payment !== undefined || countPaid(ledger, after.id, after.customerPk).paidCents >= priceCentsOf(after);
  const isPaidNow =
    payment !== undefined || source.funds.some((fund) => fund.payment.pk < 0 && fund.payment.kind === 'payment');
  // What was paid ahead still stands on the collective invoice. Only what is paid as it arises needs none.
  const isPayed = isCovered && (way !== 'collective' || standing?.billing === 'none' || (!standing && isPaidNow));
  const chosen =
    wasBilled && way === 'onRelease'
      ? 'invoice'
      : chooseChargeBilling({ ...readBillingTerms(tenant, after), isPayed }, ofCustomer);
  // An import issues nothing by itself.
  const billing = chosen === 'invoice' && isImported(change) ? 'collective' : chosen;

  if (!standing) {
    const cancelled = source.charges.findLast(
      (old) => old.lineKey !== null && old.reversesPk === null && old.documentPk !== null,
    );
    // A paid booking that is released again gets its cancelled invoice back at once.
    return { billing, correctsPk: isCovered ? (cancelled?.documentPk ?? null) : null };
  }
  const hasNewTerms = before?.billing !== after.billing || before.paymentProvider !== after.paymentProvider;
  return { billing: hasNewTerms ? billing : standing.billing, correctsPk: standing.documentPk ?? standing.correctsPk };
}
