import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { atom, useAtomValue } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { present, useActions, type Actions } from '../app/actions.ts';
import type { Search } from '../app/navigation.ts';
import { useUnreadableValues, type UnreadableValue } from '../app/unreadable.ts';
import { ActionButtons } from './action-controls.tsx';
import { Empty } from './states.tsx';

export const screenTitleAtom = atom('');
export const statusSlotAtom = atom<HTMLElement | null>(null);
export const titlePrefixAtom = atom('Belegwerk');

export function useDocumentTitle(title: string): void {
  const prefix = useAtomValue(titlePrefixAtom);
  useEffect(() => {
    document.title = `${prefix} – ${title}`;
  }, [prefix, title]);
}

interface PageProps {
  /** Defaults to the screen's title. */
  title?: string;
  /** The path that a back button leads to. */
  back?: string;
  /** Search box, filters and view switches, after the title. */
  tools?: ReactNode;
  /** Buttons at the toolbar's end; the primary one goes last. */
  actions?: Actions;
  /** Pads and scrolls the content. Leave it off for a table, a split view or a long form, which fill the page. */
  isPadded?: boolean;
  children: ReactNode;
}

const UNREADABLE = 'Ein Filter ist nicht lesbar';

function UnreadableNotice({ values }: { values: UnreadableValue[] }): ReactNode {
  const navigate = useNavigate();
  const isReadable = ([name]: [string, unknown]): boolean => !values.some((value) => value.name === name);
  const search = (current: Search): Search => Object.fromEntries(Object.entries(current).filter(isReadable));
  const sentences = values.map(({ name, label = name, text, message }) => `${label}: „${text}“. ${message}`);
  return (
    <output className="fill">
      <Empty icon="filter" title={UNREADABLE} description={sentences.join(' ')}>
        <Button text="Filter entfernen" onClick={() => void navigate({ to: '.', search, replace: true })} />
      </Empty>
    </output>
  );
}

export function Page({ title, back, tools, actions: offered = [], isPadded, children }: PageProps): ReactNode {
  const unreadable = useUnreadableValues();
  const isStopped = unreadable.length > 0;
  const actions = isStopped ? present(offered).map((action) => ({ ...action, disabled: `${UNREADABLE}.` })) : offered;
  const screenTitle = useAtomValue(screenTitleAtom);
  const navigate = useNavigate();
  useDocumentTitle(title ?? screenTitle);
  const goBack = (): void => void navigate({ href: back });
  useActions([
    ...actions,
    back !== undefined && { label: 'Zurück', icon: 'arrow-left', shortcut: 'alt+arrowleft', run: goBack },
  ]);
  return (
    <div className="page">
      <div className="toolbar">
        {back && (
          <Button className="no-print" variant="minimal" icon="arrow-left" aria-label="Zurück" onClick={goBack} />
        )}
        <h1>{title ?? screenTitle}</h1>
        <div className="row grow no-print">{tools}</div>
        <div className="row no-print">
          <ActionButtons actions={actions} />
        </div>
      </div>
      <div className={isPadded ? 'page-content is-padded' : 'page-content'}>
        {isStopped ? <UnreadableNotice values={unreadable} /> : children}
      </div>
    </div>
  );
}

/** Puts a count or a hint into the status bar. */
export function Status({ children }: { children: ReactNode }): ReactNode {
  const slot = useAtomValue(statusSlotAtom);
  return slot && createPortal(<span>{children}</span>, slot);
}
