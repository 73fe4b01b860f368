import { inTenant, inTransaction, type Context, type TenantContext } from '#backend/context.ts';
import { TenantDb, type Db } from '#backend/db/db.ts';
import { outboxTable } from '#backend/jobs/outbox.ts';
import { chunks } from '#common/collections.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { customerKeysTable, customersTable } from '../customers/tables.ts';
import { rewriteHistory } from '../history/blanking.ts';
import { recordHistory } from '../history/commands.ts';
import { historyTable } from '../history/tables.ts';
import { deleteUser } from '../users/management.ts';
import {
  anonymizeBookings,
  anonymizeCustomers,
  BATCH_SIZE,
  idleCustomers,
  isNamed,
  isSpentOrMail,
} from './anonymize.ts';
import { numbersOf, type Subject, type Traces } from './subject.ts';

async function eraseInTenant(
  context: TenantContext,
  { mail, keys }: Subject,
  { bookings, customers }: Traces,
): Promise<void> {
  const { db } = context;
  for (const batch of chunks(bookings, BATCH_SIZE))
    await anonymizeBookings(
      context,
      batch.map(({ id }) => id),
    );
  const pks = customers.map(({ pk }) => pk);
  await anonymizeCustomers(db, await idleCustomers(db).whereIn('pk', pks).pluck('pk'));
  await recordHistory(context, [{ action: 'privacy.erased', subjectId: 'person', note: numbersOf({ customers }) }]);

  // A record that stays for the person's own bookings to come is no longer published. A club's feed serves the others.
  const ofOthers = db
    .from(bookingsTable)
    .whereIn('customerPk', pks)
    .where(isNamed)
    .whereNotIn(
      'pk',
      bookings.map(({ pk }) => pk),
    );
  await db.from(feedsTable).whereIn('customerPk', pks).whereNotIn('customerPk', ofOthers.select('customerPk')).delete();

  // A club that others book for stays, but no longer leads to this person.
  const needed = new Set(bookings.filter(({ isUnsettled }) => isUnsettled).map(({ customerPk }) => customerPk));
  const left = customers.filter(({ pk }) => !needed.has(pk));
  await db
    .from(customerKeysTable)
    .whereIn(
      'customerPk',
      left.map(({ pk }) => pk),
    )
    .whereIn('lookupKey', keys)
    .delete();
  const reachingPerson = left.filter((customer) => customer.mail === mail).map(({ pk }) => pk);
  await db.from(customersTable).whereIn('pk', reachingPerson).update({ mail: '', phone: '' }).increment('version');
}

/** Mails that belong to no booking, and entries that name the address, such as who may book an offer. */
async function eraseMentions(db: Db, mail: string): Promise<void> {
  const scope = db instanceof TenantDb ? { tenantId: db.tenantId } : {};
  const holds = 'INSTR(?? COLLATE utf8mb4_bin, ?) > 0';
  const mails = db.shared(outboxTable).where(scope).whereNull('bookingPk').where(isSpentOrMail);
  await mails.whereRaw(holds, ['payload', JSON.stringify(mail)]).delete();

  const entries = await db.shared(historyTable).where(scope).whereRaw(holds, ['details', mail]);
  const address = /[^\s"\\,;:<>()„“]+@[^\s"\\,;:<>()„“]*[\p{L}\d]/gu;
  await rewriteHistory(db, entries, (row) => ({
    ...row,
    details: row.details.replace(address, (found) => (found === mail ? 'gelöscht' : found)),
  }));
}

/** All or nothing: an account that cannot go, such as a tenant's only owner, refuses the whole erasure. */
export const eraseSubject = (outer: Context, subject: Subject): Promise<void> =>
  inTransaction(outer, async (context) => {
    if (subject.account) await deleteUser(context, subject.account.mail);
    for (const traces of subject.traces) await eraseInTenant(inTenant(context, traces.tenant), subject, traces);
    if (subject.mail) await eraseMentions(context.db, subject.mail);
  });
