import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { PlanChange, PlanTime, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import { nameOption, type Refusal } from '#common/domain/season-refusals.ts';
import { buildSlotKey, findOptionIndex, nameWish, type SeasonWeek } from '#common/domain/season-week.ts';
import { ActionMenuButton, Chip, Details, DetailsSection, useActions, type Actions } from '#desktop/renderer/kit.ts';
import type { Offer } from './board-model.ts';
import { UNRANKED } from './unranked.tsx';

const MOST_OFFERS_LISTED = 30;

interface Props {
  week: SeasonWeek;
  wish: PlanWish;
  /** The time that an offer would replace. */
  moved?: PlanTime;
  refusal?: Refusal;
  offers: readonly Offer[];
  isPublished: boolean;
  disabled: string | false;
  onMove: (time: PlanTime | undefined) => void;
  onPlace: (slot: Slot) => void;
  onChange: (action: Exclude<PlanChange['action'], 'place'>, slot: Slot) => void;
  onClose: () => void;
}

export function WishDetails(props: Props): ReactNode {
  const { week, wish, moved, refusal, offers, disabled, onMove, onPlace, onChange, onClose } = props;
  const times = week.listTimes(wish);

  const listActions = (time: PlanTime): Actions => [
    { label: 'Verlegen', icon: 'move', disabled, run: () => onMove(time) },
    time.isPinned
      ? { label: 'Nicht mehr festhalten', icon: 'unpin', shortcut: 'f', disabled, run: () => onChange('unpin', time) }
      : { label: 'Festhalten', icon: 'pin', shortcut: 'f', disabled, run: () => onChange('pin', time) },
    { label: 'Für diese Gruppe ausschließen', icon: 'ban-circle', disabled, run: () => onChange('ban', time) },
    {
      label: 'Entziehen',
      icon: 'trash',
      shortcut: 'delete',
      intent: 'danger',
      disabled,
      run: () => onChange('remove', time),
    },
  ];
  useActions([
    ...(moved ? listActions(moved) : []),
    { label: 'Auswahl aufheben', icon: 'cross', shortcut: 'escape', run: onClose },
  ]);

  function drawTime(time: PlanTime): ReactNode {
    const option = findOptionIndex(wish, time);
    const conflict = !props.isPublished && week.findConflict(time);
    const facts = [
      option < 0 ? 'außerhalb der Wunschzeiten' : `${option + 1}. Wunschzeit`,
      week.wasHeldBefore(wish.customerId, time) && 'wie in der Vorsaison',
      time.isPinned && 'festgehalten',
    ];
    return (
      <li key={time.weekday} className="row" aria-current={time === moved}>
        <div className="grow">
          {week.nameSlot(time)}
          <div className="muted">{facts.filter(Boolean).join(' · ')}</div>
          {conflict && <div className="season-conflict">{conflict}</div>}
        </div>
        <ActionMenuButton label={`Aktionen für ${week.nameSlot(time)}`} actions={listActions(time)} />
      </li>
    );
  }

  const head = (
    <div className="row">
      <Chip tone={wish.isRanked ? 'info' : 'warning'}>
        Rang {wish.rank} · {wish.isRanked ? week.board.ranks[wish.rank - 1] : UNRANKED}
      </Chip>
      <span>
        {wish.timesPerWeek} × {wish.minutes} Min.
      </span>
      <span className="muted">Losnummer {wish.lotNumber}</span>
    </div>
  );
  return (
    <Details title={nameWish(wish)} {...{ head, onClose }}>
      {times.length > 0 && (
        <DetailsSection title={`Zeiten im Plan: ${times.length} von ${wish.timesPerWeek}`}>
          <ul className="season-list">{times.map(drawTime)}</ul>
          {moved && refusal && !disabled && (
            <Button size="small" icon="plus" text="Weitere Zeit vergeben" onClick={() => onMove(undefined)} />
          )}
        </DetailsSection>
      )}
      <DetailsSection title={refusal ? 'Wunschzeiten und Gründe' : 'Wunschzeiten'}>
        {refusal && <p>{refusal.summary}</p>}
        <ol className="season-options">
          {wish.options.map((option, index) => (
            <li key={index}>
              {nameOption(option, (id) => week.nameRoom(id))}
              <div className="muted">{refusal?.causes[index]}</div>
            </li>
          ))}
        </ol>
      </DetailsSection>
      {offers.length > 0 && (
        <DetailsSection title={moved ? 'Verlegen nach' : 'Mögliche Zeiten'}>
          <ul className="season-list">
            {offers.slice(0, MOST_OFFERS_LISTED).map(({ key, slot, tone, displaced }) => (
              <li key={key}>
                <button
                  type="button"
                  className="season-entry"
                  data-tone={tone}
                  disabled={Boolean(disabled)}
                  onClick={() => onPlace(slot)}
                >
                  {week.nameSlot(slot)}
                  <span className="muted">
                    {displaced.length > 0
                      ? `verdrängt ${displaced.map((other) => `${nameWish(other)} (Rang ${other.rank})`).join('; ')}`
                      : 'frei'}
                    {findOptionIndex(wish, slot) < 0 && ', aber nicht gewünscht'}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </DetailsSection>
      )}
      {wish.bans.length > 0 && (
        <DetailsSection title="Ausgeschlossen">
          <ul className="season-list">
            {wish.bans.map((ban) => (
              <li key={buildSlotKey(ban)} className="row">
                <span className="grow">{week.nameSlot(ban)}</span>
                <Button
                  size="small"
                  text="Zulassen"
                  disabled={Boolean(disabled)}
                  onClick={() => onChange('unban', ban)}
                />
              </li>
            ))}
          </ul>
        </DetailsSection>
      )}
    </Details>
  );
}
