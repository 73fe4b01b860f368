/** One mail tells the booker of all that happened to a series in one step. */

import { group as groupBy } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { OutboxEntry } from '#backend/platform/jobs/outbox.ts';
import { greeting, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { defined } from '#common/defined.ts';
import { occupies, type BookingState } from '#common/domain/booking-state.ts';
import { formatCount, formatDate, formatDay, formatPeriod } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { FREE_LABEL } from '#common/domain/price-labels.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { announceRefund } from '../billing/mails.ts';
import { listAnswerFacts } from '../records/answers.ts';
import { entriesToMail } from '../records/calendar-entries.ts';
import type { BookingChange } from '../records/change.ts';
import { sumDeposits } from '../records/price-lines.ts';
import { describeItems, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { findSeries } from './queries.ts';
import type { SeriesRecord } from './tables.ts';

/** A change that its booker has to hear of. */
export interface News extends BookingChange {
  occasion: BookingState | 'reopened' | 'changed' | 'changedRequest';
}

const WORDING: Record<News['occasion'], { subject: (dates: number) => string; opening: string }> = {
  requested: {
    subject: () => ' ist eingegangen',
    opening:
      'Diese Termine sind für Sie reserviert. Wir prüfen Ihre Anfrage und melden uns, sobald sie freigegeben ist:',
  },
  confirmed: { subject: () => ' ist bestätigt', opening: 'Diese Termine sind freigegeben und damit verbindlich:' },
  declined: {
    subject: (dates) => `: ${formatCount(dates, 'Termin wurde', 'Termine wurden')} abgelehnt`,
    opening: 'Diese Termine können wir leider nicht annehmen:',
  },
  cancelled: {
    subject: (dates) => `: ${formatCount(dates, 'Termin wurde', 'Termine wurden')} storniert`,
    opening: 'Diese Termine wurden storniert:',
  },
  reopened: {
    subject: (dates) => `: ${formatCount(dates, 'Termin ist', 'Termine sind')} nicht mehr bestätigt`,
    opening: 'Die Freigabe dieser Termine haben wir zurückgenommen. Sie bleiben reserviert, bis wir entschieden haben:',
  },
  changed: { subject: () => ' wurde geändert', opening: 'Diese Termine wurden geändert. Es gilt nun:' },
  changedRequest: {
    subject: () => ' wurde geändert und ist noch nicht bestätigt',
    opening: 'Diese Termine wurden geändert. Sie sind noch nicht freigegeben. Angefragt ist nun:',
  },
};

export const formatPrice = (cents: number): string => (cents === 0 ? FREE_LABEL : formatCents(cents));

/** Empty unless the reader knew this booking at another price. */
export function describeFormerPrice({ before, after }: News): string {
  if (!before || before.mail !== after.mail || !occupies(before.state) || !occupies(after.state)) return '';
  return priceCentsOf(before) === priceCentsOf(after) ? '' : formatPrice(priceCentsOf(before));
}

function sectionOf(occasion: News['occasion'], news: readonly News[], usualItems: string): MailBlock[] {
  const dates = news.map(({ after }) => after);
  const isBooked = dates.every(({ state }) => occupies(state));
  const lineOf = (entry: News): [string, string] => {
    const { after: date } = entry;
    const items = describeItems(date);
    const formerPrice = describeFormerPrice(entry);
    const price = formatPrice(priceCentsOf(date)) + (formerPrice && ` (bisher ${formerPrice})`);
    const deposit = sumDeposits(date) > 0 && `Kaution ${formatCents(sumDeposits(date))}`;
    const details = [formatPeriod(date), items !== usualItems && items, isBooked && price, isBooked && deposit];
    return [date.id, details.filter(Boolean).join(' · ')];
  };
  const reasons = uniq(dates.map(({ rejectionReason }) => rejectionReason).filter(Boolean));
  const closing: [string, string][] = isBooked
    ? [['Zusammen', formatPrice(sum(dates.map(priceCentsOf)))]]
    : reasons.map((reason) => ['Begründung', reason]);
  return [{ text: WORDING[occasion].opening }, { facts: [...news.map(lineOf), ...closing] }];
}

function skippedSectionOf({ skippedDates }: SeriesRecord): MailBlock[] {
  const ahead = skippedDates.filter(({ date }) => date >= localDateOf(Date.now()));
  if (ahead.length === 0) return [];
  return [
    { text: 'An diesen Tagen ist nichts gebucht:' },
    { facts: ahead.map(({ date, reason }) => [formatDay(date), reason]) },
  ];
}

/** Without the status page, a date is cancelled by its own number. */
export function selfServiceBlockOf(
  { id, settings }: TenantRecord,
  series: SeriesRecord,
): { button: string; url: string } {
  return settings.enablePublicStatusView
    ? { button: 'Termine ansehen oder stornieren', url: `/booking/status/${id}?id=${series.id}&kind=series` }
    : { button: 'Einen Termin stornieren', url: `/booking/request-reject/${id}` };
}

export function composeSeriesMail(series: SeriesRecord, news: readonly News[], closing: MailBlock[]): MailContent {
  const { after: first, occasion } = defined(news[0]);
  const sections = groupBy(news, (entry) => entry.occasion);
  const rhythm = describeRecurrence(series.rule, localDateOf(series.first.timeBegin));
  return {
    to: first.mail,
    subject: `Ihre Serienbuchung ${series.id}${WORDING[sections.size > 1 ? 'changed' : occasion].subject(news.length)}`,
    blocks: [
      greeting(first.name),
      { text: 'hier ist der neue Stand Ihrer Serienbuchung.' },
      {
        facts: [
          ['Seriennummer', series.id],
          ['Angebot', describeItems(first, '\n')],
          ['Rhythmus', `${rhythm}, bis ${formatDate(series.rule.repeatUntil)}`],
          ...listAnswerFacts(first.answers),
        ],
      },
      ...[...sections].flatMap(([kind, entries]) => sectionOf(kind, entries, describeItems(first))),
      ...(news.some(({ before }) => !before) ? skippedSectionOf(series) : []),
      ...announceRefund(news.map(({ after }) => after)),
      ...closing,
    ],
    calendarEntries: entriesToMail(news),
  };
}

/** The news that go into a series' mail, by mail. A change to one date alone is told like that of any booking. */
export const newsOfSeries = (news: readonly News[]): News[][] =>
  [
    ...groupBy(
      news.filter(({ after }) => after.recurringBookingId),
      ({ after }) => `${after.recurringBookingId} ${after.mail}`,
    ).values(),
  ]
    .filter((group) => group.length > 1 || !group[0]?.before)
    .map((group) => group.toSorted((a, b) => (a.after.timeBegin ?? 0) - (b.after.timeBegin ?? 0)));

/** `closingOf` gives what a mail about that booking alone would end with. */
export async function seriesMailsOf(
  db: TenantDb,
  tenant: TenantRecord,
  groups: readonly News[][],
  closingOf: (booking: BookingRecord) => MailBlock[],
): Promise<OutboxEntry<MailContent>[]> {
  if (groups.length === 0) return [];
  const found = await findSeries(db, uniq(groups.flat().flatMap(({ after }) => after.recurringBookingId ?? [])));
  return groups.map((news) => {
    const { after } = defined(news[0]);
    const series = defined(found.find(({ id }) => id === after.recurringBookingId));
    return {
      bookingPk: after.pk,
      payload: composeSeriesMail(series, news, [...closingOf(after), selfServiceBlockOf(tenant, series)]),
    };
  });
}
