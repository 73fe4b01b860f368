import { group as groupBy } from 'd3-array';
import { draftInvoice } from '#backend/accounting/documents/invoices.ts';
import { createBatch } from '#backend/accounting/handovers/batches.ts';
import { addPayment, pay } from '#backend/accounting/ledger/paying.ts';
import { listClaims, sumClaims } from '#backend/accounting/ledger/settling.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { DAY_MS, instantAt } from '#common/domain/time.ts';
import { addLetterhead } from './billing.ts';
import { findDay } from './city-bookings.ts';
import type { DemoTown } from './town.ts';

/** One invoice for each customer of these bookings, dated in the past. */
export async function billClaims(office: StaffContext, bookingIds: string[], timeBilled: number): Promise<void> {
  await changeLedger(office, { bookingIds }, (change) => {
    const { ledger } = change;
    const accounts = [...groupBy(change.sources, ({ customerPk }) => customerPk)];
    change.drafts = accounts.map(([, sources]) => draftInvoice(ledger, listClaims(sources), true));
    change.timeOfDrafts = timeBilled;
  });
}

/** Each customer pays some days after the invoice, but for every `nthUnpaid` one. */
export async function payClaims(
  office: StaffContext,
  bookingIds: string[],
  timeBilled: number,
  nthUnpaid = Infinity,
): Promise<void> {
  await changeLedger(office, { bookingIds }, ({ ledger, sources: all }) => {
    for (const [index, [customerPk, sources]] of [...groupBy(all, (source) => source.customerPk)].entries()) {
      if (index % nthUnpaid === nthUnpaid - 1) continue;
      const claims = listClaims(sources);
      const timePaid = timeBilled + (3 + (index % 11)) * DAY_MS;
      const fields = {
        customerPk,
        method: 'TRANSFER',
        reference: 'Kontoauszug',
        timePaid,
        recordedByPk: null,
      } as const;
      pay(ledger, addPayment(ledger, 'payment', sumClaims(claims), fields), sources, claims);
    }
  });
}

/** Bills all that the clubs have used in the quarter before the week. */
async function billUntil(office: StaffContext, week: number, nthUnpaid: number): Promise<void> {
  const timeBilled = instantAt(findDay(week), '09:00');
  const bookingIds = await office.db
    .from(bookingsTable)
    .where({ state: 'confirmed' })
    .whereBetween('timeBegin', [instantAt(findDay(week - 13), '09:00'), timeBilled])
    .where('balanceCents', '>', 0)
    .orderBy('timeBegin')
    .pluck('id');
  await billClaims(office, bookingIds, timeBilled);
  await payClaims(office, bookingIds, timeBilled, nthUnpaid);
}

/** The clubs are billed by the quarter. The last weeks wait for the next run. */
export async function addCityBilling({ sport }: DemoTown): Promise<void> {
  await addLetterhead(sport);
  await billUntil(sport, -44, 100);
  await createBatch(sport);
  await billUntil(sport, -31, 60);
  await billUntil(sport, -18, 20);
  await billUntil(sport, -5, 4);
}
