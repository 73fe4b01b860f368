import { chunk, uniq } from 'es-toolkit';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { eraseEntries } from '#backend/booking/waiting-list/commands.ts';
import { bookerMailsOf } from '#backend/people/customers/booker-mails.ts';
import { dropCustomerKeys, eraseWaysToReach } from '#backend/people/customers/store.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { inTenant, inTransaction, type Context, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { blankHistory } from '#backend/platform/history/blanking.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { dropOrphanedMailFiles } from '#backend/platform/mail/files.ts';
import { forgetAnswers } from '#backend/platform/repeats/store.ts';
import { formatCount } from '#common/domain/format.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { caretakerMailsTable } from '../caretaker/tables.ts';
import { clubRequestsTable } from '../clubs/tables.ts';
import { deleteUser } from '../dependents/delete-user.ts';
import { lockAppliedSeasons } from '../seasons/customers.ts';
import { anonymizeBookings, anonymizeCustomers, BATCH_SIZE, idleCustomers, isNamed } from './anonymize.ts';
import { eraseListingMails, eraseMentions } from './mentions.ts';
import { isOwnRecord, numbersOf, type Subject, type Traces } from './subject.ts';

/** What an erasure has done in one tenant, or to what belongs to none. */
type Erased = Partial<Record<keyof typeof NOUNS, number>>;

const NOUNS = {
  accounts: ['Konto', 'Konten'],
  bookings: ['Buchung', 'Buchungen'],
  customers: ['Kunde', 'Kunden'],
  links: ['Verbindung zu einem Kunden', 'Verbindungen zu Kunden'],
  feeds: ['Kalender-Abo', 'Kalender-Abos'],
  sheetMails: ['Empfänger des Hausmeisterplans', 'Empfänger des Hausmeisterplans'],
  clubRequests: ['Antrag auf ein Vereinskonto', 'Anträge auf ein Vereinskonto'],
  waitingEntries: ['Eintrag der Warteliste', 'Einträge der Warteliste'],
  mentions: ['weitere Erwähnung', 'weitere Erwähnungen'],
} as const;

/** `who` is in numbers, which name nobody once the person is erased. */
function recordErasure(context: Context, who: string, erased: Erased, keptBookings = 0): Promise<void> {
  const counts = (Object.keys(NOUNS) as (keyof Erased)[]).flatMap((kind) =>
    erased[kind] ? formatCount(erased[kind], NOUNS[kind][0], NOUNS[kind][1]) : [],
  );
  const note = [
    who,
    counts.length > 0 && `gelöscht: ${counts.join(', ')}`,
    keptBookings > 0 && `noch gebraucht: ${formatCount(keptBookings, 'Buchung', 'Buchungen')}`,
  ];
  const action = counts.length > 0 ? 'privacy.erased' : 'privacy.nothingErased';
  return recordHistory(context, [{ action, subjectId: 'person', note: note.filter(Boolean).join(' · ') }]);
}

async function eraseBookings(context: TenantContext, { bookings }: Traces): Promise<number> {
  let count = 0;
  for (const batch of chunk(bookings, BATCH_SIZE)) {
    const erased = await anonymizeBookings(
      context,
      batch.map(({ id }) => id),
    );
    await eraseListingMails(context.db, uniq(erased.map(({ name }) => name).filter(Boolean)));
    count += erased.length;
  }
  return count;
}

async function eraseCustomers(db: TenantDb, { mail, keys }: Subject, traces: Traces): Promise<Erased> {
  const { bookings, customers } = traces;
  // A club that lists other people's addresses is theirs too, even before they have booked.
  const bookerMails = await bookerMailsOf(
    db,
    customers.map(({ pk }) => pk),
  );
  const isShared = (customer: CustomerRow): boolean =>
    mail !== null &&
    (customer.company !== '' || customer.mail !== mail) &&
    (bookerMails.get(customer.pk) ?? []).some((other) => other !== mail);
  const isAnothers = (customer: CustomerRow): boolean =>
    customer.mail !== '' &&
    !isOwnRecord(customer, { mail }, traces) &&
    !bookings.some(({ customerPk }) => customerPk === customer.pk);
  const pks = customers.filter((customer) => !isShared(customer) && !isAnothers(customer)).map(({ pk }) => pk);
  const idle = await idleCustomers(db).whereIn('pk', pks).pluck('pk');
  await anonymizeCustomers(db, idle);

  // A record that stays for the person's own bookings to come is no longer published. A club's feed serves the others.
  const ofOthers = db
    .from(bookingsTable)
    .whereIn('customerPk', pks)
    .where(isNamed)
    .whereNotIn(
      'pk',
      bookings.map(({ pk }) => pk),
    );
  const feeds = await db
    .from(feedsTable)
    .whereIn('customerPk', pks)
    .whereNotIn('customerPk', ofOthers.select('customerPk'))
    .delete();

  // A club that others book for stays, but no longer leads to this person.
  const needed = new Set(bookings.filter(({ isUnsettled }) => isUnsettled).map(({ customerPk }) => customerPk));
  const left = customers.filter(({ pk }) => !needed.has(pk) && !idle.includes(pk));
  const unlinked = await dropCustomerKeys(
    db,
    left.map(({ pk }) => pk),
    keys,
  );
  const reachingPerson = left.filter((customer) => customer.mail === mail).map(({ pk }) => pk);
  await eraseWaysToReach(db, reachingPerson);
  await blankHistory(db, 'customer', reachingPerson.map(customerIdOf));
  return { customers: idle.length, feeds, links: unlinked + reachingPerson.length > 0 ? left.length : 0 };
}

const listKeptBookings = ({ bookings }: Traces): number[] =>
  bookings.filter(({ isUnsettled }) => isUnsettled).map(({ pk }) => pk);

async function eraseInTenant(context: TenantContext, subject: Subject, traces: Traces): Promise<void> {
  const { db } = context;
  const waitingEntries = await eraseEntries(context, traces.waitingEntries);
  const bookings = await eraseBookings(context, traces);
  const ofCustomers = await eraseCustomers(db, subject, traces);
  const sheetMails = await db
    .from(caretakerMailsTable)
    .whereIn(
      'pk',
      traces.sheetMails.map(({ pk }) => pk),
    )
    .delete();
  const clubRequests = await db
    .from(clubRequestsTable)
    .whereIn(
      'id',
      traces.clubRequests.map(({ id }) => id),
    )
    .delete();
  const mentions = subject.mail ? await eraseMentions(db, subject.mail, listKeptBookings(traces)) : 0;
  const erased = { bookings, ...ofCustomers, sheetMails, clubRequests, waitingEntries, mentions };
  await recordErasure(context, numbersOf(traces), erased, traces.bookings.length - bookings);
}

/** All or nothing: an account that cannot go, such as a tenant's only owner, refuses the whole erasure. */
export async function eraseSubject(outer: Context, subject: Subject): Promise<void> {
  const { mail, account, traces } = subject;
  await inTransaction(outer, async (context) => {
    for (const { tenant, customers } of traces)
      await lockAppliedSeasons(
        inTenant(context, tenant).db,
        customers.map(({ pk }) => pk),
      );
    if (account) await deleteUser(context, account.mail);
    for (const found of traces) await eraseInTenant(inTenant(context, found.tenant), subject, found);
    const mentions = mail ? await eraseMentions(context.db, mail, traces.flatMap(listKeptBookings)) : 0;
    await forgetAnswers(context.db, context.db instanceof TenantDb ? context.db.tenantId : null);
    if (account) await recordErasure(context, `Konto Nr. ${account.pk}`, { accounts: 1, mentions });
    else if (mentions > 0 || traces.length === 0) await recordErasure(context, '', { mentions });
  });
  await dropOrphanedMailFiles(outer);
}
