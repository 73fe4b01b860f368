/** By weekday number, where 0 is Sunday. */
export const weekdayNames = ['Sonntag', 'Montag', 'Dienstag', 'Mittwoch', 'Donnerstag', 'Freitag', 'Samstag'] as const;

/** The weekday numbers in the order of a German week. */
export const mondayFirst = [1, 2, 3, 4, 5, 6, 0] as const;

export const weekdayAbbreviation = (weekday: number): string => weekdayNames[weekday]?.slice(0, 2) ?? '';

/** `Mo–Mi, Fr`: three or more days in a row become a range. */
export function formatWeekdays(weekdays: readonly number[]): string {
  const runs: string[][] = [[]];
  for (const weekday of mondayFirst) {
    if (weekdays.includes(weekday)) runs.at(-1)?.push(weekdayAbbreviation(weekday));
    else runs.push([]);
  }
  return runs.flatMap((run) => (run.length >= 3 ? `${run[0]}–${run.at(-1)}` : run)).join(', ');
}
