import { group as groupBy } from 'd3-array';
import { claimCheck } from '#backend/accounting/online-payments/store.ts';
import { onlinePaymentsTable, type OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { tenantCanSendMail } from '#backend/people/tenants/sender.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import type { Services } from '#backend/platform/services.ts';
import { defined } from '#common/defined.ts';
import { HOLD_MINUTES } from '#common/domain/payment-methods.ts';
import { lockBookings } from '../records/lock.ts';
import { findBookings } from '../records/queries.ts';
import { storeChanges } from '../records/store.ts';
import { bookingsTable } from '../records/tables.ts';
import { rejected } from '../records/transitions.ts';
import { paidTogetherWith } from './queries.ts';
import { checkPayment, checkTriesOf } from './settle.ts';

const BATCH_SIZE = 10;
const EVERY_MS = 5000;
const NOT_PAID = `Die Online-Zahlung ist nicht innerhalb von ${HOLD_MINUTES} Minuten eingegangen.`;
const NOT_PROVED = 'Die Buchung wurde nicht innerhalb einer Stunde über den Link in der E-Mail bestätigt.';

/** One row that fails holds up no other. Answers whether to go on at once. */
async function workOn<Row extends { tenantId: string }>(
  services: Services,
  rows: readonly Row[],
  work: (context: TenantContext, row: Row) => Promise<void>,
): Promise<boolean> {
  const outcomes = await Promise.allSettled(
    rows.map(async (row) => work(inTenant(systemContext(services), await getTenant(services.db, row.tenantId)), row)),
  );
  const failed = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failed) throw failed.reason;
  return rows.length > 0;
}

async function checkWhenDue(context: TenantContext, payment: OnlinePaymentRow): Promise<void> {
  const failure = (await claimCheck(context.db, payment)) && (await checkPayment(context, payment));
  if (failure) context.services.log.warn({ payment: payment.pk, cause: failure.message }, 'status query failed');
}

/** Finds the payments whose notification was lost. */
export const checkOnlinePayments: TimedJob = {
  name: 'payment status',
  everyMs: EVERY_MS,
  reachesOutside: true,
  async run(services): Promise<boolean> {
    const due = services.db.acrossTenants(onlinePaymentsTable).where('checkAt', '<=', Date.now());
    return workOn(services, await due.orderBy('checkAt').limit(BATCH_SIZE), checkWhenDue);
  },
};

async function lapse(outer: TenantContext, { id }: { id: string }): Promise<void> {
  const [booking] = await findBookings(outer.db, [id]);
  if (!booking) return;
  const group = await paidTogetherWith(outer.db, booking);
  // If the provider does not answer, the slot is freed all the same, and the money counts as late.
  await checkTriesOf(outer, group);
  await inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(
      context.db,
      group.map((date) => date.id),
    );
    const hasMail = await tenantCanSendMail(context);
    const changes = bookings
      .filter(({ holdUntil }) => holdUntil !== null && holdUntil <= Date.now())
      .map((before) => {
        // A clerk who has released another date has vouched for the guest, and is left to decide on this one.
        // The same goes where the mail server has been taken away, and the link may never have left.
        if (before.isUnproved && (!hasMail || bookings.some(({ mail, isProved }) => isProved && mail === before.mail)))
          return { before, after: { ...before, holdUntil: null } };
        const note = before.isUnproved ? NOT_PROVED : NOT_PAID;
        return { before, after: rejected(before, 'lapse', note), note };
      });
    if (changes.length > 0) await storeChanges(context, catalogue, changes);
  });
}

/** Frees the slots of abandoned payments, and of guests who did not use their link. */
export const lapseHolds: TimedJob = {
  name: 'payment holds',
  everyMs: EVERY_MS,
  reachesOutside: true,
  async run(services): Promise<boolean> {
    const over = await services.db
      .acrossTenants(bookingsTable)
      .where('holdUntil', '<=', Date.now())
      .orderBy('holdUntil')
      .limit(BATCH_SIZE)
      .select('id', 'tenantId', 'recurringBookingId');
    const groups = groupBy(over, ({ id, recurringBookingId }) => recurringBookingId ?? id);
    return workOn(
      services,
      [...groups.values()].map(([first]) => defined(first)),
      lapse,
    );
  },
};
