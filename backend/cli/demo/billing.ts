import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { group as groupBy } from 'd3-array';
import { draftInvoice } from '#backend/accounting/documents/invoices.ts';
import { listClaims, type Claim } from '#backend/accounting/ledger/settling.ts';
import { postCharge } from '#backend/accounting/payments/charges.ts';
import { recordPayment } from '#backend/accounting/payments/commands.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { rejectBooking } from '#backend/booking/bookings/commands.ts';
import { priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { saveTenant } from '#backend/office/tenants/commands.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { storeFile } from '#backend/platform/files/store.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { addDays, DAY_MS, localDateOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

export async function addLetterhead(office: StaffContext): Promise<void> {
  const { db, tenant } = office;
  const arms = await readFile(join(packageRoot, 'resources/demo/pictures/coat-of-arms.svg'));
  office.tenant = await saveTenant(office, {
    id: tenant.id,
    logoUrl: await storeFile(db, 'public/bilder/wappen.svg', arms, 'image/svg+xml'),
    taxNumber: '000/000/00000',
    taxExemptionText: 'Positionen ohne Umsatzsteuer sind nach § 4 Nr. 12 UStG steuerfrei.',
    cancellationNumberPrefix: tenant.settings.invoiceNumberPrefix.replace('RE', 'ST'),
  });
}

/** One invoice for each group, dated back so that some are overdue. */
const bill = (outer: StaffContext, groups: BookingRecord[][], daysAgo: number): Promise<unknown> =>
  inTransaction(outer, (context) =>
    changeLedger(context, { bookingIds: groups.flat().map(({ id }) => id) }, (change) => {
      const { ledger } = change;
      const listOpen = (group: BookingRecord[]): Claim[] =>
        listClaims(group.map(({ id }) => defined(ledger.findBookingSource(id))));
      change.drafts = groups.map((group) => draftInvoice(ledger, listOpen(group), group.length > 1));
      change.timeOfDrafts = Date.now() - daysAgo * DAY_MS;
    }),
  );

const pay = (office: StaffContext, booking: BookingRecord, share: number, daysAgo: number): Promise<unknown> =>
  recordPayment(office, {
    bookingIds: [booking.id],
    amountEur: toEuros(Math.round(priceCentsOf(booking) * share)),
    date: addDays(localDateOf(Date.now()), -daysAgo),
    method: daysAgo === 0 ? 'CASH' : 'TRANSFER',
    reference: daysAgo === 0 ? '' : `Kontoauszug ${48 - daysAgo}`,
  });

async function addDeposit(office: StaffContext, booking: BookingRecord | undefined): Promise<void> {
  if (!booking) return;
  await postCharge(office, {
    bookingId: booking.id,
    kind: 'deposit',
    text: 'Kaution für Schlüssel und Küche',
    amountEur: 150,
  });
  const amountEur = toEuros(priceCentsOf(booking)) + 150;
  await recordPayment(office, {
    bookingIds: [booking.id],
    amountEur,
    date: localDateOf(Date.now()),
    method: 'TRANSFER',
  });
}

async function addBillingOf(office: StaffContext): Promise<void> {
  const { db } = office;
  const now = Date.now();
  const unpaid = await bookingsOfRows(
    db,
    await db.from(bookingsTable).where('balanceCents', '>', 0).orderBy('timeBegin'),
  );
  const singles = unpaid.filter(({ recurringBookingId }) => !recurringBookingId);
  const old = singles.filter(({ timeCreated }) => timeCreated < now - 20 * DAY_MS);
  const recent = singles.filter((booking) => !old.includes(booking));
  const pastDates = unpaid.filter(({ recurringBookingId, timeEnd }) => recurringBookingId && defined(timeEnd) < now);

  await bill(
    office,
    old.map((booking) => [booking]),
    20,
  );
  await bill(
    office,
    [...recent.map((booking) => [booking]), ...groupBy(pastDates, ({ customerPk }) => customerPk).values()],
    1,
  );
  const paid = singles.slice(-4);
  for (const [index, booking] of paid.entries()) await pay(office, booking, index === 1 ? 0.5 : 1, index);
  if (paid[3]) await rejectBooking(office, paid[3].id, { reason: 'Die Veranstaltung fällt aus.' });
  await addDeposit(
    office,
    unpaid.findLast((booking) => singles.includes(booking) && !paid.includes(booking)),
  );
}

export async function addBilling({ sport, culture }: DemoTown): Promise<void> {
  for (const office of [sport, culture]) {
    await addLetterhead(office);
    await addBillingOf(office);
  }
}
