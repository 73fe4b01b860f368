import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changeOfNames } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { HolidayPeriod, HolidaySettings } from '#common/api/offers/holidays.ts';
import { federalStateNames } from '#common/domain/federal-states.ts';
import { formatDate } from '#common/domain/format.ts';
import { daysBetween } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { lockStamp, renewCatalogue } from '../stamp.ts';
import { publicHolidaysOf } from './public-holidays.ts';
import { holidaySettingsOf, inOrder } from './queries.ts';
import { holidaysTable } from './tables.ts';

/** A longer one is a mistyped year, which would close every hall that observes it. */
const LONGEST_PERIOD_DAYS = 366;

function assertSound({ name, startDate, endDate }: HolidayPeriod, index: number): void {
  const field = `periods.${index}.endDate`;
  if (endDate < startDate) throw fieldProblem(field, `Bei „${name}“ liegt der letzte Tag vor dem ersten.`);
  if (daysBetween(startDate, endDate) >= LONGEST_PERIOD_DAYS)
    throw fieldProblem(field, `„${name}“ dauert länger als ein Jahr.`);
}

const factsOf = ({ federalState, periods }: HolidaySettings): string[] => [
  ...(federalState ? [federalStateNames[federalState]] : []),
  ...periods.map(({ name, startDate, endDate }) => `${name} ${formatDate(startDate)}–${formatDate(endDate)}`),
];

export async function saveHolidays(outer: TenantContext, input: HolidaySettings): Promise<HolidaySettings> {
  input.periods.forEach(assertSound);
  const publicHolidays = toJson(await publicHolidaysOf(input.federalState));

  return inTransaction(outer, async (context) => {
    const { db } = context;
    await lockStamp(db);
    const stored = await holidaySettingsOf(db);
    assertCurrent(stored, input);

    const saved = { federalState: input.federalState, periods: inOrder(input.periods), version: stored.version + 1 };
    const row = { ...saved, periods: toJson(saved.periods), publicHolidays, timeComputed: Date.now() };
    await (stored.version ? db.from(holidaysTable).update(row) : db.insert(holidaysTable, [row]));
    await renewCatalogue(db);

    const [before, after] = [factsOf(stored), factsOf(saved)];
    const changes = changeOfNames(
      'Feiertage und Ferien',
      before.filter((fact) => !after.includes(fact)),
      after.filter((fact) => !before.includes(fact)),
    );
    await recordHistory(context, [{ action: 'holidays.updated', subjectId: db.tenantId, changes }]);
    return saved;
  });
}
