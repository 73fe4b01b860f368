/** Finds what a calendar means by the name of a time zone. */

import { memoize, xor } from 'es-toolkit';
import { Temporal } from 'temporal-polyfill';
import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import { TIME_ZONE } from '#common/domain/format.ts';
import { DAY_MS, HOUR_MS, instantOfWallClock, MINUTE_MS } from '#common/domain/time.ts';
import { UnreadableEntry, type Component } from './calendar-entries.ts';
import { parseTime, RepeatRule } from './calendar-rules.ts';

/** Turns a wall clock into an instant. */
export type Zone = (wallClock: number) => number;

export const townZone: Zone = instantOfWallClock;
export const utcZone: Zone = (wallClock) => wallClock;

const findIanaZone = memoize((name: string | undefined): Zone | undefined => {
  if (!name) return undefined;
  if (name === TIME_ZONE) return townZone;
  const zone: Zone = (wallClock) =>
    Temporal.PlainDateTime.from(new Date(wallClock).toISOString().slice(0, -1)).toZonedDateTime(name).epochMilliseconds;
  try {
    zone(0);
    return zone;
  } catch {
    return undefined;
  }
});

const findWindowsZone = (name: string): Zone | undefined =>
  findIanaZone(
    WINDOWS_TO_IANA_MAP.find(
      ({ windowsName, territory }) => territory === '001' && windowsName.toLowerCase() === name.toLowerCase(),
    )?.iana[0],
  );

/** What a German Windows calls the zones around us. Up to XP, ours was "Westeuropäische Normalzeit". */
const GERMAN_NAMES: [RegExp, string][] = [
  [/mitteleurop|central europe|westeuropäische normalzeit|\b(MES?Z|CEST|Berlin|Germany|Wien)\b/i, TIME_ZONE],
  [/westeuropäische (sommer)?zeit/i, 'Europe/London'],
  [/osteuropäische/i, 'Europe/Bucharest'],
  [/koordinierte weltzeit|microsoft\/utc/i, 'UTC'],
];

/** For names that are meant for people, such as "(UTC+01:00) Brüssel, Kopenhagen, Madrid, Paris". */
function findDisplayedZone(name: string): Zone | undefined {
  const words = name.split(/[^\p{Letter}_]+/u);
  const region = /\) (\w+) Time\b/.exec(name)?.[1];
  return (
    findIanaZone(GERMAN_NAMES.find(([pattern]) => pattern.test(name))?.[1]) ??
    findWindowsZone(`${region} Standard Time`) ??
    findIanaZone(Intl.supportedValuesOf('timeZone').find((zone) => words.includes(zone.split('/').at(-1) ?? zone)))
  );
}

function parseOffset(text = ''): number {
  const [, sign, hours, minutes = 0] = /^([+-])(\d\d?):?(\d\d)?(\d\d)?$/.exec(text) ?? [];
  if (!sign) throw new UnreadableEntry(`„${text}“ ist kein gültiger Abstand einer Zeitzone.`);
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
}

const LAST_CLOCK_CHANGE = Date.parse('2100-01-01');

function listClockChanges(observance: Component): { wallClock: number; before: number; after: number }[] {
  const after = parseOffset(observance.readText('tzoffsetto'));
  const before = parseOffset(observance.readText('tzoffsetfrom') ?? observance.readText('tzoffsetto'));
  const start = parseTime(observance.readText('dtstart') ?? '').wallClock;
  const listed = observance.findAll('rdate').flatMap(({ value }) => value.split(',').map(parseTime));
  const repeated = observance.findAll('rrule').flatMap(({ value }) => {
    const rule = new RepeatRule(value);
    return rule.expand(start, Math.min((rule.until?.wallClock ?? Infinity) + DAY_MS, LAST_CLOCK_CHANGE));
  });
  // A time that the change skips is still read with the offset before it.
  const skipped = Math.max(0, after - before);
  return [start, ...listed.map(({ wallClock }) => wallClock), ...repeated].map((wallClock) => ({
    wallClock: wallClock + skipped,
    before,
    after,
  }));
}

function buildDefinedZone({ children }: Component): Zone {
  const changes = children.flatMap(listClockChanges).toSorted((a, b) => a.wallClock - b.wallClock);
  return (wallClock) =>
    wallClock - (changes.findLast((change) => change.wallClock <= wallClock)?.after ?? changes[0]?.before ?? 0);
}

const hasTownOffsets = ({ children }: Component): boolean =>
  xor(
    children.map((child) => child.readText('tzoffsetto')),
    ['+0100', '+0200'],
  ).length === 0;

/** A name that is known wins over the file's definition, which often covers only a year or two. */
function resolveZone(name: string, definition: Component | undefined): Zone {
  const known = findIanaZone(/[a-z]+\/[\w+-]+$/i.exec(name)?.[0]) ?? findIanaZone(name) ?? findWindowsZone(name);
  if (known) return known;
  if (definition?.children.some((child) => child.find('rrule'))) return buildDefinedZone(definition);
  const displayed = findDisplayedZone(name);
  if (displayed) return displayed;
  if (definition) return hasTownOffsets(definition) ? townZone : buildDefinedZone(definition);
  const offset = /^(?:UTC|GMT) ?([+-][\d:]+)$/.exec(name)?.[1];
  if (!offset) throw new UnreadableEntry(`Die Zeitzone „${name}“ ist unbekannt und in der Datei nicht beschrieben.`);
  return (wallClock) => wallClock - parseOffset(offset);
}

export function buildZoneFinder(components: readonly Component[]): (name: string) => Zone {
  const definitions = components.filter(({ name, children }) => name === 'vtimezone' && children.length > 0);
  return memoize((name: string) =>
    resolveZone(
      name.trim(),
      definitions.find((definition) => definition.readText('tzid') === name.trim()),
    ),
  );
}
