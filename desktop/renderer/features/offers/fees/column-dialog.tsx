import { isEqual } from 'es-toolkit';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Static } from 'typebox';
import { FeeRate } from '#common/api/offers/fees.ts';
import { list, nullable, oneOf, text } from '#common/api/schema.ts';
import { NO_CONDITIONS, type Conditions } from '#common/domain/fee-table.ts';
import { parseDate } from '#common/domain/input.ts';
import { mondayFirst, weekdayAbbreviation } from '#common/domain/weekdays.ts';
import { CheckboxListField } from '#desktop/renderer/components/form/checkbox-list.tsx';
import {
  FieldRow,
  FormDialog,
  MultiSelectField,
  optionsOf,
  SelectField,
  TextField,
  TimeField,
  useSchemaForm,
  type Option,
} from '#desktop/renderer/kit.ts';

const HOLIDAYS = { only: 'Nur an Feiertagen', never: 'Nicht an Feiertagen' };

const Column = Type.Object({
  ...Type.Pick(FeeRate, ['bookableIds', 'startTime', 'endTime']).properties,
  from: text('Saison von', 10),
  until: text('Saison bis', 10),
  weekdays: list('Wochentage', Type.String()),
  holidays: nullable(oneOf('Feiertage', ['only', 'never'])),
});
type Column = Static<typeof Column>;

/** `1.10.` as `10-01`. It is read as a day of a leap year, so that 29 February counts. */
const parseDayOfYear = (typed: string): string | undefined =>
  /^\d+\.\d+\.?$/.test(typed.trim()) ? parseDate(typed.trim().replace(/\.?$/, '.2028'))?.slice(5) : undefined;

const formatDayOfYear = (day: string | undefined): string => (day ? `${day.slice(3)}.${day.slice(0, 2)}.` : '');

function toConditions({ bookableIds, startTime, endTime, weekdays, holidays, ...typed }: Column): Conditions {
  const [from, until] = [parseDayOfYear(typed.from), parseDayOfYear(typed.until)];
  return {
    bookableIds: bookableIds.toSorted(),
    weekdays: weekdays.map(Number).toSorted((a, b) => a - b),
    onPublicHolidays: holidays ? holidays === 'only' : null,
    startTime,
    endTime,
    season: from && until ? { from, until } : null,
  };
}

function findFaults(values: Column, others: Conditions[]): Record<string, string | false> {
  const checkDay = (typed: string): string | false =>
    Boolean(values.from.trim() || values.until.trim()) &&
    !parseDayOfYear(typed) &&
    'Bitte geben Sie Tag und Monat an, etwa 01.10.';
  const conditions = toConditions(values);
  const taken = isEqual(conditions, NO_CONDITIONS)
    ? 'Bitte geben Sie mindestens eine Bedingung an.'
    : others.some((other) => isEqual(other, conditions)) && 'Diese Spalte gibt es schon.';
  return {
    from: checkDay(values.from) || (!checkDay(values.until) && taken),
    until: checkDay(values.until),
    endTime:
      (values.startTime ?? '00:00') === (values.endTime ?? '24:00') && 'Beginn und Ende dürfen nicht gleich sein.',
  };
}

interface Props {
  conditions: Conditions;
  /** The table's other columns. */
  others: Conditions[];
  /** The schedule's offers. */
  offers: Option[];
  onSave: (conditions: Conditions) => void;
  onClose: () => void;
}

export function ColumnDialog({ conditions, others, offers, onSave, onClose }: Props): ReactNode {
  const { bookableIds, startTime, endTime, season, weekdays, onPublicHolidays } = conditions;
  const form = useSchemaForm(Column, {
    values: {
      bookableIds,
      startTime,
      endTime,
      from: formatDayOfYear(season?.from),
      until: formatDayOfYear(season?.until),
      weekdays: weekdays.map(String),
      holidays: onPublicHolidays === null ? null : onPublicHolidays ? 'only' : 'never',
    },
    check: (values) => findFaults(values, others),
  });
  return (
    <FormDialog
      title="Wann gilt die Spalte?"
      className="fee-column-dialog"
      submitText="Übernehmen"
      {...{ form, onClose }}
      onSubmit={(values) => onSave(toConditions(values))}
    >
      <div className="muted">Füllen Sie nur aus, was zählt. Alles Ausgefüllte muss zugleich zutreffen.</div>
      <FieldRow>
        <TextField name="from" placeholder="TT.MM." />
        <TextField name="until" placeholder="TT.MM." hint="Der letzte Tag zählt mit." />
      </FieldRow>
      <FieldRow>
        <TimeField name="startTime" label="Uhrzeit von" />
        <TimeField name="endTime" label="Uhrzeit bis" />
      </FieldRow>
      <CheckboxListField
        name="weekdays"
        empty=""
        options={mondayFirst.map((day) => ({ value: String(day), label: weekdayAbbreviation(day) }))}
      />
      <SelectField name="holidays" emptyLabel="Spielen keine Rolle" options={optionsOf(HOLIDAYS)} />
      {(offers.length > 1 || bookableIds.length > 0) && (
        <MultiSelectField
          name="bookableIds"
          label="Nur für diese Buchungsobjekte"
          placeholder="Alle"
          options={offers}
        />
      )}
    </FormDialog>
  );
}
