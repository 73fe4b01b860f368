/** Times and repeat rules as a calendar writes them. A wall clock is written as if it were UTC. */

import { RRuleTemporal } from 'rrule-temporal';
import { Temporal } from 'temporal-polyfill';
import { DAY_MS } from '#common/domain/time.ts';
import { MAX_ROWS, tooManyRows } from '../limits.ts';
import type { WeeklyRepeat } from '../sheet.ts';
import { UnreadableEntry } from './calendar-entries.ts';

export interface WrittenTime {
  wallClock: number;
  isDate: boolean;
  isUtc: boolean;
}

export function parseTime(value: string): WrittenTime {
  const [, year, month, day, hour, minute = '00', second = '00', utc] =
    /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(?:\.\d+)?)?(Z)?$/i.exec(value.trim()) ?? [];
  const date = Date.parse(`${year}-${month}-${day}`);
  const wallClock = Date.parse(`${year}-${month}-${day}T${hour ?? '00'}:${minute}:${second}Z`);
  if (Number.isNaN(wallClock) || new Date(date).getUTCDate() !== Number(day))
    throw new UnreadableEntry(`„${value}“ ist kein gültiges Datum.`);
  return { wallClock, isDate: hour === undefined, isUtc: hour !== undefined && utc !== undefined };
}

const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];
const KNOWN_PART =
  /^(FREQ|UNTIL|COUNT|INTERVAL|WKST|RSCALE|SKIP|BY(SECOND|MINUTE|HOUR|DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS))$/;

export class RepeatRule {
  readonly until: WrittenTime | undefined;
  readonly count: number | undefined;
  readonly #text: string;
  /** Without the rule's end, which depends on the zone and on a start that is off the rule. */
  readonly #pattern = new Map<string, string>();

  constructor(text: string) {
    this.#text = text;
    for (const part of text.toUpperCase().replaceAll(' ', '').split(';')) {
      const [name = '', value = ''] = part.split('=');
      if (KNOWN_PART.test(name) && value) this.#pattern.set(name, value);
      else if (part && !part.startsWith('X-') && !KNOWN_PART.test(name)) throw this.#unreadable();
    }
    const until = this.#pattern.get('UNTIL');
    const count = Number(this.#pattern.get('COUNT') ?? 0);
    if (!this.#pattern.has('FREQ') || !Number.isInteger(count)) throw this.#unreadable();
    this.until = until ? parseTime(until) : undefined;
    // Some programs write a count of -1 or 0 for none.
    this.count = count > 0 ? count : undefined;
    this.#pattern.delete('UNTIL');
    this.#pattern.delete('COUNT');
  }

  #unreadable(): Error {
    return new UnreadableEntry(`Die Wiederholung „${this.#text}“ ist nicht lesbar.`);
  }

  /** The wall clocks that fit the rule from `start` to `last`, at most `count` of them. */
  expand(start: number, last: number): number[] {
    const most = Math.min(this.count ?? Infinity, MAX_ROWS + 1);
    let found: number[];
    try {
      const until = new Date(last).toISOString().replace(/[-:]|\.\d+/g, '');
      found = new RRuleTemporal({
        rruleString: [...this.#pattern, ['UNTIL', until]].map((part) => part.join('=')).join(';'),
        dtstart: Temporal.Instant.fromEpochMilliseconds(start).toZonedDateTimeISO('UTC'),
        maxIterations: 20 * MAX_ROWS,
      })
        .all((_, index) => index < most)
        .map((time) => time.epochMilliseconds);
    } catch {
      throw this.#unreadable();
    }
    if (found.length > MAX_ROWS) throw tooManyRows();
    return found;
  }

  /** Outlook writes "every working day" as a daily rule with weekdays, which is a weekly one too. */
  findWeeklyPattern(start: number): Omit<WeeklyRepeat, 'key'> | undefined {
    const { FREQ, INTERVAL = '1', BYDAY, WKST: _, ...others } = Object.fromEntries(this.#pattern);
    const interval = Number(INTERVAL);
    if (Object.keys(others).length > 0) return undefined;
    const weekdays = BYDAY?.split(',').map((day) => WEEKDAYS.indexOf(day.slice(-2))) ?? [new Date(start).getUTCDay()];
    if (FREQ === 'WEEKLY' || (FREQ === 'DAILY' && BYDAY && interval === 1)) return { repeatEvery: interval, weekdays };
    return FREQ === 'DAILY' && !BYDAY && interval % 7 === 0 ? { repeatEvery: interval / 7, weekdays } : undefined;
  }
}

export const startOfDay = (wallClock: number): number => Math.floor(wallClock / DAY_MS) * DAY_MS;
