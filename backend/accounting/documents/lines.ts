/** From the ledger's entries to the lines of a document. */

import { group as groupBy } from 'd3-array';
import { omit, pick, sum } from 'es-toolkit';
import { defined } from '#common/defined.ts';
import type { ZeroRate } from '#common/domain/e-invoice.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { spread, type Cents } from '#common/domain/money.ts';
import { totalsOf } from '#common/domain/pricing.ts';
import { localDateOf } from '#common/domain/time.ts';
import { accountColumns, findBookingId, type Source } from '../ledger/ledger.ts';
import type { AllocationRow, ChargeLine, PaymentRow } from '../ledger/tables.ts';
import type { Line } from './letter.ts';

export type UntaxedLine = Omit<Line, 'taxCents'>;

/** Works the tax out once for each rate, from the gross sum, and spreads it over the lines. They have one sign. */
export function withTaxes(lines: readonly UntaxedLine[]): Line[] {
  const taxes = new Map<UntaxedLine, Cents>();
  for (const [taxRate, ofRate] of groupBy(lines, (line) => line.taxRate)) {
    const amounts = ofRate.map(({ grossCents }) => Math.abs(grossCents));
    const shares = spread(totalsOf([{ taxRate, grossCents: sum(amounts), discountCents: 0 }]).taxCents, amounts);
    ofRate.forEach((line, index) => taxes.set(line, Math.sign(line.grossCents) * defined(shares[index]) || 0));
  }
  return lines.map((line) => ({ ...line, taxCents: defined(taxes.get(line)) }));
}

const describeSource = (source: Source): Pick<Line, 'bookingPk' | 'bookingId' | 'period'> => ({
  bookingPk: source.bookingPk,
  bookingId: findBookingId(source),
  period: formatDate(source.timeUsed),
});

const DAMAGES: ZeroRate = { kind: 'notTaxable', reason: 'Mahnkosten sind Schadensersatz.' };

export function buildChargeLine(source: Source, charge: ChargeLine): UntaxedLine {
  const { groupKey: key } = source;
  const { quantity, unit, calculation } = charge;
  const period = intervalOf(charge);
  const { timeBegin, timeEnd } = period ?? { timeBegin: source.timeUsed, timeEnd: source.timeUsed };
  return {
    ...describeSource(source),
    ...(period && { period: formatPeriod(period) }),
    ...(period && key && { series: { key, ...period, quantity, unit } }),
    ...(unit !== 'piece' && quantity > 0 && { use: { quantity, unit } }),
    ...(calculation && { calculation }),
    ...(charge.kind === 'deposit' && { isDeposit: true }),
    ...(charge.kind === 'dunning' && charge.taxRate === 0 && { zeroRate: DAMAGES }),
    offerId: charge.lineKey?.split(':')[0],
    days: [localDateOf(timeBegin), localDateOf(Math.max(timeBegin, timeEnd - 1))],
    title: charge.text,
    ...pick(charge, ['amount', 'grossCents', ...accountColumns]),
  };
}

function nameCredit({ kind, expectedCents }: Source, payment: PaymentRow): string {
  if (kind === 'advance') return 'Vorauszahlung';
  if (payment.kind === 'refund' || payment.cents < 0) return 'Guthaben';
  return expectedCents > 0 ? 'Anzahlung' : 'Überzahlung';
}

/** What one share of a payment was for. */
export function buildPaymentLine(source: Source, payment: PaymentRow, share: AllocationRow): UntaxedLine {
  const charge = source.charges.find(({ pk }) => pk === share.chargePk);
  const money = { grossCents: Math.sign(payment.cents) * share.cents, ...pick(share, accountColumns) };
  if (!charge) return { ...describeSource(source), title: nameCredit(source, payment), amount: 1, ...money };
  const part = payment.kind === 'refund' ? ' (Teilbetrag)' : ' (Teilzahlung)';
  const line = { ...buildChargeLine(source, charge), ...money };
  return share.cents < charge.grossCents ? { ...omit(line, ['use', 'calculation']), title: charge.text + part } : line;
}

export const reverseLine = (line: Line): Line => ({
  ...omit(line, ['chargePk']),
  grossCents: 0 - line.grossCents,
  taxCents: 0 - line.taxCents,
});
