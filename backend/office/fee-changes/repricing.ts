/** Puts a schedule in force, and reprices the coming bookings that staff have chosen. */

import { pick, uniq } from 'es-toolkit';
import { chargesTable, sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { storeAndAnnounce, type Revision } from '#backend/booking/bookings/announcement.ts';
import { findLettings } from '#backend/booking/lettings/store.ts';
import { loadPayers, repriceItems } from '#backend/booking/prices.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { normalizeBookingNumber } from '#backend/booking/records/number.ts';
import { hasLinesByHand, sumDeposits } from '#backend/booking/records/price-lines.ts';
import { isVouchedFor } from '#backend/booking/records/proof.ts';
import { describeItems, priceCentsOf, type BookingRecord, type ItemRecord } from '#backend/booking/records/record.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { catalogueOf, lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getFeeSchedule } from '#backend/offers/fees/queries.ts';
import { saveFeeSchedule } from '#backend/offers/fees/schedules.ts';
import { customerIdOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import {
  MOST_REPRICED,
  type Enacted,
  type Enactment,
  type RepricedBooking,
  type Repricing,
} from '#common/api/office/fee-changes.ts';
import { LATEST_INSTANT } from '#common/api/schema.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { findSchedule } from '#common/domain/fee-rates.ts';
import { formatDate } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { walkBookings } from './batches.ts';

/** One that is being paid online at this moment costs what its payment page says. */
const isComing = ({ state, timeBegin, holdUntil }: BookingRecord): boolean =>
  occupies(state) && (timeBegin ?? 0) > Date.now() && holdUntil === null;

const isPricedByHand = (booking: BookingRecord): boolean => booking.isPriceManual || hasLinesByHand(booking);

/** A contract that was concluded names its price, and a new schedule does not undo it. */
async function dropContracted(db: TenantDb, revisions: readonly Revision[]): Promise<Revision[]> {
  const lettings = await findLettings(
    db,
    revisions.map(({ before }) => before.pk),
  );
  return revisions.filter(({ before }) => !lettings.get(before.pk)?.contract?.timeAccepted);
}

const isPricedBy =
  ({ feeSchedules }: Catalogue, { id }: FeeSchedule, { timeBegin }: BookingRecord) =>
  ({ bookableId }: ItemRecord): boolean =>
    findSchedule(feeSchedules, bookableId, localDateOf(timeBegin ?? 0))?.id === id;

/** The bookings whose price or deposit the schedule changes. In `catalogue` it is in force. */
async function reviseBookings(
  db: TenantDb,
  catalogue: Catalogue,
  schedule: FeeSchedule,
  bookings: readonly BookingRecord[],
): Promise<Revision[]> {
  const findPayer = await loadPayers(db, bookings);
  const coming = bookings.filter((booking) => isComing(booking) && !isPricedByHand(booking));
  const revisions = await mapInTurns(coming, (before) => ({
    before,
    after: repriceItems(catalogue, before, findPayer(before), isPricedBy(catalogue, schedule, before)),
  }));
  return revisions.filter(
    ({ before, after }) => priceCentsOf(before) !== priceCentsOf(after) || sumDeposits(before) !== sumDeposits(after),
  );
}

async function readCustomers(db: TenantDb, revisions: readonly Revision[]): Promise<Map<number, CustomerRow>> {
  const customers = await db.from(customersTable).whereIn('pk', uniq(revisions.map(({ after }) => after.customerPk)));
  return new Map(customers.map((customer) => [customer.pk, customer]));
}

async function presentRevisions(db: TenantDb, revisions: readonly Revision[]): Promise<RepricedBooking[]> {
  const customers = await readCustomers(db, revisions);
  const invoicedIds = await db
    .from(sourcesTable)
    .join(chargesTable.name, 'charges.sourcePk', 'charge_sources.pk')
    .whereIn(
      'sourceKey',
      revisions.map(({ after }) => after.id),
    )
    .where({ isStanding: 1 })
    .whereNotNull('lineKey')
    .whereNotNull('documentPk')
    .pluck('sourceKey');
  const invoiced = new Set(invoicedIds);
  return revisions.map(({ before, after }) => {
    const { company, name } = customers.get(before.customerPk) ?? before;
    return {
      ...pick(before, ['id', 'version', 'timeBegin', 'timeEnd', 'recurringBookingId']),
      customerId: customerIdOf(before.customerPk),
      customerName: company || name,
      items: describeItems(before),
      oldEur: toEuros(priceCentsOf(before)),
      newEur: toEuros(priceCentsOf(after)),
      oldDepositEur: toEuros(sumDeposits(before)),
      newDepositEur: toEuros(sumDeposits(after)),
      isInvoiced: invoiced.has(before.id),
    };
  });
}

export async function previewRepricing(context: TenantContext, id: string): Promise<Repricing> {
  const { db } = context;
  authorize(context, 'manageBookables', 'update');
  authorize(context, 'manageBookings', 'read');
  const stored = await catalogueOf(db);
  const schedule = getFeeSchedule(stored, id);
  const feeSchedules = stored.feeSchedules.map((one) => (one === schedule ? { ...one, isDraft: false } : one));
  const catalogue = { ...stored, feeSchedules };

  const period = { timeBegin: Math.max(Date.now(), instantAt(schedule.validFrom)), timeEnd: LATEST_INSTANT };
  const walk = {
    period,
    states: ['requested', 'confirmed'],
    bookableIds: schedule.bookableIds,
    columns: 'all',
  } as const;
  const found: RepricedBooking[] = [];
  let [keptByHand, keptByContract] = [0, 0];
  for await (const rows of walkBookings(db, walk)) {
    const bookings = await bookingsOfRows(db, rows);
    keptByHand += bookings.filter(
      (one) => isPricedByHand(one) && one.items.some(isPricedBy(catalogue, schedule, one)),
    ).length;
    const changing = await reviseBookings(db, catalogue, schedule, bookings);
    const revisions = await dropContracted(db, changing);
    keptByContract += changing.length - revisions.length;
    found.push(...(await presentRevisions(db, revisions)));
    if (found.length > MOST_REPRICED) break;
  }
  return {
    version: schedule.version,
    bookings: found.slice(0, MOST_REPRICED),
    keptByHand,
    keptByContract,
    hasMore: found.length > MOST_REPRICED,
  };
}

function assertAsShown(chosen: Enactment['bookings'], revisions: readonly Revision[]): void {
  const byId = new Map(revisions.map((revision) => [revision.before.id, revision]));
  for (const { id, version, newEur } of chosen) {
    const { before, after } = byId.get(normalizeBookingNumber(id)) ?? {};
    const isShown =
      before &&
      after &&
      (version ?? before.version) === before.version &&
      (newEur === undefined || toCents(newEur) === priceCentsOf(after));
    if (!isShown)
      throw new Problem('entity.stale', {
        detail: `Die Buchung ${id} ist nicht mehr so, wie die Vorschau sie gezeigt hat. Es wurde nichts geändert.`,
      });
  }
}

export const enactSchedule = (outer: TenantContext, id: string, input: Enactment): Promise<Enacted> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookables', 'update');
    if (input.bookings.length > 0) authorize(context, 'manageBookings', 'update');
    const stored = getFeeSchedule(await lockCatalogue(db), id);
    assertCurrent(stored, input);
    const schedule = stored.isDraft ? await saveFeeSchedule(context, { id, isDraft: false }) : stored;

    const { catalogue, bookings } = await lockBookings(
      db,
      input.bookings.map((booking) => booking.id),
    );
    const revisions = await dropContracted(db, await reviseBookings(db, catalogue, schedule, bookings));
    assertAsShown(input.bookings, revisions);
    const customers = await readCustomers(db, revisions);
    const mails = await storeAndAnnounce(context, catalogue, revisions, {
      subject: 'Neue Preise für Ihre Buchungen',
      opening: `ab dem ${formatDate(schedule.validFrom)} gilt „${schedule.name}“.`,
      reason: '',
      note: `Neu berechnet nach „${schedule.name}“`,
      // A club with three coaches hears of it once. A guest may be a stranger to the customer whose address they typed.
      chooseRecipient: (booking) => {
        const customer = customers.get(booking.customerPk);
        return customer?.mail && isVouchedFor(booking) ? customer : booking;
      },
    });
    return { schedule, repriced: revisions.length, mails };
  });
