import { group as groupBy } from 'd3-array';
import ICAL from 'ical.js';
import { Temporal } from 'temporal-polyfill';
import { TIME_ZONE } from '#common/domain/format.ts';
import { addMonths, instantAt, localDateOf } from '#common/domain/time.ts';
import { MAX_ROWS, tooManyRows, UnreadableFile } from '../limits.ts';

/** A repeat with no end is taken up to the end of the year after next, so that a second run finds the same dates. */
const horizon = (): number => instantAt(addMonths(`${localDateOf(Date.now()).slice(0, 4)}-01-01`, 36));

const TIME_PROPERTIES = ['dtstart', 'dtend', 'exdate', 'rdate', 'recurrence-id'];
const WINDOWS_NAMES = /^(W\. Europe|Central Europe(an)?|Romance) Standard Time$|Berlin/;

/** A zone that the file names but does not define. */
class NamedZone extends ICAL.Timezone {
  readonly #name: string;

  constructor(tzid: string) {
    super({ tzid });
    this.#name = WINDOWS_NAMES.test(tzid) ? TIME_ZONE : tzid;
  }

  override utcOffset({ year, month, day, hour, minute }: ICAL.Time): number {
    try {
      return (
        Temporal.ZonedDateTime.from({ year, month, day, hour, minute, timeZone: this.#name }).offsetNanoseconds / 1e9
      );
    } catch {
      throw new UnreadableFile(`Die Zeitzone „${this.#name}“ ist unbekannt.`);
    }
  }
}

/** Gives every time a zone that can be resolved; one without any is the town's. */
function settleZones(calendar: ICAL.Component, event: ICAL.Component): void {
  for (const property of TIME_PROPERTIES.flatMap((name) => event.getAllProperties(name))) {
    const tzid = (property.getParameter('tzid') as string | undefined) ?? TIME_ZONE;
    property.setParameter('tzid', tzid);
    if (!calendar.getTimeZoneByID(tzid) && !ICAL.TimezoneService.has(tzid))
      ICAL.TimezoneService.register(new NamedZone(tzid));
  }
}

const instantOf = (time: ICAL.Time): number => (time.isDate ? instantAt(time.toString()) : time.toUnixTime() * 1000);

interface Occurrence {
  item: ICAL.Event;
  startDate: ICAL.Time;
  endDate: ICAL.Time;
}

const occurrenceOf = (item: ICAL.Event): Occurrence => ({ item, startDate: item.startDate, endDate: item.endDate });

const isException = (component: ICAL.Component): boolean => component.hasProperty('recurrence-id');

/** The dates of one entry: its repeats, less the excluded ones, with the changed ones in their place. */
function* occurrencesOf(versions: ICAL.Component[]): Generator<Occurrence> {
  const exceptions = versions.filter(isException).map((component) => new ICAL.Event(component, { exceptions: [] }));
  yield* exceptions.map(occurrenceOf);
  const replaced = new Set(exceptions.map(({ recurrenceId }) => instantOf(recurrenceId)));

  for (const master of versions.filter((component) => !isException(component))) {
    const event = new ICAL.Event(master, { exceptions });
    const until = master.getAllProperties('rrule').every((rule) => (rule.getFirstValue() as ICAL.Recur).isFinite())
      ? Infinity
      : horizon();
    const dates = event.iterator();
    for (let next = dates.next(); next && instantOf(next) < until; next = dates.next()) {
      if (!replaced.has(instantOf(next)))
        yield event.isRecurring() ? event.getOccurrenceDetails(next) : occurrenceOf(event);
    }
  }
}

function rowOf({ item, startDate, endDate }: Occurrence): string[] {
  const [from = '', until = ''] = [startDate, endDate].map((time) => new Date(instantOf(time)).toISOString());
  const mail = /^mailto:(.+)/i.exec(item.organizer ?? '')?.[1] ?? '';
  return [item.location ?? '', from, until, item.summary ?? '', mail, (item.description ?? '').slice(0, 2000)];
}

/** A calendar as a table with one row per date, in order. */
export function readCalendar(text: string): string[][] {
  const parsed = ICAL.parse(text.trim()) as unknown[];
  const calendars = (typeof parsed[0] === 'string' ? [parsed] : parsed).map(
    (data) => new ICAL.Component(data as unknown[]),
  );
  const events = calendars.flatMap((calendar) => {
    const found = calendar.getAllSubcomponents('vevent').filter((event) => event.hasProperty('dtstart'));
    for (const event of found) settleZones(calendar, event);
    return found;
  });

  const rows: string[][] = [];
  for (const versions of groupBy(events, (event) => event.getFirstPropertyValue('uid') ?? event).values()) {
    for (const occurrence of occurrencesOf(versions)) {
      if (occurrence.item.component.getFirstPropertyValue('status') === 'CANCELLED') continue;
      if (rows.push(rowOf(occurrence)) > MAX_ROWS) throw tooManyRows();
    }
  }
  return [
    ['Objekt', 'Von', 'Bis', 'Name', 'E-Mail', 'Kommentar'],
    ...rows.toSorted(([, a = ''], [, b = '']) => a.localeCompare(b)),
  ];
}
