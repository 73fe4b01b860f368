import { postCharge } from '#backend/accounting/payments/charges.ts';
import { recordPayment } from '#backend/accounting/payments/commands.ts';
import { lettingsTable } from '#backend/booking/letting-tables.ts';
import { setOption } from '#backend/booking/lettings/options.ts';
import { saveProtocol } from '#backend/booking/lettings/protocols.ts';
import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { draftBooking, priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls } from '#backend/booking/records/shortfalls.ts';
import { storeChange, usagesIn } from '#backend/booking/records/store.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { customerPkFor } from '#backend/people/customers/matching.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { addDays, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import { citizens } from './bookers.ts';
import { offerTitled, type DemoTown } from './town.ts';

const DEPOSIT_EUR = 300;

/** The day counts from this week's Monday. Answers nothing if the hall is taken then. */
async function bookFeast(
  office: StaffContext,
  title: string,
  offset: number,
  fields: Partial<BookingRecord>,
): Promise<BookingRecord | null> {
  const { db, tenant } = office;
  const day = addDays(mondayOf(localDateOf(Date.now())), offset);
  const period = { timeBegin: instantAt(day, '14:00'), timeEnd: instantAt(day, '24:00') };
  const items = priceBasket(
    await catalogueOf(office.db),
    [{ bookable: await offerTitled(office, title), amount: 1 }],
    period,
    ANY_PAYER,
  );
  const draft = draftBooking(tenant.id, {
    ...period,
    ...fields,
    items,
    paymentProvider: 'invoice',
  });
  const catalogue = await catalogueOf(db);
  const [isTaken] = await findShortfalls(db, catalogue, { wanted: [usagesIn(catalogue, draft)] });
  if (isTaken) return null;
  const after = { ...draft, customerPk: await customerPkFor(db, draft, null) };
  return storeChange(office, catalogue, { before: null, after, isQuiet: true });
}

async function celebrate(office: StaffContext, booking: BookingRecord): Promise<void> {
  const { id, pk, timeBegin, timeEnd } = booking;
  await postCharge(office, { bookingId: id, kind: 'deposit', text: 'Kaution', amountEur: DEPOSIT_EUR });
  await recordPayment(office, {
    bookingIds: [id],
    amountEur: toEuros(priceCentsOf(booking)) + DEPOSIT_EUR,
    date: addDays(localDateOf(defined(timeBegin)), -14),
    method: 'TRANSFER',
  });
  await saveProtocol(office, id, {
    stage: 'return',
    keys: [
      { name: 'Haupteingang', issued: 2, returned: 2 },
      { name: 'Küche', issued: 1, returned: 0 },
    ],
    readings: [{ name: 'Strom', unit: 'kWh', start: 48_210, end: 48_334, unitPriceEur: 0.45, taxRate: 19 }],
    damages: [{ text: 'Ein Stuhl zerbrochen', isPrior: false, amountEur: 45, photoIds: [] }],
    note: 'Der Küchenschlüssel liegt noch beim Partyservice.',
  });
  await office.db
    .from(lettingsTable)
    .where({ bookingPk: pk })
    .update({ timeHandedOver: timeBegin, timeReturned: timeEnd });
}

/** One feast waits for its final statement, and one holds its date with an option. */
async function addFeasts(office: StaffContext, title: string, comment: string, pastOffset: number): Promise<void> {
  const past = await bookFeast(office, title, pastOffset, { ...citizens[3], comment, state: 'confirmed' });
  const planned = await bookFeast(office, title, 23 * 7 + 5, { ...citizens[4], comment });
  if (past) await celebrate(office, past);
  if (planned) await setOption(office, planned.id, { until: addDays(localDateOf(Date.now()), 14) });
}

export const addWeddings = ({ culture }: DemoTown): Promise<void> =>
  addFeasts(culture, 'Großer Saal im Bürgerhaus', 'Hochzeit', -3);

export const addHallFeasts = ({ sport }: DemoTown): Promise<void> =>
  addFeasts(sport, 'Gymnastikhalle Gartenstadt', 'Familienfeier', -2);
