import { range, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { Application, ClubWish } from '#common/api/office/season-applications.ts';
import { MOST_OPTIONS, type WishOption } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { parseMinutes } from '#common/domain/time.ts';
import { formatWeekdays } from '#common/domain/weekdays.ts';
import type { FieldErrors } from '#common/errors.ts';
import { SelectField, TextField } from '#portal/components/fields.tsx';
import { Icon } from '#portal/components/icon.tsx';
import { DemandBadge } from './demand.tsx';
import { buildWindow, OptionFields } from './option-fields.tsx';

const USUAL_MINUTES = [30, 45, 60, 75, 90, 105, 120, 150, 180, 240, 300, 360];

function OptionLine({ application, option }: { application: Application; option: WishOption }): ReactNode {
  const { bookableIds, weekdays, startTime, endTime } = option;
  const titles = application.rooms.filter(({ id }) => bookableIds.includes(id)).map(({ title }) => title);
  return (
    <span className="wish-option">
      <span>
        {formatWeekdays(weekdays)} {startTime}–{endTime}
        <span className="muted small">{titles.join(' oder ')}</span>
      </span>
      {application.isOpen && titles.length > 0 && <DemandBadge option={option} />}
    </span>
  );
}

interface EditorProps {
  application: Application;
  wish: ClubWish;
  /** By the path within the wish. */
  errors: FieldErrors;
  onChange: (wish: ClubWish) => void;
}

function Options({ application, wish, errors, onChange }: EditorProps): ReactNode {
  const { options, minutes } = wish;
  const [chosen, setChosen] = useState(0);
  const isFaulty = (index: number): boolean => Object.keys(errors).some((path) => path.startsWith(`options.${index}.`));
  function change(next: WishOption[], open: number): void {
    onChange({ ...wish, options: next });
    setChosen(open);
  }
  return (
    <>
      {options.map((option, index) =>
        index === chosen || isFaulty(index) ? (
          <fieldset key={index} className="wish-fields stack" aria-label={`${index + 1}. Wunschzeit`}>
            <div className="row apart">
              <h3>{index + 1}. Wunschzeit</h3>
              <span className="row">
                {index > 0 && (
                  <button
                    type="button"
                    className="link-button"
                    onClick={() =>
                      change(options.toSpliced(index - 1, 2, option, defined(options[index - 1])), index - 1)
                    }
                  >
                    Vorziehen
                  </button>
                )}
                {options.length > 1 && (
                  <button
                    type="button"
                    className="link-button"
                    onClick={() => change(options.toSpliced(index, 1), Math.max(0, index - 1))}
                  >
                    Streichen
                  </button>
                )}
              </span>
            </div>
            <OptionFields
              {...{ application, option, minutes }}
              findError={(field) => errors[`options.${index}.${field}`]}
              onChange={(next) => change(options.with(index, next), index)}
            />
          </fieldset>
        ) : (
          <button
            key={index}
            type="button"
            className="wish-fields closed"
            aria-expanded={false}
            onClick={() => setChosen(index)}
          >
            <strong>{index + 1}.</strong>
            <OptionLine {...{ application, option }} />
            <Icon name="down" />
          </button>
        ),
      )}
      {options.length < MOST_OPTIONS && (
        <button
          type="button"
          className="button"
          onClick={() => change([...options, { ...defined(options.at(-1)), weekdays: [] }], options.length)}
        >
          <Icon name="plus" />
          Ausweichzeit nennen
        </button>
      )}
    </>
  );
}

function WishEditor(props: EditorProps): ReactNode {
  const { application, wish, errors, onChange } = props;
  const change = (fields: Partial<ClubWish>): void => onChange({ ...wish, ...fields });

  /** A window that just held the old length follows the new one, and any other grows if it must. */
  function changeLength(minutes: number): void {
    const options = wish.options.map((option) => {
      const [start, end] = [parseMinutes(option.startTime), parseMinutes(option.endTime)];
      return end - start === wish.minutes || end - start < minutes
        ? { ...option, ...buildWindow(start, minutes) }
        : option;
    });
    change({ minutes, options });
  }

  return (
    <>
      <TextField
        label="Gruppe"
        placeholder="etwa Handball E-Jugend"
        value={wish.group}
        error={errors.group}
        onChange={(group) => change({ group })}
      />
      <div className="wish-pair">
        <SelectField label="Dauer" value={wish.minutes} onChange={(minutes) => changeLength(Number(minutes))}>
          {uniq([...USUAL_MINUTES, wish.minutes])
            .toSorted((a, b) => a - b)
            .map((minutes) => (
              <option key={minutes} value={minutes}>
                {minutes} Minuten
              </option>
            ))}
        </SelectField>
        <SelectField
          label="Pro Woche"
          value={wish.timesPerWeek}
          error={errors.timesPerWeek}
          onChange={(times) => change({ timesPerWeek: Number(times) })}
        >
          {range(1, 8).map((times) => (
            <option key={times} value={times}>
              {times}-mal
            </option>
          ))}
        </SelectField>
      </div>
      {(application.memberMails.length > 1 || wish.coachMail) && (
        <SelectField
          label="Übungsleitung"
          isOptional
          hint="Sie kann die Termine der Gruppe selbst zurückgeben."
          value={wish.coachMail}
          error={errors.coachMail}
          onChange={(coachMail) => change({ coachMail })}
        >
          <option value="">Niemand</option>
          {uniq([...application.memberMails, wish.coachMail].filter(Boolean)).map((mail) => (
            <option key={mail}>{mail}</option>
          ))}
        </SelectField>
      )}
      <Options {...props} />
    </>
  );
}

interface Props extends EditorProps {
  isOpen: boolean;
  onToggle: () => void;
  onRemove: () => void;
}

export function WishCard({ isOpen, onToggle, onRemove, ...editor }: Props): ReactNode {
  const { application, wish } = editor;
  const title = wish.group || 'Neue Gruppe';
  return (
    <section className="card stack" aria-label={title}>
      <div className="wish-head">
        <div>
          <h2>{title}</h2>
          <p className="muted small">
            {wish.timesPerWeek} × {wish.minutes} Minuten pro Woche
          </p>
        </div>
        {application.isOpen && (
          <button type="button" className="button" aria-expanded={isOpen} onClick={onToggle}>
            {isOpen ? 'Fertig' : 'Ändern'}
          </button>
        )}
      </div>
      {isOpen ? (
        <>
          <WishEditor {...editor} />
          <button type="button" className="link-button" onClick={onRemove}>
            Gruppe aus dem Antrag nehmen
          </button>
        </>
      ) : (
        <ol className="stack-small">
          {wish.options.map((option, index) => (
            <li key={index}>
              <OptionLine {...{ application, option }} />
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
