/** Staff change, waive or add one line of a booking's price, or waive the fee for its cancellation. */

import { randomUUID } from 'node:crypto';
import type { TenantContext } from '#backend/platform/context.ts';
import type { PriceLineChange } from '#common/api/booking/fees.ts';
import { defined } from '#common/defined.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { toCents } from '#common/domain/money.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { changeBooking } from '../bookings/commands.ts';
import { assertPriceInRange } from '../prices.ts';
import {
  buildPlainLine,
  listLines,
  makeLineId,
  setByHand,
  withLines,
  type FeeLine,
  type ItemRecord,
} from '../records/price-lines.ts';
import type { BookingRecord } from '../records/record.ts';

/** It goes with the first item, whose tax rate and accounts it takes. */
function addLine(
  { items }: BookingRecord,
  { name, totalEur, taxRate, isDeposit = false, reason }: PriceLineChange,
): ItemRecord[] {
  if (!name) throw fieldProblem('name', 'Bitte geben Sie an, wofür der Betrag berechnet wird.');
  if (!totalEur) throw fieldProblem('totalEur', 'Bitte geben Sie einen Betrag an.');
  const first = defined(items[0]);
  const line: FeeLine = {
    ...buildPlainLine({
      taxRate: isDeposit ? 0 : (taxRate ?? first.taxRate),
      grossCents: toCents(totalEur),
      discountCents: 0,
    }),
    key: randomUUID(),
    name,
    isDeposit,
    use: { quantity: 1, unit: 'piece' },
    byHand: { listed: null, reason },
  };
  return items.with(0, withLines(first, [...listLines(first), line]));
}

function changeLine({ items }: BookingRecord, { lineId, totalEur, reason }: PriceLineChange): ItemRecord[] {
  function change(line: FeeLine): FeeLine[] {
    if (totalEur !== null) return [setByHand(line, toCents(totalEur), reason)];
    if (!line.byHand) throw fieldProblem('totalEur', 'Diese Position wurde nicht von Hand geändert.');
    return line.byHand.listed ? [{ ...line, ...line.byHand.listed, byHand: null }] : [];
  }
  for (const [position, item] of items.entries()) {
    const lines = listLines(item);
    const index = lines.findIndex(({ key }) => makeLineId(position, key) === lineId);
    if (index !== -1)
      return items.with(position, withLines(item, lines.toSpliced(index, 1, ...change(defined(lines[index])))));
  }
  throw fieldProblem('lineId', 'Diese Position gibt es nicht mehr.', 'request.notFound');
}

export const changePriceLine = (context: TenantContext, id: string, input: PriceLineChange): Promise<BookingRecord> =>
  changeBooking(
    context,
    id,
    input.version,
    (booking) => {
      if (!occupies(booking.state))
        throw new Problem('booking.wrongState', {
          detail: `Die Buchung ${booking.id} ist ${stateLabels[booking.state]}. Ihr Preis lässt sich nicht mehr ändern.`,
        });
      const items = input.lineId === undefined ? addLine(booking, input) : changeLine(booking, input);
      assertPriceInRange({ items }, 'totalEur');
      return { ...booking, items };
    },
    input.reason,
  );

export const waiveCancellationFee = (
  context: TenantContext,
  id: string,
  { reason, version }: { reason: string; version?: number },
): Promise<BookingRecord> =>
  changeBooking(
    context,
    id,
    version,
    (booking) => {
      if (booking.cancellationFeeCents === 0)
        throw new Problem('booking.wrongState', {
          detail: `Für die Buchung ${booking.id} steht keine Stornogebühr an.`,
        });
      return { ...booking, cancellationFeeCents: 0 };
    },
    reason,
  );
