import { insertOnlinePayment, markDone } from '#backend/accounting/online-payments/store.ts';
import { ANY_PAYER, priceBasket } from '#backend/booking/prices.ts';
import { draftBooking, priceCentsOf } from '#backend/booking/records/record.ts';
import { findShortfalls } from '#backend/booking/records/shortfalls.ts';
import { storeChange, usagesIn } from '#backend/booking/records/store.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { customerPkFor } from '#backend/people/customers/matching.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { instantAt } from '#common/domain/time.ts';
import { citizens } from './bookers.ts';
import { daysFromMonday } from './events.ts';
import { offerTitled, type DemoTown } from './town.ts';

/** No save can set `isDemo`, so no other tenant ever has the test page. */
async function offerTestPage({ db }: StaffContext): Promise<void> {
  const { id, settings } = await getTenant(db, db.tenantId);
  const applications = settings.applications.map((application) =>
    application.id === 'giroCockpit'
      ? { ...application, active: true, isDemo: true, title: 'Online-Zahlung (Test)' }
      : application,
  );
  await db
    .shared(tenantsTable)
    .where({ id })
    .update({ settings: toJson({ ...settings, applications }) });
}

/** One booking that was paid online, and so can be refunded. */
async function addPaidBooking(office: StaffContext): Promise<void> {
  const { db, tenant } = office;
  // A Tuesday, on which the hut has no party.
  const day = daysFromMonday(15);
  const period = { timeBegin: instantAt(day, '10:00'), timeEnd: instantAt(day, '16:00') };
  const catalogue = await catalogueOf(db);
  const items = priceBasket(
    catalogue,
    [{ bookable: await offerTitled(office, 'Grillhütte am Weiher'), amount: 1 }],
    period,
    ANY_PAYER,
  );
  const cents = priceCentsOf({ items });
  const paid = { paymentProvider: 'giroCockpit', paymentMethod: 'PAYPAL' } as const;
  const draft = draftBooking(tenant.id, { ...period, ...defined(citizens[0]), ...paid, items, state: 'confirmed' });
  const [isTaken] = await findShortfalls(db, catalogue, { wanted: [usagesIn(catalogue, draft)] });
  if (isTaken) return;

  const after = { ...draft, customerPk: await customerPkFor(db, draft, null) };
  const { id, pk } = await storeChange(office, catalogue, { before: null, after, isQuiet: true, payment: {} });
  const payment = await insertOnlinePayment(
    db,
    { provider: 'giroCockpit', mode: 'demo', bookingId: id, refundOfPk: null, method: 'PAYPAL', checkAt: null },
    [{ bookingPk: pk, cents }],
  );
  await markDone(db, payment, { reference: payment.id });
}

export async function addOnlinePayment({ sport, culture }: DemoTown): Promise<void> {
  await offerTestPage(sport);
  await offerTestPage(culture);
  await addPaidBooking(sport);
}
