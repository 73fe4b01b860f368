import { LONGEST_HOLIDAY_NAME, MOST_HOLIDAY_PERIODS, type HolidayPeriod } from '#common/api/offers/holidays.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { readSheets } from '../imports/reader.ts';

/** The entries of a calendar file that are not over, each widened to whole days. */
export async function periodsIn(content: Buffer): Promise<HolidayPeriod[]> {
  if (!content.subarray(0, 1000).toString('latin1').replaceAll('\0', '').toUpperCase().includes('BEGIN:VCALENDAR'))
    throw fieldProblem('file', 'Das ist keine Kalenderdatei im Format iCalendar (.ics).');
  const [sheet] = await readSheets(content);
  const periods = (sheet?.rows.slice(1) ?? [])
    .map(([, from = '', until = '', name = '']) => ({
      name: name.trim().slice(0, LONGEST_HOLIDAY_NAME).toWellFormed() || 'Ferien',
      startDate: localDateOf(Date.parse(from)),
      endDate: localDateOf(Math.max(Date.parse(from), Date.parse(until) - 1)),
    }))
    .filter(({ endDate }) => endDate >= localDateOf(Date.now()));

  if (periods.length === 0) throw fieldProblem('file', 'Die Datei enthält keine laufenden oder künftigen Zeiträume.');
  if (periods.length > MOST_HOLIDAY_PERIODS)
    throw fieldProblem('file', `Die Datei enthält mehr als ${MOST_HOLIDAY_PERIODS} Zeiträume.`);
  return periods;
}
