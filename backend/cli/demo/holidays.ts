import { saveHolidays } from '#backend/offers/holidays/commands.ts';
import type { HolidayPeriod } from '#common/api/offers/holidays.ts';
import { localDateOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

/** Invented dates, the same in every year. */
const periodsOf = (year: number): HolidayPeriod[] => [
  { name: 'Winterferien', startDate: `${year}-02-08`, endDate: `${year}-02-12` },
  { name: 'Frühjahrsferien', startDate: `${year}-04-06`, endDate: `${year}-04-17` },
  { name: 'Sommerferien', startDate: `${year}-07-06`, endDate: `${year}-08-14` },
  { name: 'Herbstferien', startDate: `${year}-10-12`, endDate: `${year}-10-23` },
  { name: 'Weihnachtsferien', startDate: `${year}-12-23`, endDate: `${year + 1}-01-02` },
];

export async function addHolidays({ sport, culture }: DemoTown): Promise<void> {
  const today = localDateOf(Date.now());
  const year = Number(today.slice(0, 4));
  const periods = [year - 1, year, year + 1].flatMap(periodsOf).filter(({ endDate }) => endDate >= `${year}`);
  for (const office of [sport, culture]) await saveHolidays(office, { federalState: 'RP', periods });
}
