import type { ReactNode } from 'react';
import type { Recurrence } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { formatCount } from '#common/domain/format.ts';
import {
  dayInMonthChoices,
  describeDayInMonth,
  latestEndOf,
  toggledWeekday,
  spokenRhythm,
} from '#common/domain/recurrence.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { problemOf } from '#common/errors.ts';
import { Choice, SelectField, TextField } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';
import { Skeleton } from '#portal/components/states.tsx';
import { useHolidays } from '../availability/use-holidays.ts';
import type { Quote } from '../orders/use-quote.ts';
import { PlannedDates } from './dates.tsx';
import type { RecurrenceChoice } from './use-recurrence.ts';

type RuleProps = RecurrenceChoice & { rule: Recurrence };

const RHYTHMS = [
  { repeatUnit: 'day', steps: [1, 2, 3] },
  { repeatUnit: 'week', steps: [1, 2, 3, 4] },
  { repeatUnit: 'month', steps: [1, 2, 3, 6] },
] as const;

const rhythms = RHYTHMS.flatMap(({ repeatUnit, steps }) =>
  steps.map((repeatEvery) => ({
    fields: { repeatUnit, repeatEvery },
    label: spokenRhythm({ repeatUnit, repeatEvery }),
  })),
);

function RuleFields({ rule, first, endFault, change }: RuleProps): ReactNode {
  const days = dayInMonthChoices(first);
  return (
    <>
      <div className="series-rule">
        <SelectField
          label="Rhythmus"
          value={rhythms.findIndex(
            ({ fields }) => fields.repeatUnit === rule.repeatUnit && fields.repeatEvery === rule.repeatEvery,
          )}
          onChange={(index) => change(defined(rhythms[Number(index)]).fields)}
        >
          {rhythms.map(({ label }, index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </SelectField>
        {rule.repeatUnit === 'month' && (
          <SelectField
            label="Tag im Monat"
            value={describeDayInMonth(rule, first)}
            onChange={(chosen) => {
              const { monthRepeatBy, monthWeekdayLast } = defined(days.find(({ label }) => label === chosen));
              change({ monthRepeatBy, monthWeekdayLast });
            }}
          >
            {days.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </SelectField>
        )}
        <TextField
          type="date"
          name="repeatUntil"
          label="Wiederholen bis"
          min={first}
          max={latestEndOf(first)}
          value={rule.repeatUntil}
          error={endFault}
          onChange={(repeatUntil) => change({ repeatUntil })}
        />
      </div>
      {rule.repeatUnit === 'week' && (
        <fieldset className="series-weekdays">
          <legend>Wochentage</legend>
          {mondayFirst.map((weekday) => (
            <button
              key={weekday}
              type="button"
              className="chip"
              aria-label={weekdayNames[weekday]}
              aria-pressed={rule.repeatOnWeekdays.includes(weekday)}
              onClick={() => change({ repeatOnWeekdays: toggledWeekday(rule.repeatOnWeekdays, weekday) })}
            >
              {weekdayAbbreviation(weekday)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}

const SKIPS = [
  { kind: 'public', field: 'skipsPublicHolidays', label: 'Feiertage auslassen' },
  { kind: 'period', field: 'skipsHolidayPeriods', label: 'Ferien auslassen' },
] as const;

/** Only what the tenant has entered can be skipped. */
function HolidayChoices({ tenantId, rule, first, change }: RuleProps & { tenantId: string }): ReactNode {
  const holidays = useHolidays(tenantId, first, latestEndOf(first));
  const offered = SKIPS.filter(({ kind }) => holidays.some((holiday) => holiday.kind === kind));
  return (
    offered.length > 0 && (
      <div className="series-rule">
        {offered.map(({ field, label }) => (
          <Choice key={field} type="checkbox" checked={rule[field]} onChange={(isOn) => change({ [field]: isOn })}>
            {label}
          </Choice>
        ))}
      </div>
    )
  );
}

interface Props {
  tenantId: string;
  recurrence: RecurrenceChoice;
  quote: Quote;
  /** Why the conflicts have to be accepted. */
  error: string | undefined;
  /** It is booked for a club. */
  asksForTeam: boolean;
}

export function RecurrenceSection({ tenantId, recurrence, quote, error, asksForTeam }: Props): ReactNode {
  const { rule, endFault, turn, change } = recurrence;
  const plan = quote.booking?.series;
  const conflicts = plan?.skippedDates.filter(({ isConflict }) => isConflict).length ?? 0;
  return (
    <Section title="Wiederholung">
      <Choice type="checkbox" checked={rule !== null} onChange={turn}>
        Diesen Termin regelmäßig buchen
      </Choice>
      {rule && (
        <>
          <RuleFields {...recurrence} rule={rule} />
          <HolidayChoices {...recurrence} {...{ rule, tenantId }} />
          {asksForTeam && (
            <TextField
              isOptional
              name="team"
              label="Mannschaft oder Gruppe"
              maxLength={200}
              value={rule.team ?? ''}
              onChange={(team) => change({ team })}
            />
          )}
          <div aria-busy={quote.isPlaceholderData}>
            {plan ? <PlannedDates plan={plan} /> : !endFault && !quote.error && <Skeleton />}
            {quote.error && <p className="field-error">{problemOf(quote.error).detail}</p>}
          </div>
          {conflicts > 0 && (
            <Choice
              isBoxed
              type="checkbox"
              name="isAvailableOnly"
              checked={rule.isAvailableOnly}
              error={error}
              onChange={(isAvailableOnly) => change({ isAvailableOnly })}
            >
              Nur verfügbare Termine buchen ({formatCount(conflicts, 'Termin entfällt', 'Termine entfallen')})
            </Choice>
          )}
        </>
      )}
    </Section>
  );
}
