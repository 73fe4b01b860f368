/** A calendar as a table with one row for each date. Its organiser is the office itself, and so is no booker. */

import { group } from 'd3-array';
import { partition, uniqBy } from 'es-toolkit';
import { decodeText } from '#backend/platform/reading/encoding.ts';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import type { LeftOutPart } from '#common/api/office/imports.ts';
import { formatDate } from '#common/domain/format.ts';
import { MAX_ROWS, tooManyRows, UNKNOWN_FORMAT } from '../limits.ts';
import type { Sheet, WeeklyRepeat } from '../sheet.ts';
import {
  expandEntry,
  findLastYear,
  readOwnDate,
  readRules,
  readSequence,
  type CalendarDate,
  type ZoneFinder,
} from './calendar-dates.ts';
import { parseCalendars, unfoldLines, UnreadableEntry, type Component } from './calendar-entries.ts';
import { parseTime } from './calendar-rules.ts';
import { buildZoneFinder } from './calendar-zones.ts';

interface Row {
  /** The cells of `HEADER`. */
  cells: string[];
  repeat?: WeeklyRepeat | undefined;
  warnings: string[];
  errors: string[];
}

/** What a part of the file comes to. */
interface Reading {
  rows: Row[];
  leftOut: LeftOutPart[];
}

const HEADER = ['Objekt', 'Von', 'Bis', 'Name', 'Kommentar'];
const MAX_COMMENT_LENGTH = 2000;
const OTHER_KINDS: Partial<Record<string, string>> = {
  vtodo: 'Eine Aufgabe ist kein Termin.',
  vjournal: 'Eine Notiz ist kein Termin.',
  vfreebusy: 'Frei/Gebucht-Zeiten sind keine Termine.',
};

function leaveOut(event: Component, reason: string): LeftOutPart {
  const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)/.exec(event.readText('dtstart') ?? '') ?? [];
  return {
    kind: 'row',
    place: `Eintrag „${event.readText('summary') || 'ohne Titel'}“${day ? ` vom ${day}.${month}.${year}` : ''}`,
    reason,
  };
}

/** A changed date keeps the title and place of its series unless it names its own. */
function buildCells(event: Component, master: Component, times: number[]): string[] {
  const read = (name: string): string => event.readText(name) ?? master.readText(name) ?? '';
  const [from = '', until = ''] = times.map((time) => new Date(time).toISOString());
  const [place, title] = [read('location').replace(/\s*\n\s*/g, ', '), read('summary').replace(/\s+/g, ' ')];
  return [place, from, until, title, read('description').slice(0, MAX_COMMENT_LENGTH)];
}

const isCancelled = (event: Component): boolean => event.says('status', 'CANCELLED');

const readStamp = (event: Component): string => event.readText('last-modified') ?? event.readText('dtstamp') ?? '';

const compareVersions = (a: Component, b: Component): number =>
  readSequence(a) - readSequence(b) || readStamp(a).localeCompare(readStamp(b));

function findRepeat(master: Component, key: string): WeeklyRepeat | undefined {
  const [rule, ...others] = readRules(master);
  const pattern = rule?.findWeeklyPattern(parseTime(master.readText('dtstart') ?? '').wallClock);
  return pattern && others.length === 0 ? { key, ...pattern } : undefined;
}

function presentDates(master: Component, dates: CalendarDate[], repeat?: WeeklyRepeat): Reading {
  const [cancelled, held] = partition(dates, ({ event }) => isCancelled(event));
  const title = master.readText('summary') || 'ohne Titel';
  return {
    rows: held.map(({ event, begin, end }) => ({
      cells: buildCells(event, master, [begin, end]),
      repeat,
      warnings: event.says('status', 'TENTATIVE') ? ['Der Termin steht im Kalender „mit Vorbehalt“.'] : [],
      errors: end > begin ? [] : [end < begin ? 'Der Termin endet vor seinem Beginn.' : 'Der Termin hat keine Dauer.'],
    })),
    leftOut: cancelled.map(({ begin }) => ({
      kind: 'date',
      place: `„${title}“ am ${formatDate(begin)}`,
      reason: 'Der Termin ist abgesagt.',
    })),
  };
}

function readSeries(master: Component, changes: Component[], key: string, findZone: ZoneFinder): Reading {
  const { dates, outdated } = expandEntry(master, changes, findZone);
  const { rows, leftOut } = presentDates(master, dates, findRepeat(master, key));
  leftOut.push(...outdated.map((change) => leaveOut(change, 'Eine neuere Fassung ersetzt diese Änderung.')));
  if (dates.length === 0) leftOut.push(leaveOut(master, 'Von der Serie ist kein Termin übrig.'));
  if (readRules(master).some(({ until, count }) => !until && !count))
    leftOut.push(leaveOut(master, `Die Serie hat kein Ende. Termine nach ${findLastYear()} entfallen.`));
  return { rows, leftOut };
}

/** An entry that cannot be read is one bad row, so that the clerk can still take in the others. */
function readEvent(event: Component, read: () => Reading): Reading {
  if (isCancelled(event)) return { rows: [], leftOut: [leaveOut(event, 'Der Eintrag ist abgesagt.')] };
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableEntry)) throw error;
    return { rows: [{ cells: buildCells(event, event, []), warnings: [], errors: [error.message] }], leftOut: [] };
  }
}

/** Reads the components that share a UID: the versions of an entry, and the changes of its single dates. */
function readEntry(components: Component[], key: string, findZone: ZoneFinder): Reading[] {
  const [changes, versions] = partition(components.toSorted(compareVersions), (event) => !!event.find('recurrence-id'));
  const newest = versions.at(-1);
  // Where no version is newer, a program has given several entries one UID, unless they start together.
  const kept = newest
    ? uniqBy(versions.filter((event) => compareVersions(event, newest) === 0).toReversed(), (event) =>
        [event.readText('dtstart'), event.readText('location')].join(),
      )
    : uniqBy(changes.toReversed(), (event) => event.readText('recurrence-id'));
  const readings = kept.map((event, index) =>
    readEvent(event, () =>
      newest
        ? readSeries(event, index === 0 ? changes : [], `${key}.${index}`, findZone)
        : presentDates(event, [readOwnDate(event, findZone)]),
    ),
  );
  if (newest && kept.length > 1) {
    for (const { rows } of readings)
      rows[0]?.warnings.push('Mehrere Einträge haben dieselbe Kennung, und keiner ist neuer. Alle werden übernommen.');
  }
  const keptOnes = new Set(kept);
  const replaced = (newest ? versions : changes).filter((event) => !keptOnes.has(event));
  return [
    ...readings,
    { rows: [], leftOut: replaced.map((event) => leaveOut(event, 'Eine neuere Fassung ersetzt ihn.')) },
  ];
}

function buildSheet(readings: Reading[]): Sheet {
  const rows = readings
    .flatMap((reading) => reading.rows)
    .toSorted(({ cells: [, a = ''] }, { cells: [, b = ''] }) => a.localeCompare(b));
  const collect = <Value>(pick: (row: Row) => Value | undefined): Map<number, Value> =>
    new Map(rows.flatMap((row, index) => [pick(row)].flatMap((value) => (value ? [[index + 1, value] as const] : []))));
  return {
    name: '',
    firstRow: 0,
    rows: [HEADER, ...rows.map(({ cells }) => cells)],
    repeats: collect(({ repeat }) => repeat),
    warnings: collect(({ warnings }) => (warnings.length > 0 ? warnings : undefined)),
    errors: collect(({ errors }) => (errors.length > 0 ? errors : undefined)),
    leftOut: readings.flatMap(({ leftOut }) => leftOut),
  };
}

export function readCalendar(content: Buffer): Sheet {
  // Lines are folded by bytes, also in the middle of an umlaut, so they are joined before the bytes become text.
  const calendars = parseCalendars(
    decodeText(Buffer.from(unfoldLines(content.toString('latin1')), 'latin1'), UNKNOWN_FORMAT),
  );
  if (calendars.some((calendar) => calendar.says('version', '1.0')))
    throw new UnreadableFile('Die Datei hat das alte Format vCalendar. Bitte speichern Sie sie als iCalendar (.ics).');
  if (calendars.some((calendar) => calendar.says('method', 'CANCEL')))
    throw new UnreadableFile('Die Datei ist eine Absage und enthält keine Termine, die stattfinden.');

  const components = calendars.flatMap(({ children }) => children);
  const findZone = buildZoneFinder(components);
  const events = components.filter(({ name }) => name === 'vevent');
  const leftOut = components.flatMap((other) =>
    [OTHER_KINDS[other.name] ?? []].flat().map((why) => leaveOut(other, why)),
  );
  const readings: Reading[] = [{ rows: [], leftOut }];
  let rowCount = 0;
  for (const entry of group(events, (event) => event.readText('uid') || event).values()) {
    for (const reading of readEntry(entry, String(readings.length), findZone)) {
      readings.push(reading);
      rowCount += reading.rows.length;
    }
    if (rowCount > MAX_ROWS) throw tooManyRows();
  }
  if (rowCount === 0) {
    const reason = readings.flatMap((reading) => reading.leftOut)[0];
    throw new UnreadableFile(
      `Der Kalender enthält keine Termine.${reason ? ` ${reason.place}: ${reason.reason}` : ''}`,
    );
  }
  return buildSheet(readings);
}
