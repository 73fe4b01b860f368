import { Button, ButtonGroup, HTMLSelect, Switch } from '@blueprintjs/core';
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import type { Recurrence } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import {
  dayInMonthChoices,
  describeDayInMonth,
  followingFirstDate,
  latestEndOf,
  toggledWeekday,
  unitNames,
  usualRecurrence,
} from '#common/domain/recurrence.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import {
  DateField,
  Field,
  FieldRow,
  NumberField,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { isPrice } from '../bookings/editor/values.ts';
import type { EditorSectionProps } from '../bookings/slots.ts';
import { DatesPreview } from './dates-preview.tsx';

interface RuleProps {
  rule: Recurrence;
  first: LocalDate;
  onChange: (rule: Recurrence) => void;
}

/** The seven buttons are one stop for Tab, and the arrow keys move among them. */
function moveAmongDays({ key, currentTarget: button }: KeyboardEvent<HTMLElement>): void {
  const next = { ArrowLeft: button.previousElementSibling, ArrowRight: button.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

function Weekdays(): ReactNode {
  return (
    <Field<number[]> name="recurringBooking.repeatOnWeekdays">
      {({ value, onChange, control, label }) => (
        <ButtonGroup id={control.id} className="weekday-buttons" role="group" aria-label={label}>
          {mondayFirst.map((weekday) => (
            <Button
              key={weekday}
              text={weekdayAbbreviation(weekday)}
              intent={value?.includes(weekday) ? 'primary' : 'none'}
              tabIndex={weekday === (mondayFirst.find((day) => value?.includes(day)) ?? 1) ? 0 : -1}
              onKeyDown={moveAmongDays}
              aria-label={weekdayNames[weekday]}
              aria-pressed={value?.includes(weekday)}
              onClick={() => onChange(toggledWeekday(value ?? [], weekday))}
            />
          ))}
        </ButtonGroup>
      )}
    </Field>
  );
}

function DayInMonth({ rule, first, onChange }: RuleProps): ReactNode {
  const choices = dayInMonthChoices(first);
  return (
    <Field name="recurringBooking.monthRepeatBy">
      {({ control }) => (
        <HTMLSelect
          fill
          {...control}
          options={choices.map(({ label }) => label)}
          value={describeDayInMonth(rule, first)}
          onChange={({ target }) => {
            const { monthRepeatBy, monthWeekdayLast } = defined(choices[target.selectedIndex]);
            onChange({ ...rule, monthRepeatBy, monthWeekdayLast });
          }}
        />
      )}
    </Field>
  );
}

/** Only what the tenant has entered can be skipped. */
function HolidayChoices(): ReactNode {
  const { data } = useApi('GET /api/{tenantId}/holidays/settings', { params: { tenantId: useTenantId() } });
  return (
    <FieldRow>
      {data?.federalState && <SwitchField isCheckbox name="recurringBooking.skipsPublicHolidays" />}
      {Boolean(data?.periods.length) && <SwitchField isCheckbox name="recurringBooking.skipsHolidayPeriods" />}
    </FieldRow>
  );
}

function RuleFields({ rule, first, onChange }: RuleProps): ReactNode {
  const previousFirst = useRef(first);
  const follow = useEffectEvent(() => {
    if (previousFirst.current !== first) onChange(followingFirstDate(rule, previousFirst.current, first));
    previousFirst.current = first;
  });
  useEffect(() => follow(), [first]);

  const units = (['day', 'week', 'month'] as const).map((unit) => ({
    value: unit,
    label: unitNames[unit][rule.repeatEvery === 1 ? 0 : 1],
  }));
  return (
    <div className="recurrence-fields stack">
      <FieldRow>
        <NumberField name="recurringBooking.repeatEvery" />
        <SelectField name="recurringBooking.repeatUnit" options={units} />
        {rule.repeatUnit === 'week' && <Weekdays />}
        {rule.repeatUnit === 'month' && <DayInMonth {...{ rule, first, onChange }} />}
        <DateField name="recurringBooking.repeatUntil" min={first} max={latestEndOf(first)} />
      </FieldRow>
      <HolidayChoices />
      <TextField name="recurringBooking.team" placeholder="Freiwillig, etwa D-Jugend" />
    </div>
  );
}

/** Offered on creation, when every item allows it. */
export function RecurrenceSection({ stored, bookables, quote, isSeries }: EditorSectionProps): ReactNode {
  const { control, setValue } = useFormContext<BookingInput>();
  const [items, timeBegin, rule, ownPrice] = useWatch({
    control,
    name: ['bookableItems', 'timeBegin', 'recurringBooking', 'priceEur'],
  });
  const booked = bookables.filter(({ id }) => items.some(({ bookableId }) => bookableId === id));
  const isOffered = !stored && booked.length > 0 && booked.every((offer) => offer.allowRecurringBooking);
  const first = typeof timeBegin === 'number' ? localDateOf(timeBegin) : null;
  const setRule = (next: Recurrence | null): void => setValue('recurringBooking', next, { shouldDirty: true });
  const isRuleDue = useRef(isSeries);
  useEffect(() => {
    if (!isRuleDue.current || !isOffered || !first) return;
    isRuleDue.current = false;
    setRule(usualRecurrence(first, booked));
  });
  // A rule that is set stays in view, so that it can be turned off when an item that forbids it is added.
  if (!isOffered && !rule)
    return (
      isSeries && booked.length > 0 && <p className="muted">Diese Auswahl erlaubt keine wiederkehrenden Buchungen.</p>
    );

  const series = rule && !quote.problem ? quote.booking?.series : undefined;
  return (
    <section className="stack">
      <Switch
        className="recurrence-switch"
        label={first ? 'Wiederkehrende Buchung' : 'Wiederkehrende Buchung (bitte zuerst den Beginn angeben)'}
        disabled={!first && !rule}
        checked={Boolean(rule)}
        onChange={() => setRule(rule || !first ? null : usualRecurrence(first, booked))}
      />
      {rule && first && <RuleFields rule={rule} first={first} onChange={setRule} />}
      {series && (
        <DatesPreview
          dates={series.dates.map((date) => (isPrice(ownPrice) ? { ...date, priceEur: ownPrice } : date))}
          skippedDates={series.skippedDates}
        />
      )}
      {rule && <SwitchField isCheckbox name="recurringBooking.isAvailableOnly" />}
    </section>
  );
}
