import { Callout, Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { SpecialHours, WeeklyHours } from '#common/api/offers/bookables.ts';
import { timeModeOf, type TimeMode } from '#common/domain/time-modes.ts';
import { entriesAfterToggle, Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import { NumberField, SwitchField } from '#desktop/renderer/kit.ts';
import { BufferFields, HolidayFields } from '../../holidays/bookable-fields.tsx';
import { useBookableValues } from '../form-values.ts';
import { newSpecialHours, newWeeklyHours, SpecialHoursField, WeeklyHoursField } from './hours.tsx';

const modes: { mode: TimeMode; label: string; hint: string }[] = [
  { mode: 'calendar', label: 'Kalenderbuchung', hint: 'Beginn und Ende sind frei wählbar.' },
  { mode: 'periods', label: 'Feste Buchungszeiten', hint: 'Gebucht wird eine der vorgegebenen Zeiten.' },
  { mode: 'week', label: 'Wochenbuchung', hint: 'Eine Kalenderwoche, Montag bis Freitag.' },
  { mode: 'month', label: 'Monatsbuchung', hint: 'Ein ganzer Kalendermonat.' },
];

function ModeSwitches(): ReactNode {
  const [values, change] = useBookableValues();
  const current = timeModeOf(values);

  function choose(mode: TimeMode): void {
    const isLongRange = mode === 'week' || mode === 'month';
    change({
      isScheduleRelated: mode === 'calendar',
      isTimePeriodRelated: mode === 'periods',
      timePeriods: entriesAfterToggle(mode === 'periods', values.timePeriods, WeeklyHours, newWeeklyHours()),
      isLongRange,
      longRangeOptions: isLongRange ? { type: mode } : null,
      ...(mode === 'stock' && { allowRecurringBooking: false }),
      // A week at an hourly price is 120 hours, which nobody means.
      ...(isLongRange && values.priceType === 'per-hour' && { priceType: 'per-item' }),
    });
  }

  return (
    <div className="time-modes" role="group" aria-label="Buchungsart" data-field="isTimePeriodRelated">
      {modes.map(({ mode, label, hint }) => (
        <div key={mode} className="field" data-chosen={mode === current}>
          <Switch
            label={label}
            checked={mode === current}
            disabled={current !== 'stock' && mode !== current}
            onChange={({ target }) => choose(target.checked ? mode : 'stock')}
          />
          <div className="field-notes">{hint}</div>
        </div>
      ))}
      {current !== 'stock' && (
        <div className="field-notes">Für eine andere Buchungsart schalten Sie zuerst die gewählte aus.</div>
      )}
    </div>
  );
}

function DurationField({
  name,
  label,
}: {
  name: 'minBookingDuration' | 'maxBookingDuration';
  label: string;
}): ReactNode {
  const [values, change] = useBookableValues();
  // A word such as "keine" means no limit. An unclear number stays, and gets its message.
  const dropWords = (): unknown => /^\D+$/.test(String(values[name] ?? 0)) && change({ [name]: null });
  return (
    <div onBlur={dropWords}>
      <NumberField name={name} label={label} unit="Std." placeholder="Keine" />
    </div>
  );
}

function OpeningHours(): ReactNode {
  const [values, change] = useBookableValues();
  const { openingHours, specialOpeningHours: special } = values;
  return (
    <>
      <Toggle
        name="isOpeningHoursRelated"
        hint="Ohne Öffnungszeiten kann rund um die Uhr gebucht werden."
        onToggle={(isOn) =>
          change({ openingHours: entriesAfterToggle(isOn, openingHours, WeeklyHours, newWeeklyHours()) })
        }
      />
      {values.isOpeningHoursRelated && <WeeklyHoursField name="openingHours" noun="Öffnungszeit" />}
      <Toggle
        name="isSpecialOpeningHoursRelated"
        hint="Sie ersetzen die Öffnungszeiten ihres Tages. Ohne Uhrzeiten, oder mit gleichem Beginn und Ende, ist der Tag geschlossen."
        onToggle={(isOn) =>
          change({ specialOpeningHours: entriesAfterToggle(isOn, special, SpecialHours, newSpecialHours()) })
        }
      />
      {values.isSpecialOpeningHoursRelated && <SpecialHoursField />}
      <HolidayFields />
    </>
  );
}

export function TimesSection(): ReactNode {
  const [values] = useBookableValues();
  const mode = timeModeOf(values);
  // Hours and holidays that are switched on bind its parts in any mode, so they stay in view.
  const showsHours =
    mode === 'calendar' ||
    mode === 'periods' ||
    values.isOpeningHoursRelated ||
    values.isSpecialOpeningHoursRelated ||
    values.isClosedOnPublicHolidays ||
    values.isClosedInHolidayPeriods;
  return (
    <>
      <ModeSwitches />
      {mode === 'stock' && (
        <Callout compact icon="info-sign">
          Ohne Buchungsart wird kein Zeitraum gewählt: Jede Buchung verringert die Anzahl dauerhaft, wie bei Tickets.
        </Callout>
      )}
      {mode === 'calendar' && (
        <div className="row at-top">
          <DurationField name="minBookingDuration" label="Mindestdauer" />
          <DurationField name="maxBookingDuration" label="Höchstdauer" />
        </div>
      )}
      {mode === 'periods' && <WeeklyHoursField name="timePeriods" noun="Buchungszeit" />}
      {showsHours && <OpeningHours />}
      {mode !== 'stock' && <BufferFields />}
      <SwitchField
        name="allowRecurringBooking"
        disabled={mode === 'stock'}
        hint={mode === 'stock' && 'Nur mit einer Buchungsart möglich.'}
      />
    </>
  );
}
