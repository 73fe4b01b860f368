import { group as groupBy } from 'd3-array';
import { partition, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory, type Happening } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { Reminded, ReminderInput } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { formatDate, formatItem, formatPeriod } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { isOnlineProvider } from '#common/domain/payment-methods.ts';
import { Problem } from '#common/errors.ts';
import type { Issued } from '../documents/issue.ts';
import { issuerOf, type Recipient } from '../documents/letter.ts';
import { transferFactsOf } from '../documents/mails.ts';
import { readLetters } from '../documents/queries.ts';
import { addressDocument, withMailOfToday } from '../documents/recipients.ts';
import { findBookingId, Ledger, type Source } from '../ledger/ledger.ts';
import { sumClaims, type Claim } from '../ledger/settling.ts';
import { askForOnlinePayment } from '../online-payments/payment-page.ts';
import { remindersTable } from '../open-items/tables.ts';
import { changeClaims, countBalance, type ClaimsChange } from '../posting/claims.ts';

/** What one mail reminds of: an invoice, or what one recipient owes without one. */
interface Debt {
  /** As they are reached today, which may have been corrected since the invoice. */
  recipient: Recipient;
  claims: Claim[];
  sources: Source[];
  invoice: Issued | undefined;
}

async function listDebts(db: TenantDb, { customers }: Ledger, claims: readonly Claim[]): Promise<Debt[]> {
  const letters = await readLetters(
    db,
    claims.flatMap(({ charge }) => charge.documentPk ?? []),
  );
  const groups = groupBy(
    claims,
    ({ source, charge }) =>
      charge.documentPk ?? `${source.customerPk} ${addressDocument(customers, source).recipient.mail}`,
  );
  return [...groups].map(([key, group]) => {
    const sources = uniq(group.map(({ source }) => source));
    const first = defined(sources[0]);
    const invoice = typeof key === 'number' ? { pk: key, letter: defined(letters.get(key)) } : undefined;
    const { recipient } = invoice
      ? withMailOfToday(customers, first, invoice.letter)
      : addressDocument(customers, first);
    return { recipient, claims: group, sources, invoice };
  });
}

const describeCharges = (claims: readonly Claim[]): [string, string][] =>
  [...groupBy(claims, ({ source }) => source)].map(([source, own]) => [
    findBookingId(source) || formatDate(source.timeUsed),
    `${own.map(({ charge }) => formatItem(charge.amount, charge.text)).join(', ')}\n${formatPeriod(defined(own[0]).charge)}`.trim(),
  ]);

/** After the date nobody is there to take the money. */
const isDueOnSite = ({ source, charge }: Claim): boolean =>
  source.paymentProvider === 'onSite' && charge.lineKey !== null && (charge.timeEnd ?? Infinity) > Date.now();

function writeMail(tenant: TenantRecord, { recipient, claims, sources, invoice }: Debt): MailContent {
  const first = defined(sources[0]);
  const id = findBookingId(first);
  const unbilled = sources.length > 1 ? 'Buchungen' : id ? `Buchung ${id}` : 'Nutzung';
  const matter = invoice ? `Rechnung ${invoice.letter.number}` : unbilled;
  const purpose =
    invoice?.letter.purpose ?? `${id || recipient.customerId} ${tenant.settings.paymentPurposeSuffix}`.trim();
  const dueDate = invoice?.letter.dueDate;
  const facts: [string, string][] = [
    ...(dueDate ? [['Fällig am', formatDate(dueDate)] satisfies [string, string]] : describeCharges(claims)),
    ...(claims.every(isDueOnSite)
      ? [['Vor Ort zu zahlen', formatCents(sumClaims(claims))] satisfies [string, string]]
      : transferFactsOf({ issuer: issuerOf(tenant), purpose }, sumClaims(claims))),
  ];
  const isPaidOnline =
    sources.length === 1 &&
    isOnlineProvider(first.paymentProvider) &&
    claims.every(({ charge }) => charge.lineKey !== null);
  return {
    to: recipient.mail,
    subject: `Zahlungserinnerung: ${matter}`,
    blocks: [
      greeting(recipient.name),
      { text: `für Ihre ${matter} ist noch ein Betrag offen. Bitte begleichen Sie ihn.` },
      knownFacts(facts),
      ...(isPaidOnline ? askForOnlinePayment({ tenantId: tenant.id, id }) : []),
      { text: 'Falls Sie inzwischen gezahlt haben, betrachten Sie diese Nachricht bitte als gegenstandslos.' },
    ],
    documentPks: invoice && [invoice.pk],
  };
}

/** Two clerks who look at the same list must not both remind, nor one of an amount that she has not seen. */
async function assertAsSeen(db: TenantDb, change: ClaimsChange, seen: ReminderInput): Promise<void> {
  const { expectedBalanceEur, expectedTimeReminded } = seen;
  const cents = countBalance(change);
  if (expectedBalanceEur !== undefined && toCents(expectedBalanceEur) !== cents)
    throw new Problem('entity.stale', { detail: `Offen sind inzwischen ${formatCents(cents)}.` });
  if (expectedTimeReminded === undefined) return;
  const newer = db
    .from(remindersTable)
    .whereIn(
      'sourcePk',
      change.sources.map(({ pk }) => pk),
    )
    .where('timeSent', '>', expectedTimeReminded ?? 0);
  if (await newer.first('pk')) throw new Problem('entity.stale', { detail: 'Inzwischen wurde schon erinnert.' });
}

const noteReminder = ({ kind, sourceKey, customerPk }: Source): Happening =>
  kind === 'booking'
    ? { action: 'booking.reminded', subjectId: sourceKey }
    : { action: 'customer.reminded', subjectId: customerIdOf(customerPk) };

export const sendReminders = (outer: TenantContext, input: ReminderInput): Promise<Reminded> =>
  changeClaims(outer, input, async (context, change) => {
    const { db, tenant } = context;
    await assertAsSeen(db, change, input);
    // What waits for its invoice is not due.
    const due = change.claims.filter(({ charge }) => charge.documentPk !== null || charge.billing === 'none');
    if (due.length === 0) {
      const detail =
        change.claims.length > 0
          ? 'Das ist noch nicht berechnet und deshalb nicht fällig.'
          : 'Für diese Buchungen ist nichts offen.';
      throw new Problem('booking.wrongState', { detail });
    }

    const [reachable, unreachable] = partition(
      await listDebts(db, change.ledger, due),
      ({ recipient }) => recipient.mail !== '',
    );
    const reminded = uniq(reachable.flatMap(({ sources }) => sources));
    await enqueue(
      db,
      mailJob,
      reachable.map((debt) => ({
        bookingPk: debt.sources[0]?.bookingPk ?? undefined,
        payload: writeMail(tenant, debt),
      })),
    );
    await db.insert(
      remindersTable,
      reminded.map(({ pk }) => ({ sourcePk: pk, timeSent: change.ledger.time })),
    );
    await recordHistory(context, reminded.map(noteReminder));
    return {
      sentCount: reachable.length,
      withoutMail: uniq(unreachable.map(({ recipient }) => bookerNameOf(recipient))),
    };
  });
