/** The copy that Article 15 GDPR asks for, as JSON. It is written booking by booking, however many there are. */

import { Readable } from 'node:stream';
import { chunk, omit, pick, uniq } from 'es-toolkit';
import { exportBankDetails } from '#backend/accounting/bank-statements/privacy.ts';
import { goesToCustomer } from '#backend/accounting/documents/letter.ts';
import { documentsListing, recipientField } from '#backend/accounting/documents/queries.ts';
import { documentsTable, linesTable, titleOf, type DocumentRow } from '#backend/accounting/documents/tables.ts';
import { exportHandovers } from '#backend/accounting/handovers/privacy.ts';
import { allocationsTable, type PaymentRow } from '#backend/accounting/ledger/tables.ts';
import { presentAccount } from '#backend/accounting/payments/statement.ts';
import { withOwnDocuments } from '#backend/booking/billing/visibility.ts';
import { exportLettings } from '#backend/booking/lettings/presenter.ts';
import { presentOwnBooking } from '#backend/booking/presenter.ts';
import { presentAnswers } from '#backend/booking/records/answers.ts';
import { dropInternalNote } from '#backend/booking/records/internal-note.ts';
import { findBookings } from '#backend/booking/records/queries.ts';
import { findTeams } from '#backend/booking/series/queries.ts';
import { findTickets } from '#backend/booking/tickets/store.ts';
import { exportEntries } from '#backend/booking/waiting-list/queries.ts';
import { apiTokensTable } from '#backend/people/api-tokens/tables.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { groupMembersTable } from '#backend/people/groups/tables.ts';
import { membersTable } from '#backend/people/members/tables.ts';
import { presentUser } from '#backend/people/users/presenter.ts';
import type { UserRow } from '#backend/people/users/tables.ts';
import type { Context } from '#backend/platform/context.ts';
import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { actionTitles } from '#backend/platform/history/actions.ts';
import { withoutPerson } from '#backend/platform/history/blanking.ts';
import { historyTable, type HistoryRow } from '#backend/platform/history/tables.ts';
import { outboxTable, type OutboxRow } from '#backend/platform/jobs/outbox.ts';
import type { MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { toEuros } from '#common/domain/money.ts';
import { exportNotices } from '../season-publication/notices.ts';
import { exportWishes } from '../seasons/customers.ts';
import { BATCH_SIZE } from './anonymize.ts';
import { sharedWith } from './mentions.ts';
import { isOwnRecord, type Subject, type Traces } from './subject.ts';

const INSTANTS = /^(time([A-Z]\w*)?|created|holdUntil|offeredUntil)$/;

/** A person reads this, so instants are dates. */
const textOf = (value: object): string =>
  JSON.stringify(
    value,
    (key, field: unknown) => (typeof field === 'number' && INSTANTS.test(key) ? new Date(field).toISOString() : field),
    2,
  );

/** Without the clerk who acted, who is another person. */
const presentEntry = ({ time, action, details }: HistoryRow): object => ({
  time,
  title: actionTitles[action],
  ...fromJson(details),
});

/** A club's invoice can go to its treasurer, who is another person. */
function presentDocument(document: DocumentRow, person: { mail: string; name?: string }): object {
  const letter = fromJson(document.content);
  // A club's letter can name the person and still go to its treasurer's mailbox.
  const isOthersMail = goesToCustomer(letter) && letter.recipient.mail !== person.mail;
  const recipient = isOthersMail ? { ...letter.recipient, mail: '' } : letter.recipient;
  const isOwn = letter.recipient.mail === person.mail || (recipient.name !== '' && recipient.name === person.name);
  return {
    ...pick(document, ['kind', 'number', 'timeIssued']),
    totalEur: toEuros(document.grossCents),
    recipient: isOwn ? recipient : pick(recipient, ['company']),
  };
}

function isHandover({ details }: HistoryRow): boolean {
  const labels = new Set(fromJson(details).changes?.map(({ label }) => label));
  return labels.has('Name') && (labels.has('E-Mail') || labels.has('Kunde'));
}

function withoutFormerBookers(entries: readonly HistoryRow[]): HistoryRow[] {
  const last = entries.findLastIndex(isHandover);
  return entries.map((entry, index) => (index <= last ? withoutPerson(entry) : entry));
}

async function accountOf(db: Db, user: UserRow): Promise<object> {
  const own = { userPk: user.pk };
  const history = await db
    .shared(historyTable)
    .where({ tenantId: null, subject: 'user', subjectId: String(user.pk) })
    .orderBy('pk');
  return {
    ...presentUser(user),
    groups: await db.shared(groupMembersTable).join('user_groups', 'id', 'groupId').where(own).pluck('name'),
    memberships: await db
      .acrossTenants(membersTable)
      .leftJoin('member_roles', {
        'member_roles.tenantId': 'members.tenantId',
        'member_roles.userPk': 'members.userPk',
      })
      .leftJoin('roles', 'roles.id', 'roleId')
      .where('members.userPk', user.pk)
      .select<object[]>('members.tenantId', 'isOwner', 'roles.name AS role'),
    apiTokens: await db
      .acrossTenants(apiTokensTable)
      .where({ makerPk: user.pk })
      .select('tenantId', 'name', 'timeCreated'),
    history: history.map(presentEntry),
  };
}

async function bookingsOf(db: TenantDb, ids: readonly string[]): Promise<object[]> {
  const bookings = await withOwnDocuments(db, await findBookings(db, ids));
  const pks = bookings.map(({ pk }) => pk);
  const history = await db
    .shared(historyTable)
    .where({ tenantId: db.tenantId, subject: 'booking' })
    .whereIn('subjectId', ids)
    .orderBy('pk');
  const mails = await db.shared(outboxTable).whereIn('bookingPk', pks).where({ kind: mailJob.kind }).orderBy('pk');
  const payments = await db
    .from(allocationsTable)
    .join('charge_sources', 'charge_sources.pk', 'sourcePk')
    .join('payments', 'payments.pk', 'sharePk')
    .whereIn('sourceKey', ids)
    .where('charge_sources.kind', 'booking')
    .orderBy('payments.pk')
    .select<(PaymentRow & { bookingPk: number })[]>(
      'bookingPk',
      'method',
      'timePaid',
      'reference',
      db.knex.raw('allocations.cents * SIGN(payments.cents) AS cents'),
    );
  const documents = await documentsListing(db, ids).orderBy('pk');
  const lettings = await exportLettings(db, bookings);
  const tickets = await findTickets(db, pks);
  const teams = await findTeams(
    db,
    bookings.map(({ recurringBookingId }) => recurringBookingId),
  );

  return bookings.map((booking) => {
    const isOwn = ({ bookingPk }: { bookingPk: number | null }): boolean => bookingPk === booking.pk;
    const isListedOn = (document: DocumentRow): boolean =>
      booking.attachments.some(({ title }) => title === titleOf(document));
    return {
      ...presentOwnBooking(booking),
      ...presentAnswers(booking.answers),
      customerId: customerIdOf(booking.customerPk),
      lockerInfo: booking.lockerInfo,
      team: teams.get(booking.recurringBookingId),
      ...lettings.get(booking.pk),
      tickets: tickets.filter(isOwn).map((ticket) => pick(ticket, ['title', 'state', 'timeCheckedIn', 'door'])),
      payments: payments.filter(isOwn).map((payment) => ({
        ...pick(payment, ['timePaid', 'method', 'reference']),
        amountEur: toEuros(payment.cents),
      })),
      documents: documents.filter(isListedOn).map((document) => presentDocument(document, booking)),
      mails: mails
        .filter(isOwn)
        .map(({ payload, timeCreated }) => ({ ...omit(fromJson(payload) as MailContent, ['alsoTo']), timeCreated }))
        .filter(({ to }) => to === booking.mail),
      history: withoutFormerBookers(history.filter(({ subjectId }) => subjectId === booking.id))
        .flatMap(dropInternalNote)
        .map(presentEntry),
    };
  });
}

/** Those that went to the person for other people's bookings, as a club's do to its treasurer. */
async function otherDocumentsOf(db: TenantDb, mail: string, { bookings, customers }: Traces): Promise<object[]> {
  const own = db
    .from(linesTable)
    .whereIn(
      'bookingId',
      bookings.map(({ id }) => id),
    )
    .select('documentPk');
  const documents = await db
    .from(documentsTable)
    .whereIn(
      'customerPk',
      customers.map(({ pk }) => pk),
    )
    .whereNotIn('pk', own)
    .whereRaw(`${recipientField('mail')} COLLATE utf8mb4_bin = ?`, [mail])
    .orderBy('pk');
  return documents.map((document) => ({ tenantId: db.tenantId, ...presentDocument(document, { mail }) }));
}

const MESSAGE = /^(„[^\n]*“) an ([^\n]*)(\n.*)$/s;

/** What the office wrote to the person. A club's history also holds what went to its other members. */
async function listMessages(db: TenantDb, mail: string, { bookings, customers }: Traces): Promise<object[]> {
  const customerPks = [...customers.map(({ pk }) => pk), ...bookings.map(({ customerPk }) => customerPk)];
  const entries = await db
    .shared(historyTable)
    .where({ tenantId: db.tenantId, subject: 'customer', action: 'customer.messaged' })
    .whereIn('subjectId', uniq(customerPks).map(customerIdOf))
    .orderBy('pk');
  const written = entries.flatMap((entry) => {
    const [, subject, addresses = '', text] = MESSAGE.exec(fromJson(entry.details).note ?? '') ?? [];
    const note = `${subject} an ${mail}${text}`;
    return addresses.split(', ').includes(mail) ? { ...presentEntry(entry), note } : [];
  });
  // A mail that a club's people share is filed with a booking of only one of them.
  const shared = await db
    .shared(outboxTable)
    .where({ tenantId: db.tenantId, kind: mailJob.kind })
    .where(sharedWith(mail))
    .orderBy('pk');
  const presentShared = ({ payload, timeCreated }: OutboxRow): object => ({
    ...pick(fromJson(payload) as MailContent, ['subject', 'blocks']),
    timeCreated,
  });
  return [...written, ...shared.map(presentShared)];
}

export function copyOf({ db, services }: Context, { mail, account, traces }: Subject): Readable {
  async function* parts(): AsyncGenerator<string> {
    const otherDocuments = [];
    for (const found of traces)
      if (mail) otherDocuments.push(...(await otherDocumentsOf(db.forTenant(found.tenant.id), mail, found)));
    const messages = [];
    for (const found of traces)
      if (mail) messages.push(...(await listMessages(db.forTenant(found.tenant.id), mail, found)));
    const accounts = [];
    const bankDetails = [];
    const handovers = [];
    for (const found of traces)
      for (const customer of found.customers.filter((one) => isOwnRecord(one, { mail }, found) && !one.company)) {
        bankDetails.push(await exportBankDetails({ db: db.forTenant(found.tenant.id), services }, [customer.pk]));
        handovers.push(...(await exportHandovers(db.forTenant(found.tenant.id), customer.pk)));
        accounts.push(
          pick(await presentAccount(db.forTenant(found.tenant.id), customer, {}), [
            'customer',
            'balanceEur',
            'entries',
          ]),
        );
      }
    const [seasonWishes, seasonNotices]: [object[], object[]] = [[], []];
    for (const found of traces)
      for (const { pk } of found.customers.filter((one) => isOwnRecord(one, { mail }, found) && !one.company)) {
        seasonWishes.push(...(await exportWishes(db.forTenant(found.tenant.id), pk)));
        seasonNotices.push(...(await exportNotices(db.forTenant(found.tenant.id), pk)));
      }
    const waitingList = [];
    for (const { tenant, waitingEntries } of traces)
      waitingList.push(...(await exportEntries(db.forTenant(tenant.id), waitingEntries)));
    const head = {
      timeExported: Date.now(),
      account: account && (await accountOf(db, account)),
      tenants: traces.map(({ tenant }) => pick(tenant, ['id', 'name', 'location', 'mail'])),
      customers: traces.flatMap((found) =>
        found.customers.map((customer) => ({
          id: customerIdOf(customer.pk),
          ...pick(customer, ['tenantId', 'company']),
          ...(isOwnRecord(customer, { mail }, found) &&
            pick(customer, [...billingAddressColumns, 'billing', 'timeCreated'])),
        })),
      ),
      caretakerSheets: traces.flatMap(({ sheetMails }) =>
        sheetMails.map((row) => pick(row, ['tenantId', 'mail', 'span', 'sendTime'])),
      ),
      clubRequests: traces.flatMap(({ clubRequests }) => clubRequests),
      waitingList,
      otherDocuments,
      messages,
      customerAccounts: accounts,
      seasonWishes,
      bankDetails,
      handovers,
      seasonNotices,
    };
    yield `${textOf(head).slice(0, -2)},\n  "bookings": [`;
    let separator = '\n';
    for (const { tenant, bookings } of traces) {
      for (const batch of chunk(bookings, BATCH_SIZE)) {
        for (const booking of await bookingsOf(
          db.forTenant(tenant.id),
          batch.map(({ id }) => id),
        )) {
          yield separator + `    ${textOf(booking).replaceAll('\n', '\n    ')}`;
          separator = ',\n';
        }
      }
    }
    yield '\n  ]\n}\n';
  }
  return Readable.from(parts(), { objectMode: false });
}
