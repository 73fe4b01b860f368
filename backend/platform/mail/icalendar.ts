/** Writes iCalendar (RFC 5545). Times are in UTC, which every program reads alike on both sides of a clock change. */

import type {
  ICalCalendar,
  ICalCalendarData,
  ICalCalendarMethod,
  ICalEventData,
  ICalEventStatus,
} from 'ical-generator';
import type { Interval } from '#common/domain/intervals.ts';
import { localTimeOf, wallClockOf } from '#common/domain/time.ts';

export interface CalendarEntry extends Interval {
  /** The same in every mail and feed, so that a later one replaces the entry. */
  uid: string;
  /** Of two versions, a calendar keeps the higher. */
  sequence: number;
  status: 'TENTATIVE' | 'CONFIRMED' | 'CANCELLED';
  summary: string;
  location: string;
  description: string;
}

/** Many calendars show no status, so the title says it too. */
const STATUS_PREFIXES = { TENTATIVE: 'Angefragt: ', CONFIRMED: '', CANCELLED: 'Storniert: ' };

const REFRESH_SECONDS = 3600;

function timesOf({ timeBegin, timeEnd }: Interval): Pick<ICalEventData, 'start' | 'end' | 'allDay'> {
  const allDay = localTimeOf(timeBegin) === '00:00' && localTimeOf(timeEnd) === '00:00';
  const dateOf = (instant: number): Date => new Date(allDay ? wallClockOf(instant) : instant);
  return { start: dateOf(timeBegin), end: dateOf(timeEnd), allDay };
}

const eventOf = (entry: CalendarEntry): ICalEventData => ({
  ...timesOf(entry),
  id: `${entry.uid}@belegwerk`,
  sequence: entry.sequence,
  status: entry.status as ICalEventStatus,
  summary: STATUS_PREFIXES[entry.status] + entry.summary,
  location: entry.location || null,
  description: entry.description || null,
});

async function calendarOf(data: ICalCalendarData): Promise<ICalCalendar> {
  const { ICalCalendar } = await import('ical-generator');
  return new ICalCalendar({ prodId: { company: 'Belegwerk', product: 'Belegwerk', language: 'DE' }, ...data });
}

const FIRST_EVENT = '\r\nBEGIN:VEVENT';
const END = '\r\nEND:VCALENDAR';

/** Written batch by batch, so that a feed can be of any length. The library writes only whole calendars. */
export async function* writeFeed(name: string, batches: AsyncIterable<CalendarEntry[]>): AsyncGenerator<string> {
  yield (await calendarOf({ name, ttl: REFRESH_SECONDS })).toString().slice(0, -END.length);
  for await (const entries of batches) {
    if (entries.length === 0) continue;
    const text = (await calendarOf({ events: entries.map(eventOf) })).toString();
    yield text.slice(text.indexOf(FIRST_EVENT), -END.length);
  }
  yield `${END}\r\n`;
}

interface Parties {
  organizer: { name: string; email: string };
  attendees: string[];
}

/**
 * One entry travels as an invitation or its cancellation, which mail programs apply to the calendar themselves.
 * RFC 5546 allows those for one UID only, and an invitation needs an attendee. Anything else is published as a file to open.
 */
export async function calendarAttachmentOf(
  entries: readonly CalendarEntry[],
  { organizer, attendees: emails }: Parties,
): Promise<{ filename: string; contentType: string; content: string }> {
  const isSingle = entries.length === 1;
  const attendees = isSingle ? emails.map((email) => ({ email, rsvp: false })) : [];
  const isCancellation = isSingle && entries[0]?.status === 'CANCELLED';
  const method = isCancellation ? 'CANCEL' : attendees.length > 0 ? 'REQUEST' : 'PUBLISH';
  const events = entries.map((entry) => ({ ...eventOf(entry), organizer, attendees }));
  const calendar = await calendarOf({ method: method as ICalCalendarMethod, events });
  return {
    filename: isSingle ? 'Termin.ics' : 'Termine.ics',
    contentType: `text/calendar; charset=utf-8; method=${method}`,
    content: `${calendar.toString()}\r\n`,
  };
}
