import { inTenant, inTransaction, type Context, type TenantContext } from '#backend/context.ts';
import { chunks } from '#common/collections.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { bookerMailsOf } from '../customers/booker-mails.ts';
import { customerIdOf, customerKeysTable, customersTable, type CustomerRow } from '../customers/tables.ts';
import { blankHistory } from '../history/blanking.ts';
import { recordHistory } from '../history/commands.ts';
import { deleteUser } from '../users/management.ts';
import { anonymizeBookings, anonymizeCustomers, BATCH_SIZE, idleCustomers, isNamed } from './anonymize.ts';
import { eraseMentions } from './mentions.ts';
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
  // A club that lists other people's addresses is theirs too, even before they have booked.
  const bookerMails = await bookerMailsOf(
    db,
    customers.map(({ pk }) => pk),
  );
  const isShared = (customer: CustomerRow): boolean =>
    mail !== null &&
    (customer.company !== '' || customer.mail !== mail) &&
    (bookerMails.get(customer.pk) ?? []).some((other) => other !== mail);
  const pks = customers.filter((customer) => !isShared(customer)).map(({ pk }) => pk);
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
  await blankHistory(db, 'customer', reachingPerson.map(customerIdOf));
}

/** All or nothing: an account that cannot go, such as a tenant's only owner, refuses the whole erasure. */
export const eraseSubject = (outer: Context, subject: Subject): Promise<void> =>
  inTransaction(outer, async (context) => {
    if (subject.account) await deleteUser(context, subject.account.mail);
    for (const traces of subject.traces) await eraseInTenant(inTenant(context, traces.tenant), subject, traces);
    const kept = subject.traces.flatMap(({ bookings }) => bookings.filter(({ isUnsettled }) => isUnsettled));
    if (subject.mail)
      await eraseMentions(
        context.db,
        subject.mail,
        kept.map(({ pk }) => pk),
      );
  });
