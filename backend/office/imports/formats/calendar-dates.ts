/** The dates of one entry as Outlook shows them: its repeats, less the excluded ones, with the changed ones in their place. */

import { group } from 'd3-array';
import { Temporal } from 'temporal-polyfill';
import { DAY_MS, localDateOf, wallClockOf } from '#common/domain/time.ts';
import { UnreadableEntry, type Component, type Property } from './calendar-entries.ts';
import { parseTime, RepeatRule, startOfDay } from './calendar-rules.ts';
import { townZone, utcZone, type Zone } from './calendar-zones.ts';

export type ZoneFinder = (name: string) => Zone;

interface Time {
  wallClock: number;
  zone: Zone;
  isDate: boolean;
}

export interface CalendarDate {
  /** The component that has its title and place. */
  event: Component;
  begin: number;
  end: number;
}

/** A date before any change. `findEnd` gives the end for its start. */
interface PlannedDate {
  start: Time;
  findEnd: (start: Time) => number;
}

const toInstant = ({ wallClock, zone }: Time): number => zone(wallClock);

/** A repeat with no end is taken up to the end of the year after next, so that a second run finds the same dates. */
export const findLastYear = (): number => Number(localDateOf(Date.now()).slice(0, 4)) + 2;

const LAST_WALL_CLOCK = Date.parse('9999-01-01');

export const readSequence = (event: Component): number => Number(event.readText('sequence')) || 0;

/** A time with no zone is in that of its entry, and else the town's. */
function readTime({ value, parameters }: Property, findZone: ZoneFinder, ownZone = townZone): Time {
  const { wallClock, isDate, isUtc } = parseTime(value);
  if (isDate) return { wallClock, zone: townZone, isDate };
  return { wallClock, zone: isUtc ? utcZone : parameters.tzid ? findZone(parameters.tzid) : ownZone, isDate };
}

/** Exchange names a whole day by its midnight, in the calendar's zone or in UTC. Others end a day at 23:59:59 UTC. */
function toWholeDay({ wallClock, zone }: Time): Time {
  const isInstant = zone === utcZone && (wallClock + 1000) % DAY_MS !== 0;
  return { wallClock: startOfDay(isInstant ? wallClockOf(wallClock) : wallClock), zone: townZone, isDate: true };
}

/** Days keep the wall clock across a clock change, while hours elapse. */
function parseDuration(text: string): PlannedDate['findEnd'] {
  try {
    const duration = Temporal.Duration.from(text);
    const days = duration.weeks * 7 + duration.days;
    const elapsed = duration.with({ weeks: 0, days: 0 }).total('milliseconds');
    return ({ wallClock, zone, isDate }) =>
      isDate ? zone(wallClock + (days * DAY_MS + elapsed || DAY_MS)) : zone(wallClock + days * DAY_MS) + elapsed;
  } catch {
    throw new UnreadableEntry(`„${text}“ ist keine gültige Dauer.`);
  }
}

function measureLength(first: Time, end: Time): PlannedDate['findEnd'] {
  const length = end.wallClock - first.wallClock;
  if (first.zone !== end.zone) return (start) => toInstant(start) + toInstant(end) - toInstant(first);
  return ({ wallClock, zone }) => zone(wallClock + (length === 0 && first.isDate ? DAY_MS : length));
}

function readFirstDate(event: Component, findZone: ZoneFinder): PlannedDate {
  if (event.damagedLine) throw new UnreadableEntry(`Die Zeile „${event.damagedLine}“ ist beschädigt.`);
  const [from, until, duration] = [
    event.find('dtstart') ?? event.find('recurrence-id'),
    event.find('dtend'),
    event.find('duration'),
  ];
  if (!from) throw new UnreadableEntry('Der Eintrag hat keinen Beginn.');
  let start = readTime(from, findZone);
  let end = until ? readTime(until, findZone, start.zone === utcZone ? townZone : start.zone) : start;
  if (event.says('x-microsoft-cdo-alldayevent', 'TRUE') && (end.wallClock - start.wallClock) % DAY_MS === 0)
    [start, end] = [toWholeDay(start), toWholeDay(end)];
  return { start, findEnd: duration && !until ? parseDuration(duration.value) : measureLength(start, end) };
}

const splitValues = (property: Property): Property[] =>
  property.value.split(',').flatMap((value) => (value.trim() ? { ...property, value } : []));

function expandRule(rule: RepeatRule, start: Time): Time[] {
  const { until, count } = rule;
  let limit = count ? Infinity : townZone(Date.UTC(findLastYear() + 1, 0)) - 1;
  if (until) {
    const last = { ...until, zone: until.isUtc ? utcZone : start.zone };
    const isByDay = start.isDate || until.isDate;
    limit = isByDay ? start.zone(toWholeDay(last).wallClock + DAY_MS) - 1 : toInstant(last);
  }
  return rule
    .expand(start.wallClock, Math.min(limit + DAY_MS, LAST_WALL_CLOCK))
    .map((wallClock) => ({ ...start, wallClock }))
    .filter((time) => toInstant(time) <= limit);
}

/** The start is the first date and counts as one, even where it is off the rule. A rule that ends before it has none. */
function repeatStart(rule: RepeatRule, start: Time): Time[] {
  const times = expandRule(rule, start);
  if (times[0]?.wallClock === start.wallClock) return times;
  const hasEnded = rule.until && times.length === 0 && rule.until.wallClock < startOfDay(start.wallClock);
  return hasEnded ? [] : [start, ...times].slice(0, rule.count);
}

function readExtraDate(property: Property, first: PlannedDate, findZone: ZoneFinder): PlannedDate {
  const [from = '', until] = property.value.split('/');
  const read = (value: string): Time => readTime({ ...property, value }, findZone, first.start.zone);
  const start = read(from);
  if (until) return { start, findEnd: /^\+?P/.test(until) ? parseDuration(until) : measureLength(start, read(until)) };
  if (first.start.isDate) return { ...first, start: toWholeDay(start) };
  if (!start.isDate) return { ...first, start };
  const timeOfDay = first.start.wallClock - startOfDay(first.start.wallClock);
  return { ...first, start: { ...first.start, wallClock: start.wallClock + timeOfDay } };
}

export const readRules = (event: Component, name = 'rrule'): RepeatRule[] =>
  event.findAll(name).map(({ value }) => new RepeatRule(value));

/** The dates that an entry plans, which its exceptions name by their start or their day. */
class Plan {
  readonly first: PlannedDate;
  readonly dates: PlannedDate[];
  readonly #byInstant: Map<number, PlannedDate>;
  readonly #byDay: Map<number, PlannedDate[]>;

  constructor(master: Component, findZone: ZoneFinder) {
    const first = readFirstDate(master, findZone);
    const rules = readRules(master);
    const starts = rules.length > 0 ? rules.flatMap((rule) => repeatStart(rule, first.start)) : [first.start];
    const extras = master.findAll('rdate').flatMap(splitValues);
    const all = [
      ...starts.map((start) => ({ ...first, start })),
      ...extras.map((property) => readExtraDate(property, first, findZone)),
    ];
    this.first = first;
    this.#byInstant = new Map(all.map((date) => [toInstant(date.start), date]));
    this.dates = [...this.#byInstant.values()];
    this.#byDay = group(this.dates, ({ start }) => toWholeDay(start).wallClock);
  }

  /** Outlook knows an exception only by its day, so a time that is off still names the one date of that day. */
  findNamed(time: Time): PlannedDate[] {
    const exact = this.#byInstant.get(toInstant(time));
    if (exact && !time.isDate) return [exact];
    const sameDay = this.#byDay.get(toWholeDay(time).wallClock) ?? [];
    return time.isDate || sameDay.length === 1 ? sameDay : [];
  }
}

const placeDate = (event: Component, { start, findEnd }: PlannedDate): CalendarDate => ({
  event,
  begin: toInstant(start),
  end: findEnd(start),
});

export const readOwnDate = (event: Component, findZone: ZoneFinder): CalendarDate =>
  placeDate(event, readFirstDate(event, findZone));

/** A change for "this and all following" moves each later date as far as its own. */
function followChange(date: PlannedDate, origin: PlannedDate, moved: PlannedDate): PlannedDate {
  const { start } = origin;
  const distance =
    date.start.zone === start.zone ? date.start.wallClock - start.wallClock : toInstant(date.start) - toInstant(start);
  return { ...moved, start: { ...moved.start, wallClock: moved.start.wallClock + distance } };
}

export interface ExpandedEntry {
  dates: CalendarDate[];
  /** Changes of dates that the entry has since dropped, or that a newer change replaces. */
  outdated: Component[];
}

/** `changes` come with the newest last. */
export function expandEntry(master: Component, changes: readonly Component[], findZone: ZoneFinder): ExpandedEntry {
  const plan = new Plan(master, findZone);
  const findNamed = (property: Property): PlannedDate[] =>
    plan.findNamed(
      readTime({ ...property, value: property.value.split('/')[0] ?? '' }, findZone, plan.first.start.zone),
    );
  const excluded = new Set([
    ...master.findAll('exdate').flatMap(splitValues).flatMap(findNamed),
    ...readRules(master, 'exrule').flatMap((rule) =>
      expandRule(rule, plan.first.start).flatMap((time) => plan.findNamed(time)),
    ),
  ]);

  const current = new Map<PlannedDate | number, Component>();
  for (const change of changes) {
    for (const id of change.findAll('recurrence-id').slice(0, 1)) {
      const [date] = findNamed(id);
      const isPlanned = date && !excluded.has(date);
      // Some programs both exclude a date and move it. Only a newer version of the entry says that it is gone.
      if (isPlanned || readSequence(change) >= readSequence(master))
        current.set(date ?? toInstant(readTime(id, findZone)), change);
    }
  }

  const dates = [...current.values()].map((change) => readOwnDate(change, findZone));
  let lasting: { change: Component; origin: PlannedDate; moved: PlannedDate } | undefined;
  for (const date of plan.dates.toSorted((a, b) => toInstant(a.start) - toInstant(b.start))) {
    const change = current.get(date);
    if (change?.find('recurrence-id')?.parameters.range?.toUpperCase() === 'THISANDFUTURE')
      lasting = { change, origin: date, moved: readFirstDate(change, findZone) };
    if (change || excluded.has(date)) continue;
    dates.push(
      lasting ? placeDate(lasting.change, followChange(date, lasting.origin, lasting.moved)) : placeDate(master, date),
    );
  }
  const kept = new Set(current.values());
  return { dates, outdated: changes.filter((change) => !kept.has(change)) };
}
