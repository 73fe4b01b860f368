/** What a booking owes, and how that is billed. */

import { pick } from 'es-toolkit';
import { listOwnCharges, type ChargePosting } from '#backend/accounting/ledger/charging.ts';
import { countPaid, Ledger, type Source } from '#backend/accounting/ledger/ledger.ts';
import type { ChargeLine } from '#backend/accounting/ledger/tables.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { offersInvoices } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { billingOf, chooseChargeBilling, type BillingTerms } from '#common/domain/billing.ts';
import { measureWallClock } from '#common/domain/durations.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { isPricedByTime } from '#common/domain/pricing.ts';
import { DAY_MS, HOUR_MS } from '#common/domain/time.ts';
import { isImported, type BookingChange } from './change.ts';
import { isPaid, priceCentsOf, type BookingRecord, type ItemRecord } from './record.ts';

function measureUse({ snapshot, isStock }: ItemRecord, period: Interval | null): Pick<ChargeLine, 'quantity' | 'unit'> {
  if (!period || isStock || snapshot.fixedPrice || !isPricedByTime(snapshot)) return { quantity: 1, unit: 'piece' };
  const round = (value: number): number => Math.round(value * 10_000) / 10_000;
  return snapshot.priceType === 'per-hour'
    ? { quantity: round((period.timeEnd - period.timeBegin) / HOUR_MS), unit: 'hour' }
    : { quantity: round(measureWallClock(period) / DAY_MS), unit: 'day' };
}

/** A line for each item, whatever the booking's state. */
export const listPriceLines = ({ bookables }: Catalogue, booking: BookingRecord): ChargeLine[] =>
  booking.items.map((item) => ({
    kind: 'usage',
    lineKey: item.bookableId,
    text: item.snapshot.title,
    ...pick(booking, ['timeBegin', 'timeEnd']),
    ...measureUse(item, intervalOf(booking)),
    ...pick(item, ['amount', 'grossCents', 'taxRate']),
    budgetAccount: bookables.get(item.bookableId)?.budgetAccount ?? '',
    costCentre: bookables.get(item.bookableId)?.costCentre ?? '',
  }));

/** The charges that must stand for a booking. Only a released one that is not free has any. */
export const chargesFor = (catalogue: Catalogue, booking: BookingRecord): ChargeLine[] =>
  booking.state === 'confirmed' && priceCentsOf(booking) > 0 ? listPriceLines(catalogue, booking) : [];

export const readBillingTerms = ({ settings }: TenantRecord, booking: BookingRecord): BillingTerms => ({
  ...pick(booking, ['billing', 'recurringBookingId', 'paymentProvider']),
  isPayed: isPaid(booking),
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
