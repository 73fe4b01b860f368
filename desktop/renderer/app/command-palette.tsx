import { Dialog, Icon, InputGroup } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { matchesSearch } from '#common/domain/words.ts';
import { useReturnFocus } from '../components/modal.tsx';
import { useDebounced } from '../components/search-box.tsx';
import { features } from '../features/index.ts';
import { formatShortcut, offeredActions, type Action } from './actions.ts';
import type { Command } from './feature.ts';
import { usePermissions, useTenant, useTenants } from './session.ts';

type Entry = Action & { hint?: string };

function useEntries(text: string): Entry[] {
  const navigate = useNavigate();
  const { mayOpen } = usePermissions();
  const tenantId = useTenant()?.id;
  const settledText = useDebounced(text.trim());
  const toEntry = (command: Command): Entry => ({ ...command, run: () => navigate({ href: command.href }) });

  const records = useQuery({
    queryKey: ['palette', tenantId, settledText],
    enabled: tenantId !== undefined && settledText.length > 1,
    queryFn: ({ signal }) =>
      Promise.all(
        features.map(async ({ search }) =>
          search && mayOpen(search.opens) ? search.find(settledText, tenantId ?? '', signal) : [],
        ),
      ),
  });
  const commands = features.flatMap((feature) => feature.commands ?? []).filter(({ opens }) => mayOpen(opens));
  const switches = useTenants()
    .filter(({ id }) => id !== tenantId)
    .map(({ id, name }): Command => ({ label: `Mandant: ${name}`, icon: 'office', href: `/admin?tenant=${id}` }));
  const actions = offeredActions().filter(({ disabled, shortcut }) => !disabled && shortcut !== 'mod+k');
  const fixed = [...actions, ...[...commands, ...switches].map(toEntry)].filter(
    ({ label }, index, all) => matchesSearch(text, label) && all.findIndex((other) => other.label === label) === index,
  );
  return [...fixed, ...(records.data?.flat().map(toEntry) ?? [])];
}

export function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [activeIndex, setActiveIndex] = useState(0);
  const entries = useEntries(text);
  useReturnFocus();

  function choose(entry: Entry | undefined): void {
    if (!entry) return;
    onClose();
    // After the focus has returned, so that the action can move it.
    setTimeout(entry.run);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Enter') choose(entries[activeIndex]);
    else if (step) setActiveIndex((activeIndex + step + entries.length) % entries.length || 0);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog isOpen className="palette" aria-labelledby="palette-title" transitionDuration={0} onClose={onClose}>
      <h2 id="palette-title" className="visually-hidden">
        Suchen und springen
      </h2>
      <InputGroup
        autoFocus
        size="large"
        leftIcon="search"
        role="combobox"
        aria-label="Suchen und springen"
        aria-expanded={entries.length > 0}
        aria-controls="palette-entries"
        aria-activedescendant={entries[activeIndex] && `palette-${activeIndex}`}
        placeholder="Bereich, Befehl oder Eintrag suchen..."
        value={text}
        onValueChange={(value) => {
          setText(value);
          setActiveIndex(0);
        }}
        onKeyDown={onKeyDown}
      />
      {entries.length === 0 && <p className="muted">Keine Treffer</p>}
      <div id="palette-entries" role="listbox" aria-label="Treffer" hidden={entries.length === 0}>
        {entries.map((entry, index) => (
          <button
            key={index}
            id={`palette-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === activeIndex}
            ref={index === activeIndex ? (element) => element?.scrollIntoView({ block: 'nearest' }) : undefined}
            onPointerMove={() => setActiveIndex(index)}
            onClick={() => choose(entry)}
          >
            <Icon icon={entry.icon} />
            <span className="grow ellipsis">{entry.label}</span>
            {entry.hint && <span className="muted ellipsis">{entry.hint}</span>}
            {entry.shortcut && <kbd>{formatShortcut(entry.shortcut)}</kbd>}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
