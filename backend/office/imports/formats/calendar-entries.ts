/** Takes an iCalendar file apart. Values stay as written, since ical.js would refuse or garble many that Outlook reads. */

import ICAL from 'ical.js';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';

export interface Property {
  name: string;
  parameters: Partial<Record<string, string>>;
  value: string;
}

/** An entry that cannot be read, in a file that otherwise can. The message is for the user. */
export class UnreadableEntry extends Error {}

/** What stands between a BEGIN and its END. Names are in lower case. */
export class Component {
  readonly name: string;
  readonly properties: Property[] = [];
  readonly children: Component[] = [];
  /** The first line in it that is no property. */
  damagedLine?: string;

  constructor(name: string) {
    this.name = name;
  }

  /** Some programs write a property with no value where they have none. */
  findAll(name: string): Property[] {
    return this.properties.filter((property) => property.name === name && property.value !== '');
  }

  find(name: string): Property | undefined {
    return this.findAll(name)[0];
  }

  readText(name: string): string | undefined {
    const value = this.properties.find((property) => property.name === name)?.value;
    return value?.replace(/\\([\\;,nN])/g, (_, sign: string) => (sign.toLowerCase() === 'n' ? '\n' : sign)).trim();
  }

  says(name: string, word: string): boolean {
    return this.readText(name)?.toUpperCase() === word;
  }
}

const AS_WRITTEN = { name: 'icalendar', value: {}, param: {}, property: {}, propertyGroups: false };

export const unfoldLines = (text: string): string => text.replace(/\r*\n[ \t]/g, '');

function parseLine(line: string): Property | undefined {
  const [, mark, kind = ''] = /^(BEGIN|END):(.*)/i.exec(line) ?? [];
  if (mark) return { name: mark.toLowerCase(), parameters: {}, value: kind.trim() };
  try {
    const [name, parameters, , value] = ICAL.parse.property(line, AS_WRITTEN) as [
      string,
      Property['parameters'],
      string,
      string,
    ];
    return /^[\w.-]+$/.test(name) ? { name, parameters, value: value.trim() } : undefined;
  } catch {
    return undefined;
  }
}

const damagedFile = (reason: string): Error => new UnreadableFile(`Die Datei ist beschädigt: ${reason}`);

/** The calendars in a file, which is nearly always one. */
export function parseCalendars(text: string): Component[] {
  const file = new Component('');
  const open: Component[] = [];
  for (const line of unfoldLines(text.replace(/\r(?![\r\n])/g, '\n')).split(/[\r\n]+/)) {
    if (line.trim() === '') continue;
    const current = open.at(-1) ?? file;
    const property = parseLine(line.trim());
    const last = current.properties.at(-1);
    if (property?.name === 'begin') {
      const child = new Component(property.value.toLowerCase());
      current.children.push(child);
      open.push(child);
    } else if (property?.name === 'end') {
      if (open.pop()?.name !== property.value.toLowerCase())
        throw damagedFile(`„${line.slice(0, 40)}“ steht an der falschen Stelle.`);
    } else if (property) current.properties.push(property);
    // Some programs break a long text without indenting its next line.
    else if (last && /^(description|organizer|attendee|x-)/.test(last.name) && !/^(DT|R[RDE]|EX)[A-Z-]+\b/.test(line))
      last.value += `\n${line}`;
    else current.damagedLine ??= line.slice(0, 80);
  }
  if (open.length > 0) throw damagedFile('Sie bricht vor dem Ende des Kalenders ab.');
  return file.children;
}
