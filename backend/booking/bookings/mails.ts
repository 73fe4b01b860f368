import { isDeepStrictEqual } from 'node:util';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue, outboxTable } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { plainTextOf } from '#backend/platform/rich-text.ts';
import { awaitsDecision, isDeletionMailed, occupies } from '#common/domain/booking-state.ts';
import { isOver } from '#common/domain/confirmation.ts';
import { formatDate, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { FREE_LABEL } from '#common/domain/price-labels.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { announceRefund } from '../billing/mails.ts';
import { presentFees } from '../fee-presenter.ts';
import { paymentBlocksOf } from '../online-payments/mails.ts';
import { listAnswerFacts } from '../records/answers.ts';
import { entriesToMail } from '../records/calendar-entries.ts';
import { changesState, type BookingChange } from '../records/change.ts';
import { addUpBooking, sumDeposits } from '../records/price-lines.ts';
import { isVouchedFor } from '../records/proof.ts';
import { describeItems, describePlaces, isPaid, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { rejected } from '../records/transitions.ts';
import { selfServiceBlocks } from '../self-service/mails.ts';
import { describeFormerPrice, newsOfSeries, seriesMailsOf, type News } from '../series/mails.ts';
import {
  bringsNewTickets,
  composeTicketMail,
  describeTickets,
  encloseTickets,
  hasTicketsToMail,
} from '../tickets/mails.ts';
import { detailLinksOf } from './detail-links.ts';

const WORDING: Record<News['occasion'], { subject: string; opening: string }> = {
  requested: {
    subject: 'ist eingegangen',
    opening:
      'vielen Dank für Ihre Anfrage. Wir prüfen sie und melden uns, sobald sie freigegeben ist. Bis dahin ist für Sie reserviert.',
  },
  confirmed: {
    subject: 'ist bestätigt',
    opening: 'Ihre Buchung ist freigegeben und damit verbindlich. Wir freuen uns auf Sie.',
  },
  declined: { subject: 'wurde abgelehnt', opening: 'leider können wir Ihre Anfrage nicht annehmen.' },
  cancelled: { subject: 'wurde storniert', opening: 'Ihre Buchung wurde storniert.' },
  reopened: {
    subject: 'ist nicht mehr bestätigt',
    opening:
      'wir haben die Freigabe Ihrer Buchung zurückgenommen. Wir prüfen sie erneut und melden uns. Bis dahin bleibt für Sie reserviert.',
  },
  changed: { subject: 'wurde geändert', opening: 'Ihre Buchung wurde geändert. Es gelten nun diese Angaben:' },
  changedRequest: {
    subject: 'wurde geändert und ist noch nicht bestätigt',
    opening:
      'Ihre Anfrage wurde geändert. Sie ist noch nicht freigegeben; wir melden uns, sobald wir entschieden haben. Angefragt ist nun:',
  },
};

function describePrice(booking: BookingRecord): string {
  const { priceCents, taxCents } = addUpBooking(booking);
  if (priceCents === 0) return FREE_LABEL;
  return formatCents(priceCents) + (taxCents > 0 ? ` (inkl. ${formatCents(taxCents)} MwSt.)` : '');
}

/** How the price came about, and what can be owed besides it. */
function describeFees(booking: BookingRecord): [string, string][] {
  const { priceLines, depositEur, readings, cancellationFees } = presentFees(booking);
  const charged = priceLines.filter(({ isDeposit }) => !isDeposit);
  const lines = charged.length > booking.items.length ? charged : [];
  const findDay = (daysBefore: number): string => formatDate(addDays(localDateOf(booking.timeBegin ?? 0), -daysBefore));
  return [
    ['Davon', lines.map(({ name, totalEur }) => `${name}: ${formatEuros(totalEur)}`).join('\n')],
    ['Kaution', depositEur > 0 ? formatEuros(depositEur) : ''],
    ['Nach Verbrauch', readings.map(({ name, description }) => `${name}: ${description}`).join('\n')],
    [
      'Stornogebühr',
      cancellationFees.map(({ daysBefore, eur }) => `ab ${findDay(daysBefore)}: ${formatEuros(eur)}`).join('\n'),
    ],
  ];
}

function factsOf(news: News): MailBlock {
  const { after: booking } = news;
  const facts: [string, string][] = [
    ['Buchungsnummer', booking.id],
    ['Angebot', describeItems(booking, '\n')],
    ['Zeitraum', formatPeriod(booking)],
    ['Ort', describePlaces(booking)],
    occupies(booking.state) ? ['Preis', describePrice(booking)] : ['Begründung', booking.rejectionReason],
    ['Bisheriger Preis', describeFormerPrice(news)],
    ...(occupies(booking.state) ? describeFees(booking) : []),
    ...listAnswerFacts(booking.answers),
    // Staff can write there too, so it is not called the booker's own.
    ['Anmerkung zur Buchung', booking.comment],
  ];
  return knownFacts(facts);
}

const notesOf = ({ bookables }: Catalogue, booking: BookingRecord): MailBlock[] =>
  booking.items
    .map(({ bookableId }) => ({ text: plainTextOf(bookables.get(bookableId)?.bookingNotes ?? '') }))
    .filter(({ text }) => text);

const remindOfPaymentOnSite = (booking: BookingRecord): MailBlock[] =>
  booking.paymentProvider === 'onSite' && !isPaid(booking) ? [{ text: 'Bitte zahlen Sie vor Ort.' }] : [];

/** What is still to pay, the notes of its offers, and the links to them. */
export const listClosingBlocks = (tenant: TenantRecord, catalogue: Catalogue, booking: BookingRecord): MailBlock[] => [
  ...(booking.state === 'confirmed'
    ? [...paymentBlocksOf(booking), ...remindOfPaymentOnSite(booking), ...notesOf(catalogue, booking)]
    : []),
  ...detailLinksOf(tenant, catalogue, booking),
];

/** Two rooms may share a title, and a ticket stays the same when its event changes places. */
const listTerms = (booking: BookingRecord): unknown[] => [
  priceCentsOf(booking),
  sumDeposits(booking),
  formatPeriod(booking),
  describeItems(booking),
  ...booking.items.map(({ bookableId, snapshot }) => (snapshot.eventId ? snapshot.location : bookableId)),
];

/**
 * Until its link is used, an address may be a stranger's, who must not get the guest's text.
 * Only an unproved request that waits for a clerk hears what becomes of it.
 */
export const mayBeStrangers = ({ before, after }: BookingChange): boolean =>
  after.isUnproved && (!before || !awaitsDecision(before) || before.mail !== after.mail);

/** A guest's online payment needs no link. While it has not come, mails leave out what the guest typed. */
export function withoutGuestText<Change extends BookingChange>(change: Change): Change {
  const { before, after } = change;
  const isUnpaidHold = before !== null && before.holdUntil !== null && after.state !== 'confirmed';
  return isUnpaidHold && !isVouchedFor(after)
    ? { ...change, after: { ...after, name: '', comment: '', answers: [] } }
    : change;
}

/** What the booker has to hear of: a new state, and another time, offer, place or price. */
function occasionOf(change: BookingChange): News['occasion'] | null {
  const { before, after, isQuiet, isAnnounced } = change;
  if (isQuiet || isAnnounced || !after.mail || after.holdUntil !== null || mayBeStrangers(change)) return null;
  if (!before) return occupies(after.state) ? after.state : null;
  // A corrected address has heard nothing so far, and is told how the booking stands.
  if (before.mail !== after.mail && !isOver(after, Date.now())) return after.state;
  if (before.state === 'confirmed' && after.state === 'requested') return 'reopened';
  if (changesState(change) || before.isUnproved !== after.isUnproved) return after.state;
  if (!occupies(after.state) || isDeepStrictEqual(listTerms(before), listTerms(after))) return null;
  return after.state === 'confirmed' ? 'changed' : 'changedRequest';
}

function mailOf(news: News, closing: MailBlock[]): MailContent {
  const { after: booking, occasion } = news;
  const { subject, opening } = WORDING[occasion];
  return {
    to: booking.mail,
    subject: `Ihre Buchung ${booking.id} ${subject}`,
    blocks: [greeting(booking.name), { text: opening }, factsOf(news), ...announceRefund([booking]), ...closing],
    calendarEntries: entriesToMail([news]),
  };
}

/** The dates of one series are told in one mail. */
export async function queueNews(context: TenantContext, news: readonly News[], catalogue: Catalogue): Promise<void> {
  const { db, tenant } = context;
  const ofSeries = newsOfSeries(news);
  const toldTogether = new Set(ofSeries.flat());
  await enqueue(db, mailJob, [
    ...news
      .filter((entry) => !toldTogether.has(entry))
      .map((entry) => ({
        bookingPk: entry.after.pk,
        payload: {
          ...mailOf(entry, [
            ...describeTickets(context, entry),
            ...listClosingBlocks(tenant, catalogue, entry.after),
            ...selfServiceBlocks(tenant, catalogue, entry.after),
          ]),
          ...encloseTickets(context, [entry.after]),
        },
      })),
    ...(await seriesMailsOf(db, tenant, ofSeries, (booking) => listClosingBlocks(tenant, catalogue, booking))),
    ...[...toldTogether]
      .filter(({ after }) => hasTicketsToMail(context, after))
      .map((entry) => composeTicketMail(context, entry)),
  ]);
}

export const listNews = (changes: readonly BookingChange[]): News[] =>
  changes.flatMap((change) => {
    const occasion = occasionOf(change);
    return occasion ? { ...withoutGuestText(change), occasion } : [];
  });

export async function queueBookingMails(
  context: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
): Promise<void> {
  await queueNews(context, listNews(changes), catalogue);
  // A payment changes nothing else that the booker has to hear of.
  const onlyTickets = changes.filter(
    (change) => !change.isAnnounced && !occasionOf(change) && bringsNewTickets(context, change),
  );
  await enqueue(
    context.db,
    mailJob,
    onlyTickets.map((change) => composeTicketMail(context, change)),
  );
}

/** Call it before the booking is deleted. Its mails go with it, so the last word must belong to no booking. */
export async function queueDeletionMail({ db }: TenantContext, before: BookingRecord): Promise<void> {
  if (isDeletionMailed(before, Date.now())) {
    const after = { ...rejected(before, 'office'), version: before.version + 1 };
    await enqueue(db, mailJob, [{ payload: mailOf({ before, after, occasion: 'cancelled' }, []) }]);
  } else if (!occupies(before.state)) {
    // A rejection that was deleted right away, or while the mail server was down, must still get out.
    const mails = db.shared(outboxTable).where({ bookingPk: before.pk, kind: mailJob.kind, state: 'pending' });
    await mails.orderBy('pk', 'desc').limit(1).update({ bookingPk: null });
  }
}
