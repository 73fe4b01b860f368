import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { atom, useAtomValue } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useActions, type Actions } from '../app/actions.ts';
import { ActionButtons } from './action-controls.tsx';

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

export function Page({ title, back, tools, actions = [], isPadded, children }: PageProps): ReactNode {
  const screenTitle = useAtomValue(screenTitleAtom);
  const navigate = useNavigate();
  useDocumentTitle(title ?? screenTitle);
  useActions(actions);
  return (
    <div className="page">
      <div className="toolbar">
        {back && (
          <Button
            className="no-print"
            variant="minimal"
            icon="arrow-left"
            aria-label="Zurück"
            onClick={() => void navigate({ href: back })}
          />
        )}
        <h1>{title ?? screenTitle}</h1>
        <div className="row grow no-print">{tools}</div>
        <div className="row no-print">
          <ActionButtons actions={actions} />
        </div>
      </div>
      <div className={isPadded ? 'page-content is-padded' : 'page-content'}>{children}</div>
    </div>
  );
}

/** Puts a count or a hint into the status bar. */
export function Status({ children }: { children: ReactNode }): ReactNode {
  const slot = useAtomValue(statusSlotAtom);
  return slot && createPortal(<span>{children}</span>, slot);
}
