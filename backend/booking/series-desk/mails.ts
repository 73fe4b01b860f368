/** One mail tells a club of all that an action on many series did to its own. */

import { group as groupBy } from 'd3-array';
import { sumBy, uniq, uniqBy } from 'es-toolkit';
import type { Issued } from '#backend/accounting/documents/issue.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { OutboxEntry } from '#backend/platform/jobs/outbox.ts';
import { knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatDate, formatPeriod } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { encloseDocuments, type OpenMail } from '../bookings/enclosures.ts';
import { listClosingBlocks, listNews } from '../bookings/mails.ts';
import type { BookingChange } from '../records/change.ts';
import {
  addressBooker,
  greetAll,
  loadRecipients,
  sortIntoMailings,
  type Addressee,
  type Mailing,
} from '../records/mailings.ts';
import { sumDeposits } from '../records/price-lines.ts';
import { describeItems, priceCentsOf, refundCentsOf } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { composeSeriesMail, formatPrice, selfServiceBlockOf, type News } from '../series/mails.ts';
import type { SeriesRecord } from '../series/tables.ts';

/** What one booker is told of one series. It is kept until the last batch is stored, and so holds no booking. */
interface SeriesNotice {
  addressee: Addressee;
  bookingPk: number;
  seriesId: string;
  /** If it is the only one of its mail, it lists every date. */
  alone: MailContent;
  summary: MailBlock[];
  closing: MailBlock[];
}

export interface Tidings {
  notices: SeriesNotice[];
  issued: Issued[];
}

export interface Wording {
  /** Follows "3 Serienbuchungen". */
  subject: string;
  /** Follows the greeting. */
  opening: string;
}

const STANDINGS: Partial<Record<News['occasion'], string>> = {
  requested: 'Angefragt',
  confirmed: 'Bestätigt',
  declined: 'Abgelehnt',
  cancelled: 'Storniert',
};

function describeSpan(news: readonly News[]): string {
  const [first, last] = [defined(news[0]).after, defined(news.at(-1)).after];
  const count = formatCount(news.length, 'Termin', 'Termine');
  return first === last
    ? formatPeriod(first)
    : `${count}\nErster: ${formatPeriod(first)}\nLetzter: ${formatPeriod(last)}`;
}

function summarize(series: SeriesRecord, news: readonly News[]): MailBlock {
  const dates = news.map(({ after }) => after);
  const booked = dates.filter(({ state }) => occupies(state));
  const skipped = booked.length > 0 ? series.skippedDates : [];
  const formatAny = (cents: number): string => (cents > 0 ? formatCents(cents) : '');
  return knownFacts([
    ['Seriennummer', series.id],
    ['Gruppe', series.team ?? ''],
    ['Angebot', describeItems(defined(dates[0]), '\n')],
    ['Rhythmus', describeRecurrence(series.rule, localDateOf(series.first.timeBegin))],
    ...[...groupBy(news, ({ occasion }) => occasion)].map(([occasion, own]): [string, string] => [
      STANDINGS[occasion] ?? 'Geändert',
      describeSpan(own),
    ]),
    ['Nicht gebucht', skipped.map(({ date, reason }) => `${formatDate(date)}: ${reason}`).join('\n')],
    ['Zusammen', booked.length > 0 ? formatPrice(sumBy(booked, priceCentsOf)) : ''],
    ['Kaution', formatAny(sumBy(booked, sumDeposits))],
    ['Wir erstatten Ihnen', formatAny(sumBy(dates, refundCentsOf))],
  ]);
}

/** Stores the changes to the dates of these series, and leaves it to the caller to mail what it answers. */
export async function storeUntold(
  context: TenantContext,
  catalogue: Catalogue,
  allSeries: readonly SeriesRecord[],
  changes: readonly BookingChange[],
): Promise<Tidings> {
  if (changes.length === 0) return { notices: [], issued: [] };
  const { tenant } = context;
  const posting = startPosting();
  const untold = changes.map((change) => ({ ...change, isAnnounced: true }));
  const stored = await storeChanges(context, catalogue, untold, { posting, mailsDocuments: true });
  const chooseRecipient = await loadRecipients(context.db, stored);
  const allNews = listNews(
    changes.map(({ before }, index) => {
      const after = defined(stored[index]);
      const recipient = chooseRecipient(after);
      return { before: before && { ...before, ...recipient }, after: { ...after, ...recipient } };
    }),
  );
  const groups = groupBy(
    allNews.toSorted((a, b) => (a.after.timeBegin ?? 0) - (b.after.timeBegin ?? 0)),
    ({ after }) => `${after.recurringBookingId} ${after.customerPk} ${after.mail}`,
  );
  const notices = [...groups.values()].map((news): SeriesNotice => {
    const { after: first } = defined(news[0]);
    const series = defined(allSeries.find(({ id }) => id === first.recurringBookingId));
    const [closing, link] = [listClosingBlocks(tenant, catalogue, first), selfServiceBlockOf(tenant, series)];
    return {
      addressee: addressBooker(first),
      bookingPk: first.pk,
      seriesId: series.id,
      alone: composeSeriesMail(series, news, [...closing, link]),
      summary: [summarize(series, news), { ...link, isSecondary: true }],
      closing: closing.filter((block) => 'text' in block),
    };
  });
  return { notices, issued: posting.issued };
}

function composeMail(mailing: Mailing<SeriesNotice>, { subject, opening }: Wording): OpenMail {
  const { to, alsoTo, items: notices } = mailing;
  const { bookingPk, alone } = defined(notices[0]);
  const customerPks = notices.map(({ addressee }) => addressee.customerPk);
  if (notices.length === 1) return { bookingPk, customerPks, payload: alone, closing: [] };
  const count = formatCount(uniq(notices.map(({ seriesId }) => seriesId)).length, 'Serienbuchung', 'Serienbuchungen');
  return {
    bookingPk,
    customerPks,
    payload: {
      to,
      alsoTo,
      subject: `${count} ${subject}`,
      blocks: [greetAll(mailing), { text: opening }, ...notices.flatMap(({ summary }) => summary)],
      calendarEntries: notices.flatMap((notice) => notice.alone.calendarEntries ?? []),
    },
    closing: uniqBy(
      notices.flatMap(({ closing }) => closing),
      (block) => JSON.stringify(block),
    ),
  };
}

export async function composeMails(
  db: TenantDb,
  tidings: readonly Tidings[],
  wording: Wording,
): Promise<OutboxEntry<MailContent>[]> {
  const notices = tidings.flatMap((batch) => batch.notices);
  const mailings = await sortIntoMailings(db, notices, ({ addressee }) => addressee);
  return encloseDocuments(
    mailings.map((mailing) => composeMail(mailing, wording)),
    tidings.flatMap(({ issued }) => issued),
  );
}
