import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { OpenItem, OpenItemFilter, OpenSum } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import type { OpenItemStatus } from '#common/domain/open-items.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { AWAITS_RUN } from '../documents/collective.ts';
import { remindersTable } from './tables.ts';

const STANDING_INVOICE = `(SELECT documentPk FROM document_lines WHERE bookingPk = bookings.pk AND standsAs = 'invoice' LIMIT 1)`;

/** The bookings that are not settled, each with the item that it belongs to. */
function unsettled(db: TenantDb): Knex.QueryBuilder {
  const bookings = db
    .from(bookingsTable)
    .join('customers', 'customers.pk', 'bookings.customerPk')
    .leftJoin('documents', (on) =>
      on.on('documents.pk', db.knex.raw(`IF(balanceCents > 0, ${STANDING_INVOICE}, NULL)`)),
    )
    .where('balanceCents', '<>', 0)
    .select('bookings.pk', 'bookings.id', 'customerPk', 'balanceCents', 'number', 'dueDate', 'timeIssued')
    .select(
      db.knex.raw(`
        CONCAT(customerPk, IF(balanceCents > 0, '+', '-'), COALESCE(number, recurringBookingId, bookings.id)) AS itemId,
        COALESCE(recipientName, NULLIF(bookings.company, ''), bookings.name) AS name,
        COALESCE(timeBegin, bookings.timeCreated) AS timeUsed,
        ${AWAITS_RUN} AS awaitsRun`),
    );
  return db.knex.from(bookings.as('unsettled'));
}

export interface ItemRow {
  itemId: string;
  status: OpenItemStatus;
  customerPk: number;
  firstPk: number;
  name: string;
  number: string | null;
  dueDate: string | null;
  timeUsed: number;
  timeSince: number;
  cents: Cents;
}

/** What has no invoice with a due date is due on the day of its booking, unless it waits for a run. */
const STATUS = `CASE
  WHEN MIN(balanceCents) < 0 THEN 'refund'
  WHEN MIN(dueDate) IS NOT NULL THEN IF(MIN(dueDate) < :today, 'overdue', 'open')
  WHEN MIN(number) IS NULL AND MAX(awaitsRun) THEN 'unbilled'
  ELSE IF(MIN(timeUsed) < :midnight, 'overdue', 'open') END AS status`;

const SUMMARY = `MIN(customerPk) AS customerPk, MIN(pk) AS firstPk, MIN(name) AS name, MIN(number) AS number,
  MIN(dueDate) AS dueDate, MIN(timeUsed) AS timeUsed, MIN(COALESCE(timeIssued, timeUsed)) AS timeSince,
  CAST(SUM(balanceCents) AS SIGNED) AS cents`;

export function openItems(db: TenantDb, { status, search = '' }: OpenItemFilter = {}): Knex.QueryBuilder {
  const today = localDateOf(Date.now());
  const items = unsettled(db)
    .groupBy('itemId')
    .select('itemId', db.knex.raw(SUMMARY), db.knex.raw(STATUS, { today, midnight: instantAt(today) }));
  // Any of its bookings finds the whole item.
  for (const pattern of patternsOf(search)) {
    items.havingRaw('MAX(?)', [anyMatches(db.knex, ['unsettled.name', 'unsettled.number', 'unsettled.id'], pattern)]);
  }
  const rows = db.knex.from(items.as('items'));
  return status ? rows.where({ status }) : rows;
}

export async function openSumsOf(db: TenantDb): Promise<OpenSum[]> {
  const sums = (await openItems(db)
    .groupBy('status')
    .select('status', db.knex.raw('COUNT(*) AS count, CAST(SUM(cents) AS SIGNED) AS cents'))) as (OpenSum & {
    cents: Cents;
  })[];
  return sums.map(({ status, count, cents }) => ({ status, count, balanceEur: toEuros(cents) }));
}

const dueDateOf = ({ status, dueDate, timeUsed }: ItemRow): string | null =>
  status === 'open' || status === 'overdue' ? (dueDate ?? localDateOf(timeUsed)) : null;

export async function presentOpenItems(db: TenantDb, items: readonly ItemRow[]): Promise<OpenItem[]> {
  const bookings = (await unsettled(db)
    .whereIn('customerPk', uniq(items.map(({ customerPk }) => customerPk)))
    .whereIn(
      'itemId',
      items.map(({ itemId }) => itemId),
    )
    .orderBy(['timeUsed', 'pk'])
    .select('itemId', 'pk', 'id')) as { itemId: string; pk: number; id: string }[];
  const bookingsOf = groupBy(bookings, ({ itemId }) => itemId);
  const reminders = await db.from(remindersTable).whereIn(
    'bookingPk',
    bookings.map(({ pk }) => pk),
  );
  const itemIds = new Map(bookings.map(({ pk, itemId }) => [pk, itemId]));
  const remindersOf = groupBy(reminders, ({ bookingPk }) => defined(itemIds.get(bookingPk)));

  return items.map((item) => {
    const times = uniq((remindersOf.get(item.itemId) ?? []).map(({ timeSent }) => timeSent));
    return {
      id: item.itemId,
      status: item.status,
      customerId: customerIdOf(item.customerPk),
      name: item.name,
      invoiceNumber: item.number,
      dueDate: dueDateOf(item),
      bookingIds: (bookingsOf.get(item.itemId) ?? []).map(({ id }) => id),
      balanceEur: toEuros(item.cents),
      reminderCount: times.length,
      timeReminded: times.length > 0 ? Math.max(...times) : null,
    };
  });
}
