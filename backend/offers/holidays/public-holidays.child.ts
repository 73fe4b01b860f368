/** Lists a state's public holidays and ends. The library knows every country, and would keep 30 MB of the server's memory. */

import Holidays from 'date-holidays';
import type { HolidayPeriod } from '#common/api/offers/holidays.ts';

const YEARS_BACK = 3;
const YEARS_AHEAD = 12;

const calendar = new Holidays('DE', process.argv[2] ?? '', { languages: 'de', types: ['public'] });
const firstYear = new Date().getFullYear() - YEARS_BACK;
const days: HolidayPeriod[] = Array.from({ length: YEARS_BACK + 1 + YEARS_AHEAD }, (_, step) => firstYear + step)
  .flatMap((year) => calendar.getHolidays(year))
  .map(({ name, date }) => ({ name, startDate: date.slice(0, 10), endDate: date.slice(0, 10) }));

process.send?.(days, () => process.exit());
