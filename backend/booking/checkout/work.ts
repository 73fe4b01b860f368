import type { TenantContext } from '#backend/platform/context.ts';
import { limitWork } from '#backend/platform/limits/rates.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { daysOf, latestEndOf } from '#common/domain/recurrence.ts';
import { DAY_MS, localDateOf } from '#common/domain/time.ts';

/** Each offer is judged on each day of each date, whether the order is then stored, refused or only previewed. */
export async function limitCheckoutWork(context: TenantContext, input: Checkout, clientAddress: string): Promise<void> {
  const period = intervalOf(input);
  if (!period) return;
  const first = localDateOf(period.timeBegin);
  const rule = input.recurringBooking;
  // A series that is too long is refused before any work.
  const dates = rule && rule.repeatUntil <= latestEndOf(first) ? daysOf(rule, first).length : 1;
  const days = Math.ceil((period.timeEnd - period.timeBegin) / DAY_MS);
  await limitWork(context, clientAddress, input.bookableItems.length * dates * days);
}
