import { Button, ButtonGroup, HTMLSelect, SegmentedControl } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { localDateOf } from '#common/domain/time.ts';
import { ActionButtons, ActionMenuButton, DateInput, isDate, useActions, type Action } from '#desktop/renderer/kit.ts';
import { usePlanActions } from './plan-actions.tsx';
import { stepped, titleOf, type Zoom } from './range.ts';
import type { CalendarPage } from './use-calendar-page.ts';

const DAY_AND_WEEK = [
  { value: 'day', label: 'Tag' },
  { value: 'week', label: 'Woche' },
];

/** Keeps half-typed text to itself. */
function DateJump({ label, date, onPick }: { label: string; date: string; onPick: (date: string) => void }): ReactNode {
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  const text = typed?.over === date ? typed.text : date;
  const pick = (day: string | null): void => {
    if (!isDate(day)) return;
    setTyped(undefined);
    if (day !== date) onPick(day);
  };
  const isTyping = (): boolean => document.activeElement instanceof HTMLInputElement;
  return (
    <DateInput
      aria-label={label}
      value={text}
      onChange={(day) => (isTyping() ? setTyped({ text: day ?? '', over: date }) : pick(day))}
      onKeyDown={({ key }) => key === 'Enter' && pick(text)}
      onBlurCapture={() => pick(text)}
    />
  );
}

function Pager({ page: { zoom, date, setView } }: { page: CalendarPage }): ReactNode {
  const step = (steps: number) => (): void => setView({ date: stepped(zoom, date, steps) });
  const showToday = (): void => setView({ date: localDateOf(Date.now()) });
  useActions([
    { label: 'Heute', icon: 'calendar', shortcut: 'h', run: showToday },
    { label: 'Zurückblättern', icon: 'chevron-left', shortcut: 'pageup', run: step(-1) },
    { label: 'Weiterblättern', icon: 'chevron-right', shortcut: 'pagedown', run: step(1) },
  ]);
  return (
    <>
      <Button text="Heute" onClick={showToday} />
      <ButtonGroup>
        <Button icon="chevron-left" aria-label="Zurückblättern" onClick={step(-1)} />
        <Button icon="chevron-right" aria-label="Weiterblättern" onClick={step(1)} />
      </ButtonGroup>
      <h2 className="grow ellipsis" aria-live="polite">
        {titleOf(zoom, date)}
      </h2>
      <DateJump label="Zu einem Datum springen" date={date} onPick={(day) => setView({ date: day })} />
    </>
  );
}

function TypicalPeriod({ page: { date, lastDay, setView } }: { page: CalendarPage }): ReactNode {
  return (
    <>
      <h2>Serien vom</h2>
      <DateJump label="Erster Tag" date={date} onPick={(day) => setView({ date: day })} />
      bis
      <DateJump label="Letzter Tag" date={lastDay} onPick={(day) => setView({ lastDay: day })} />
      <span className="grow" />
    </>
  );
}

function PlanTools({ page }: { page: CalendarPage }): ReactNode {
  const actions = usePlanActions(page);
  useActions(actions);
  return (
    <>
      {page.planViews.length > 0 && (
        <HTMLSelect
          className="plan-views"
          aria-label="Gespeicherte Ansicht"
          options={[
            { value: '', label: 'Alle Hallen' },
            ...page.planViews.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={page.planView?.id ?? ''}
          onChange={({ target }) => page.choose({ planViewId: target.value })}
        />
      )}
      <ActionMenuButton label="Weitere Aktionen des Plans" actions={actions} />
    </>
  );
}

export function CalendarBar({ page }: { page: CalendarPage }): ReactNode {
  const { zoom, plan, isTypical, setView, choose } = page;
  const navigate = useNavigate();
  const togglePlan = (): void => choose({ plan: !plan });
  const findFreeTimes: Action = {
    label: 'Freie Zeiten',
    icon: 'search',
    shortcut: 'f',
    run: () => navigate({ href: '/admin/freie-zeiten' }),
  };
  useActions([
    findFreeTimes,
    { label: plan ? 'Kalender zeigen' : 'Belegungsplan zeigen', icon: 'gantt-chart', shortcut: 'p', run: togglePlan },
  ]);
  return (
    <div className="calendar-bar">
      {isTypical ? <TypicalPeriod page={page} /> : <Pager page={page} />}
      <SegmentedControl
        aria-label="Zeitraum"
        size="small"
        options={[
          ...DAY_AND_WEEK,
          plan ? { value: 'typical', label: 'Typische Woche' } : { value: 'month', label: 'Monat' },
        ]}
        value={isTypical ? 'typical' : zoom}
        onValueChange={(value) => setView({ zoom: value as Zoom | 'typical' })}
      />
      <Button icon="gantt-chart" text="Belegungsplan" active={plan} aria-pressed={plan} onClick={togglePlan} />
      <ActionButtons actions={[findFreeTimes]} />
      {plan && <PlanTools page={page} />}
    </div>
  );
}
