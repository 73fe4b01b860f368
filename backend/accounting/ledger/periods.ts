/** A closed period takes no further entry. Charges and documents bear today's date, so only a payment could fall into one. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { tenantTable } from '#backend/platform/db/table.ts';
import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import type { PaymentRow } from './tables.ts';

export const closedPeriodsTable = tenantTable<{ tenantId: string; lastDay: LocalDate }>('closed_periods');

/** Inside a transaction, it keeps a closing waiting until the commit. */
export const findLastClosedDay = async (db: TenantDb): Promise<LocalDate | null> =>
  (await db.from(closedPeriodsTable).forShare().first())?.lastDay ?? null;

/** The day on which something of that date is booked. */
export const moveIntoOpenPeriod = (date: LocalDate, lastClosedDay: LocalDate | null): LocalDate =>
  lastClosedDay !== null && date <= lastClosedDay ? addDays(lastClosedDay, 1) : date;

/** Refuses a new payment that staff have dated into a closed period. One that a bank or provider reports moves to the first open day. */
export async function keepOutOfClosedPeriod(db: TenantDb, payments: readonly PaymentRow[]): Promise<void> {
  const backdated = payments.filter(
    ({ timePaid, timeRecorded }) => timeRecorded !== null && localDateOf(timePaid) < localDateOf(timeRecorded),
  );
  const lastDay = backdated.length > 0 ? await findLastClosedDay(db) : null;
  if (lastDay === null) return;
  for (const payment of backdated.filter(({ timePaid }) => localDateOf(timePaid) <= lastDay)) {
    if (payment.outsideId === null)
      throw fieldProblem(
        'date',
        `Die Bücher sind bis zum ${formatDate(lastDay)} abgeschlossen. Bitte wählen Sie einen späteren Tag.`,
        'period.closed',
      );
    payment.timePaid = instantAt(addDays(lastDay, 1));
  }
}
