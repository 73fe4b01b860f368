/** Reminds bookers some days before their date, where the office has turned that on. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { eventsTable, fieldsOfEvent } from '#backend/offers/bookables/event-tables.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { Services } from '#backend/platform/services.ts';
import { defined } from '#common/defined.ts';
import { addDays, DAY_MS, instantAt, localDateOf, MINUTE_MS } from '#common/domain/time.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { writeReminder } from './mails.ts';
import { remindersTable } from './tables.ts';

const BATCH_SIZE = 200;
const SEND_TIME = '09:00';

/** Whoever booked only the day before the reminder would go has just had their confirmation. */
function selectDue({ db, tenant }: TenantContext, now: number): Query<BookingRow> {
  const days = defined(tenant.settings.reminderDays);
  const today = localDateOf(now);
  const lastDay = addDays(today, now >= instantAt(today, SEND_TIME) ? days : days - 1);
  const reminded = db.from(remindersTable).whereRaw('bookingPk = bookings.pk AND remindedBegin = bookings.timeBegin');
  return db
    .from(bookingsTable)
    .where({ state: 'confirmed', ...(!tenant.settings.remindsOfSeries && { recurringBookingId: null }) })
    .whereNot({ mail: '' })
    .where('timeBegin', '>', now)
    .where('timeBegin', '<', instantAt(lastDay, '24:00'))
    .whereRaw('timeCreated < timeBegin - ?', [(days + 1) * DAY_MS])
    .whereNotExists(reminded.select('bookingPk'));
}

/** The bookings are judged again under their locks, since another server or a clerk may have been faster. */
async function queueReminders(context: TenantContext, pks: readonly number[], now: number): Promise<void> {
  const { db } = context;
  await db.from(bookingsTable).whereIn('pk', pks).orderBy('pk').increment('lockCount');
  const bookings = await bookingsOfRows(db, await selectDue(context, now).whereIn('pk', pks).orderBy('timeBegin'));
  const catalogue = await catalogueOf(db);
  const offers = bookings.flatMap(({ items }) => items.map(({ bookableId }) => catalogue.bookables.get(bookableId)));
  const eventRows = await db.from(eventsTable).whereIn('id', uniq(offers.flatMap((offer) => offer?.eventId ?? [])));
  const events = new Map(eventRows.map((row) => [row.id, fieldsOfEvent(row)]));

  const duePks = bookings.map(({ pk }) => pk);
  await db.from(remindersTable).whereIn('bookingPk', duePks).delete();
  await db.insert(
    remindersTable,
    bookings.map(({ pk, timeBegin }) => ({ bookingPk: pk, remindedBegin: defined(timeBegin) })),
  );
  const alike = groupBy(bookings, ({ mail, timeBegin }) => `${mail} ${localDateOf(defined(timeBegin))}`);
  await enqueue(
    db,
    mailJob,
    [...alike.values()].map((own) => ({
      bookingPk: own[0]?.pk,
      payload: writeReminder({ context, catalogue, events }, own),
    })),
  );
  await recordHistory(
    context,
    bookings.map(({ id }) => ({ action: 'booking.dateRecalled', subjectId: id })),
  );
}

/** Answers whether more is due. */
export async function queueDueReminders(services: Services, now: number): Promise<boolean> {
  const tenants = (await services.db.shared(tenantsTable)).map(tenantOfRow);
  const failures: unknown[] = [];
  let isMoreDue = false;
  for (const tenant of tenants.filter(({ settings }) => settings.reminderDays !== null)) {
    const outer = inTenant(systemContext(services), tenant);
    // Left to itself, the database may read every released booking of the tenant.
    const due = selectDue(outer, now).fromRaw('bookings FORCE INDEX (byBegin)');
    const pks: number[] = await due.orderBy('mail').limit(BATCH_SIZE).pluck('pk');
    if (pks.length === 0) continue;
    // One tenant that fails holds up no other.
    await inTransaction(outer, (context) => queueReminders(context, pks, now)).catch((error) => failures.push(error));
    isMoreDue ||= pks.length === BATCH_SIZE;
  }
  if (failures.length > 0) throw failures[0];
  return isMoreDue;
}

export const remindOfDates: TimedJob = {
  name: 'reminders',
  everyMs: 5 * MINUTE_MS,
  reachesOutside: true,
  run: (services) => queueDueReminders(services, Date.now()),
};
