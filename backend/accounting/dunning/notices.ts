/** The one way in which a reminder or a notice goes out, whether by hand or in a run. */

import { group as groupBy } from 'd3-array';
import { partition, uniq, uniqBy } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { recordHistory, type Happening } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { noticeWayLabels } from '#common/domain/dunning.ts';
import { formatDate, formatItem, formatPeriod } from '#common/domain/format.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { isOnlineProvider } from '#common/domain/payment-methods.ts';
import { Problem } from '#common/errors.ts';
import { issuerOf } from '../documents/letter.ts';
import { transferFactsOf } from '../documents/mails.ts';
import { addCharge } from '../ledger/charging.ts';
import { findBookingId, type Ledger, type Source } from '../ledger/ledger.ts';
import { sumClaims, type Claim } from '../ledger/settling.ts';
import { askForOnlinePayment } from '../online-payments/payment-page.ts';
import { remindersTable } from '../open-items/tables.ts';
import type { Debt } from './debts.ts';
import { noticesTable, type NoticeRow } from './tables.ts';

type Terms = Pick<NoticeRow, 'runId' | 'level' | 'title' | 'text' | 'way' | 'feeCents' | 'payUntil'>;

export interface Notice extends Debt {
  /** Only an overdue invoice has any. */
  terms?: Terms;
}

type Amounts = Pick<NoticeRow, 'openCents' | 'earlierFeeCents' | 'feeCents'>;

export const ALREADY_PAID =
  'Falls Sie inzwischen gezahlt haben, betrachten Sie diese Nachricht bitte als gegenstandslos.';

export function assertOfficeDuns({ settings }: TenantRecord): void {
  if (settings.treasuryDuns) throw new Problem('dunning.byTreasury');
}

const isFee = ({ charge }: Claim): boolean => charge.dunnedPk !== null;

function measureNotice({ claims, terms }: Notice): Amounts {
  const [fees, billed] = partition(claims, isFee);
  return { openCents: sumClaims(billed), earlierFeeCents: sumClaims(fees), feeCents: terms?.feeCents ?? 0 };
}

export const sumAmounts = ({ openCents, earlierFeeCents, feeCents }: Amounts): Cents =>
  openCents + earlierFeeCents + feeCents;

/** The parts of the sum, without those that come to nothing. */
export const listAmounts = ({ openCents, earlierFeeCents, feeCents }: Amounts): [string, string][] =>
  Object.entries({
    'Offener Rechnungsbetrag': openCents,
    'Bisherige Mahngebühren': earlierFeeCents,
    Mahngebühr: feeCents,
  })
    .filter(([, cents]) => cents > 0)
    .map(([label, cents]) => [label, formatCents(cents)]);

const describeCharges = (claims: readonly Claim[]): [string, string][] =>
  [...groupBy(claims, ({ source }) => source)].map(([source, own]) => [
    findBookingId(source) || formatDate(source.timeUsed),
    `${own.map(({ charge }) => formatItem(charge.amount, charge.text)).join(', ')}\n${formatPeriod(defined(own[0]).charge)}`.trim(),
  ]);

/** After the date nobody is there to take the money. */
const isDueOnSite = ({ source, charge }: Claim): boolean =>
  source.paymentProvider === 'onSite' && charge.lineKey !== null && (charge.timeEnd ?? Infinity) > Date.now();

function writeMail(tenant: TenantRecord, notice: Notice): MailContent {
  const { recipient, claims, sources, invoice, terms } = notice;
  const first = defined(sources[0]);
  const id = findBookingId(first);
  const unbilled = sources.length > 1 ? 'Buchungen' : id ? `Buchung ${id}` : 'Nutzung';
  const matter = invoice ? `Rechnung ${invoice.letter.number}` : unbilled;
  const purpose =
    invoice?.letter.purpose ?? `${id || recipient.customerId} ${tenant.settings.paymentPurposeSuffix}`.trim();
  const dueDate = invoice?.letter.dueDate;
  const amounts = measureNotice(notice);
  const cents = sumAmounts(amounts);
  const level = terms?.level ? terms : undefined;
  const facts: [string, string][] = [
    ['Rechnung', (level && invoice?.letter.number) ?? ''],
    ...(dueDate ? [['Fällig am', formatDate(dueDate)] satisfies [string, string]] : describeCharges(claims)),
    ...(cents > amounts.openCents ? listAmounts(amounts) : []),
    ...(claims.every(isDueOnSite)
      ? [['Vor Ort zu zahlen', formatCents(cents)] satisfies [string, string]]
      : transferFactsOf({ issuer: issuerOf(tenant), purpose }, cents)),
    ['Bitte zahlen Sie bis', level ? formatDate(level.payUntil) : ''],
  ];
  // The payment page asks for a booking's price and no more.
  const isPaidOnline =
    sources.length === 1 &&
    isOnlineProvider(first.paymentProvider) &&
    amounts.feeCents === 0 &&
    claims.every(({ charge }) => charge.lineKey !== null);
  return {
    to: recipient.mail,
    subject: `${level?.title ?? 'Zahlungserinnerung'}: ${matter}`,
    blocks: [
      greeting(recipient.name),
      { text: level?.text ?? `für Ihre ${matter} ist noch ein Betrag offen. Bitte begleichen Sie ihn.` },
      knownFacts(facts),
      ...(isPaidOnline ? askForOnlinePayment({ tenantId: tenant.id, id }) : []),
      { text: ALREADY_PAID },
    ],
    documentPks: invoice && [invoice.pk],
  };
}

/**
 * The fee is no payment for a service, so it bears no tax and gets no invoice. It goes on the invoice's last source, where money
 * reaches it only after the invoice itself.
 */
function chargeFee({ settings }: TenantRecord, ledger: Ledger, { claims, invoice }: Notice, terms: Terms): void {
  const { source, charge } = defined(claims.findLast((claim) => !isFee(claim)));
  const income = claims.find((claim) => claim.charge.kind !== 'deposit')?.charge;
  const line = {
    kind: 'dunning',
    lineKey: null,
    text: `Mahngebühr zu ${defined(invoice).letter.number} (${terms.title})`,
    timeBegin: null,
    timeEnd: null,
    amount: 1,
    quantity: 1,
    unit: 'piece',
    grossCents: terms.feeCents,
    taxRate: 0,
    budgetAccount: settings.dunningBudgetAccount || (income?.budgetAccount ?? ''),
    costCentre: income?.costCentre ?? '',
  } as const;
  addCharge(ledger, source, line, 'none').dunnedPk = charge.documentPk;
}

type Verb = 'reminded' | 'dunned' | 'dunningHeld' | 'dunningResumed';

/** In the history of each booking, and of the customer for what concerns none. */
export const noteOnSources = (sources: readonly Source[], verb: Verb, note?: string): Happening[] =>
  uniqBy(
    sources.map(({ kind, sourceKey, customerPk }): Happening =>
      kind === 'booking'
        ? { action: `booking.${verb}`, subjectId: sourceKey, note }
        : { action: `customer.${verb}`, subjectId: customerIdOf(customerPk), note },
    ),
    ({ subjectId }) => subjectId,
  );

function noteNotice({ sources, invoice, terms }: Notice): Happening[] {
  if (!terms?.runId) return noteOnSources(sources, 'reminded');
  const fee = terms.feeCents > 0 ? `, Gebühr ${formatCents(terms.feeCents)}` : '';
  return noteOnSources(
    sources,
    'dunned',
    `${terms.title} zu ${invoice?.letter.number} per ${noticeWayLabels[terms.way]}${fee}`,
  );
}

/** The caller holds the locks of the claims. Letters are only recorded here, and printed from that record. */
export async function sendNotices(context: TenantContext, ledger: Ledger, notices: readonly Notice[]): Promise<void> {
  const { db, tenant } = context;
  const timeSent = ledger.time;
  await enqueue(
    db,
    mailJob,
    notices
      .filter(({ terms }) => terms?.way !== 'letter')
      .map((notice) => ({ bookingPk: notice.sources[0]?.bookingPk ?? undefined, payload: writeMail(tenant, notice) })),
  );
  await db.insert(
    noticesTable,
    notices.flatMap((notice) => {
      const { terms, invoice, sources } = notice;
      if (!terms || !invoice) return [];
      return { ...terms, ...measureNotice(notice), documentPk: invoice.pk, sourcePk: defined(sources[0]).pk, timeSent };
    }),
  );
  await db.insert(
    remindersTable,
    uniq(notices.flatMap(({ sources }) => sources)).map(({ pk }) => ({ sourcePk: pk, timeSent })),
  );
  for (const notice of notices) if (notice.terms?.feeCents) chargeFee(tenant, ledger, notice, notice.terms);
  await recordHistory(context, notices.flatMap(noteNotice));
}

export interface Sent {
  level: number;
  payUntil: string;
}

/** By invoice, the highest level that it has had and the last day that it was given. */
export async function findSent({ db }: TenantContext, documentPks: readonly number[]): Promise<Map<number, Sent>> {
  const rows = (await db
    .from(noticesTable)
    .whereIn('documentPk', documentPks)
    .groupBy('documentPk')
    .select('documentPk')
    .max({ level: 'level', payUntil: 'payUntil' })) as (Sent & { documentPk: number })[];
  return new Map(rows.map(({ documentPk, ...sent }) => [documentPk, sent]));
}
