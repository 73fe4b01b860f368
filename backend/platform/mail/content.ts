import type { CalendarEntry } from './icalendar.ts';

/** All text is plain; the layout escapes it. */
export type MailBlock =
  | { text: string }
  | { facts: [label: string, value: string][] }
  /** `url` may be a path on this server. */
  | { button: string; url: string; isSecondary?: true };

/** What a mail says. It is fixed when the mail is queued, and laid out when it is sent. */
export interface MailContent {
  to: string;
  /** Further recipients, such as the coaches of one club. None of them is shown another's address. */
  alsoTo?: string[];
  subject: string;
  blocks: MailBlock[];
  /** Issued documents, which are attached as PDF. */
  documentPks?: number[];
  /** A season's notice, which is attached as PDF. */
  noticeId?: string;
  /** The numbers of the bookings whose valid tickets are attached as one PDF. */
  ticketsOfBookings?: string[];
  /** Attached as one iCalendar file. */
  calendarEntries?: CalendarEntry[];
}

export const listRecipients = ({ to, alsoTo = [] }: Partial<MailContent>): string[] => (to ? [to, ...alsoTo] : []);

export const greeting = (name: string): MailBlock => ({ text: name ? `Guten Tag ${name},` : 'Guten Tag,' });

/** A table of facts, without those that have no value. */
export const knownFacts = (facts: readonly [string, string][]): MailBlock => ({
  facts: facts.filter(([, value]) => value),
});
