/** Writes small iCalendar files for the import. */

export const event = (...lines: string[]): string => ['BEGIN:VEVENT', ...lines, 'END:VEVENT'].join('\n');

export const calendar = (...parts: string[]): string =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', ...parts.filter(Boolean), 'END:VCALENDAR', ''].join('\n').replaceAll('\n', '\r\n');
