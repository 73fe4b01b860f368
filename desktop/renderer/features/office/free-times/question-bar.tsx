import { Button, ButtonGroup, Checkbox, HTMLSelect } from '@blueprintjs/core';
import { useSearch } from '@tanstack/react-router';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatCount } from '#common/domain/format.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { compareTexts } from '#common/domain/words.ts';
import type { Search } from '#desktop/renderer/app/navigation.ts';
import { TimeInput } from '#desktop/renderer/components/form/typed-inputs.tsx';
import { DateInput, MultiSelectInput } from '#desktop/renderer/kit.ts';
import type { Question } from './question.ts';
import type { SearchedRoom } from './rows.ts';

interface Props {
  question: Question;
  rooms: SearchedRoom[];
  onChange: (changes: Partial<Question>) => void;
}

type TypedName = 'startTime' | 'endTime' | 'startDate' | 'endDate';

export function QuestionBar({ question, rooms, onChange }: Props): ReactNode {
  const { weekdays } = question;
  const search = useSearch({ strict: false }) as Search;
  const sizes = uniq(rooms.map(({ size }) => size)).toSorted((a, b) => a - b);
  const tags = uniq(rooms.flatMap((room) => room.tags)).toSorted(compareTexts);

  // Text that cannot be read goes into the address too, where it stops the screen until it is mended.
  const typed = (name: TypedName, label: string): Parameters<typeof TimeInput>[0] => ({
    'aria-label': label,
    value: search[name] ?? question[name],
    onChange: (text) => onChange({ weekdays, [name]: text ?? undefined }),
  });

  /** The day that is only proposed gives way to the first that is chosen. The last one cannot be turned off. */
  function toggle(weekday: number): void {
    const others = search.weekdays ? weekdays.filter((other) => other !== weekday) : [];
    onChange({ weekdays: weekdays.includes(weekday) && others.length > 0 ? others : [...others, weekday] });
  }

  return (
    <search className="question-bar" aria-label="Gesuchte Zeit">
      <ButtonGroup role="group" aria-label="Wochentage">
        {mondayFirst.map((weekday) => (
          <Button
            key={weekday}
            // The caller is waiting, and the weekday is the first thing that they say.
            // oxlint-disable-next-line jsx-a11y/no-autofocus
            autoFocus={weekday === 1}
            text={weekdayAbbreviation(weekday)}
            intent={weekdays.includes(weekday) ? 'primary' : 'none'}
            aria-label={weekdayNames[weekday]}
            aria-pressed={weekdays.includes(weekday)}
            onClick={() => toggle(weekday)}
          />
        ))}
      </ButtonGroup>
      <span>
        <TimeInput {...typed('startTime', 'Beginn')} /> bis <TimeInput {...typed('endTime', 'Ende')} /> Uhr
      </span>
      <span>
        vom <DateInput {...typed('startDate', 'Erster Tag')} /> bis <DateInput {...typed('endDate', 'Letzter Tag')} />
      </span>
      <Checkbox
        label="Ohne Ferien und Feiertage"
        checked={question.skipsHolidays}
        onChange={({ target }) => onChange({ skipsHolidays: target.checked || undefined })}
      />
      {(sizes.length > 1 || question.size > 0) && (
        <HTMLSelect
          aria-label="Größe"
          options={[
            { value: 0, label: 'Jede Größe' },
            ...uniq([...sizes.slice(1), question.size])
              .filter(Boolean)
              .map((size) => ({ value: size, label: `ab ${formatCount(size, 'Halleneinheit', 'Halleneinheiten')}` })),
          ]}
          value={question.size}
          onChange={({ target }) => onChange({ size: Number(target.value) || undefined })}
        />
      )}
      {tags.length + question.tags.length > 0 && (
        <div className="question-tags">
          <MultiSelectInput
            label="Tags"
            placeholder="Tags..."
            options={tags.map((tag) => ({ value: tag, label: tag }))}
            values={question.tags}
            onChange={(next) => onChange({ tags: next })}
          />
        </div>
      )}
    </search>
  );
}
