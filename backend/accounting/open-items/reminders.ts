import { group as groupBy } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { paymentBlocksOf } from '#backend/booking/online-payments/mails.ts';
import { balanceOf, describeItems, type BookingRecord } from '#backend/booking/records/record.ts';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { Reminded, ReminderInput } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { isOver } from '#common/domain/confirmation.ts';
import { formatDate, formatPeriod } from '#common/domain/format.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { Problem } from '#common/errors.ts';
import { issuerOf, type Recipient } from '../documents/letter.ts';
import { transferFactsOf } from '../documents/mails.ts';
import { addressDocument, customersOf, mailOfToday } from '../documents/recipients.ts';
import { documentsTable, linesTable, type DocumentRow, type LineRow } from '../documents/tables.ts';
import { lockForSettling } from './commands.ts';
import { remindersTable } from './tables.ts';

interface Debt {
  /** As they are reached today, which may have been corrected since the invoice. */
  recipient: Recipient;
  bookings: BookingRecord[];
  invoice: DocumentRow | undefined;
  /** Paid for other bookings of the invoice, and due back. The books do not set it off against the debt. */
  creditCents: Cents;
}

type Credit = Pick<LineRow, 'documentPk'> & { customerPk: number; balanceCents: Cents };

async function creditsOn(db: TenantDb, invoicePks: readonly number[]): Promise<Credit[]> {
  return (await db
    .from(linesTable)
    .join('bookings', 'bookings.pk', 'bookingPk')
    .whereIn('documentPk', invoicePks)
    .where('balanceCents', '<', 0)
    .distinct('documentPk', 'bookingPk', 'customerPk', 'balanceCents')) as Credit[];
}

async function debtsOf({ db }: TenantContext, bookings: BookingRecord[]): Promise<Debt[]> {
  const lines = await db
    .from(linesTable)
    .whereIn(
      'bookingPk',
      bookings.map(({ pk }) => pk),
    )
    .where({ standsAs: 'invoice' });
  const invoicePks = new Map(lines.map(({ bookingPk, documentPk }) => [bookingPk, documentPk]));
  const invoices = await db.from(documentsTable).whereIn('pk', uniq([...invoicePks.values()]));
  const credits = await creditsOn(db, uniq([...invoicePks.values()]));
  const customers = await customersOf(
    db,
    bookings,
    invoices.map(({ content }) => fromJson(content).recipient),
  );
  const groups = groupBy(
    bookings,
    (booking) =>
      invoicePks.get(booking.pk) ?? `${booking.customerPk} ${addressDocument(customers, booking).recipient.mail}`,
  );
  return [...groups].map(([key, group]) => {
    const first = defined(group[0]);
    const invoice = invoices.find(({ pk }) => pk === key);
    const letter = invoice && fromJson(invoice.content);
    const own = credits.filter(({ documentPk, customerPk }) => documentPk === key && customerPk === first.customerPk);
    return {
      recipient: letter
        ? { ...letter.recipient, mail: mailOfToday(customers, letter, first) }
        : addressDocument(customers, first).recipient,
      bookings: group,
      invoice,
      creditCents: -sum(own.map(({ balanceCents }) => balanceCents)),
    };
  });
}

const creditNoteOf = (cents: Cents): string =>
  `Für abgesagte oder geänderte Termine dieser Rechnung haben Sie ein Guthaben von ${formatCents(cents)}. Es ist hier nicht abgezogen; wir erstatten es Ihnen gesondert.`;

function mailOf(tenant: TenantRecord, { recipient, bookings, invoice, creditCents }: Debt): MailContent {
  const { id } = defined(bookings[0]);
  const matter = invoice ? `Rechnung ${invoice.number}` : bookings.length > 1 ? 'Buchungen' : `Buchung ${id}`;
  const purpose = invoice ? fromJson(invoice.content).purpose : `${id} ${tenant.settings.paymentPurposeSuffix}`.trim();
  const cents = sum(bookings.map(balanceOf));
  // After the date nobody is there to take the money.
  const isDueOnSite = bookings.every((booking) => booking.paymentProvider === 'onSite' && !isOver(booking, Date.now()));
  const facts: [string, string][] = [
    ...(invoice?.dueDate
      ? [['Fällig am', formatDate(invoice.dueDate)] satisfies [string, string]]
      : bookings.map((booking): [string, string] => [
          booking.id,
          `${describeItems(booking)}\n${formatPeriod(booking)}`.trim(),
        ])),
    ...(isDueOnSite
      ? [['Vor Ort zu zahlen', formatCents(cents)] satisfies [string, string]]
      : transferFactsOf({ issuer: issuerOf(tenant), purpose }, cents)),
  ];
  return {
    to: recipient.mail,
    subject: `Zahlungserinnerung: ${matter}`,
    blocks: [
      greeting(recipient.name),
      { text: `für Ihre ${matter} ist noch ein Betrag offen. Bitte begleichen Sie ihn.` },
      knownFacts(facts),
      ...(creditCents > 0 ? [{ text: creditNoteOf(creditCents) }] : []),
      ...(bookings.length === 1 ? bookings.flatMap(paymentBlocksOf) : []),
      { text: 'Falls Sie inzwischen gezahlt haben, betrachten Sie diese Nachricht bitte als gegenstandslos.' },
    ],
    documentPks: invoice && [invoice.pk],
  };
}

/** Two clerks who look at the same list must not both remind, nor one of an amount that she has not seen. */
async function assertAsSeen(db: TenantDb, bookings: readonly BookingRecord[], seen: ReminderInput): Promise<void> {
  const { expectedBalanceEur, expectedTimeReminded } = seen;
  const cents = sum(bookings.map(balanceOf));
  if (expectedBalanceEur !== undefined && toCents(expectedBalanceEur) !== cents)
    throw new Problem('entity.stale', { detail: `Offen sind inzwischen ${formatCents(cents)}.` });
  if (expectedTimeReminded === undefined) return;
  const pks = bookings.map(({ pk }) => pk);
  const newer = db
    .from(remindersTable)
    .whereIn('bookingPk', pks)
    .where('timeSent', '>', expectedTimeReminded ?? 0);
  if (await newer.first('pk')) throw new Problem('entity.stale', { detail: 'Inzwischen wurde schon erinnert.' });
}

export const sendReminders = (outer: TenantContext, input: ReminderInput): Promise<Reminded> =>
  inTransaction(outer, async (context) => {
    const { db, tenant } = context;
    const { bookings } = await lockForSettling(context, input.bookingIds);
    await assertAsSeen(db, bookings, input);
    const owing = bookings.filter((booking) => booking.state === 'confirmed' && balanceOf(booking) > 0);
    if (owing.length === 0)
      throw new Problem('booking.wrongState', { detail: 'Für diese Buchungen ist nichts offen.' });

    const debts = await debtsOf(context, owing);
    const reachable = debts.filter(({ recipient }) => recipient.mail);
    const reminded = reachable.flatMap((debt) => debt.bookings);
    const timeSent = Date.now();
    await enqueue(
      db,
      mailJob,
      reachable.map((debt) => ({ bookingPk: debt.bookings[0]?.pk, payload: mailOf(tenant, debt) })),
    );
    await db.insert(
      remindersTable,
      reminded.map(({ pk }) => ({ bookingPk: pk, timeSent })),
    );
    await recordHistory(
      context,
      reminded.map(({ id }) => ({ action: 'booking.reminded', subjectId: id })),
    );
    const unreachable = debts.map(({ recipient }) => recipient).filter(({ mail }) => !mail);
    return {
      sentCount: reachable.length,
      withoutMail: uniq(unreachable.map(bookerNameOf)),
    };
  });
