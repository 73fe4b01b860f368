/** Inputs that read what people type. They also work outside a form, as in a toolbar. */

import { Button, InputGroup, PopoverNext, Spinner, type InputGroupProps } from '@blueprintjs/core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { formatDate } from '#common/domain/format.ts';
import { parseDate, parseTimeOfDay } from '#common/domain/input.ts';
import { instantAt, localDateOf, localTimeOf } from '#common/domain/time.ts';

const Calendar = lazy(async () => ({ default: (await import('./calendar.tsx')).Calendar }));

type Attributes = Omit<InputGroupProps, 'value' | 'onChange' | 'min' | 'max'>;

export interface TypedInputProps<Value> extends Attributes {
  value: Value | string | null | undefined;
  /** Gets null for an empty input, and the text itself where it cannot be read, for the check to refuse. */
  onChange: (value: Value | string | null) => void;
}

interface Reading<Value> {
  parse: (text: string) => Value | undefined;
  format: (value: Value | string) => string;
}

/** Shows the text as typed while it has the focus, and afterwards the value in its usual form. */
export function TypedInput<Value>({
  value,
  onChange,
  parse,
  format,
  ...attributes
}: TypedInputProps<Value> & Reading<Value>): ReactNode {
  const [draft, setDraft] = useState<string>();
  const isUnreadable = draft === undefined && typeof value === 'string' && value !== '' && parse(value) === undefined;
  return (
    <InputGroup
      autoComplete="off"
      spellCheck={false}
      {...attributes}
      {...(isUnreadable && { 'aria-invalid': true, intent: 'danger' })}
      value={draft ?? (value == null ? '' : format(value))}
      onValueChange={(text) => {
        setDraft(text);
        onChange(text.trim() === '' ? null : (parse(text) ?? text));
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}

export const isDate = (value: unknown): value is string => typeof value === 'string' && parseDate(value) === value;
const isTime = (value: unknown): value is string => typeof value === 'string' && parseTimeOfDay(value) === value;

/** A day as `YYYY-MM-DD`, typed (`1.3.27`) or picked. Tab passes the picker, which Alt+Down opens. `min` and `max` bound it. */
export function DateInput({ min, max, ...props }: TypedInputProps<string> & { min?: string; max?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const calendar = (
    <Suspense fallback={<Spinner size={20} aria-label="Kalender wird geladen" />}>
      <Calendar
        value={isDate(props.value) ? props.value : null}
        min={min}
        max={max}
        onPick={(day) => {
          props.onChange(day);
          setOpen(false);
        }}
      />
    </Suspense>
  );
  return (
    <TypedInput
      className="date-input"
      placeholder="TT.MM.JJJJ"
      {...props}
      parse={parseDate}
      onKeyDown={(event) => {
        if (event.altKey && event.key === 'ArrowDown') setOpen(true);
        props.onKeyDown?.(event);
      }}
      format={(value) => (isDate(value) ? formatDate(value) : value)}
      rightElement={
        <PopoverNext
          isOpen={isOpen}
          onInteraction={setOpen}
          placement="bottom-end"
          shouldReturnFocusOnClose
          content={calendar}
        >
          <Button
            variant="minimal"
            icon="calendar"
            tabIndex={-1}
            title="Alt+↓"
            aria-label="Kalender öffnen"
            disabled={props.disabled}
          />
        </PopoverNext>
      }
    />
  );
}

/** A time of day as `HH:mm`, typed as `18`, `18 Uhr` or `18.30`. */
export function TimeInput(props: TypedInputProps<string>): ReactNode {
  return <TypedInput className="time-input" placeholder="hh:mm" {...props} parse={parseTimeOfDay} format={String} />;
}

type Instant = number | string | null;
type Parts = [date: string | null, time: string | null];

/** An instant as a day and a time in the town's zone. A day alone means `defaultTime`. */
export function InstantInput({
  value = null,
  onChange,
  label,
  defaultTime = '00:00',
  ...attributes
}: TypedInputProps<number> & { label: string; defaultTime?: string }): ReactNode {
  /** The parts as entered, for as long as the value is the one that they gave. */
  const [entered, setEntered] = useState<{ parts: Parts; value: Instant }>();
  const stored: Parts = typeof value === 'number' ? [localDateOf(value), localTimeOf(value)] : [null, null];
  const [date, time] = entered?.value === value ? entered.parts : stored;

  function change(...parts: Parts): void {
    const [day, clock] = [parts[0], parts[1] ?? defaultTime];
    // Emptying the day empties the field. A time that is typed without a day is refused, not dropped.
    const isEmpty = day === null && (parts[1] === null || (parts[1] === time && isTime(clock)));
    const next = isEmpty ? null : isDate(day) && isTime(clock) ? instantAt(day, clock) : `${day ?? ''} um ${clock}`;
    setEntered({ parts, value: next });
    onChange(next);
  }

  return (
    <div className="instant-input">
      <DateInput aria-label={label} {...attributes} value={date} onChange={(day) => change(day, time)} />
      <TimeInput
        {...attributes}
        id={undefined}
        aria-label={`${label}, Uhrzeit`}
        value={time}
        onChange={(clock) => change(date, clock)}
      />
    </div>
  );
}
