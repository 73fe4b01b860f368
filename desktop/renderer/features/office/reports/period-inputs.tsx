import { HTMLSelect } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { ReportPeriod } from '#common/api/office/reports.ts';
import { addDays, addMonths, type LocalDate } from '#common/domain/time.ts';
import { DayFilterInput, useToday } from '#desktop/renderer/kit.ts';

const spanMonths = (from: LocalDate, months: number): ReportPeriod => ({
  from,
  until: addDays(addMonths(from, months), -1),
});

/** Days to come would count as unused, so the usual period ends today. */
export const findUsualPeriod = (today: LocalDate): ReportPeriod => ({
  from: addMonths(addDays(today, 1), -12),
  until: today,
});

function listPeriods(today: LocalDate): [label: string, period: ReportPeriod][] {
  const newYear = `${today.slice(0, 4)}-01-01`;
  const quarter = addMonths(newYear, Math.floor((Number(today.slice(5, 7)) - 1) / 3) * 3);
  return [
    ['Letzte 12 Monate', findUsualPeriod(today)],
    ['Dieses Quartal', spanMonths(quarter, 3)],
    ['Letztes Quartal', spanMonths(addMonths(quarter, -3), 3)],
    ['Dieses Jahr bis heute', { from: newYear, until: today }],
    ['Letztes Jahr', spanMonths(addMonths(newYear, -12), 12)],
  ];
}

interface PeriodInputsProps {
  period: ReportPeriod;
  onChange: (change: Partial<ReportPeriod>) => void;
}

export function PeriodInputs({ period, onChange }: PeriodInputsProps): ReactNode {
  const periods = listPeriods(useToday());
  const current = periods.findIndex(([, { from, until }]) => from === period.from && until === period.until);
  const drawDay = (name: keyof ReportPeriod, label: string): ReactNode => (
    <DayFilterInput name={name} aria-label={label} day={period[name]} onChange={(day) => onChange({ [name]: day })} />
  );
  return (
    <>
      <HTMLSelect
        aria-label="Zeitraum"
        value={current}
        options={[
          ...periods.map(([label], value) => ({ value, label })),
          { value: -1, label: 'Eigener Zeitraum', disabled: true },
        ]}
        onChange={({ target }) => onChange(periods[Number(target.value)]?.[1] ?? {})}
      />
      <div className="row report-days">
        {drawDay('from', 'Von')}–{drawDay('until', 'Bis')}
      </div>
    </>
  );
}
