import { Classes, type IconName } from '@blueprintjs/core';
import { useEffect, useRef, type RefObject } from 'react';
import { bridge } from '../platform/index.ts';

/** Something a user can do. One description gives the button, the menu entry, the shortcut and the Ctrl+K entry. */
export interface Action {
  label: string;
  icon: IconName;
  run: () => unknown;
  /** Such as `mod+e`, `mod+shift+f`, `delete` or `f`. `mod` is Ctrl, or Command on a Mac. */
  shortcut?: string;
  /** A text says why. */
  disabled?: boolean | string;
  intent?: 'primary' | 'danger';
}

/** Why an action is disabled for this user. */
export const NO_RIGHT = 'Dafür fehlt Ihnen die Berechtigung.';

/** False entries are left out, so that a list can say `isAllowed && { ... }`. */
export type Actions = (Action | false | undefined)[];

export const present = (actions: Actions): Action[] => actions.filter((action): action is Action => Boolean(action));

const offers = new Set<RefObject<Actions>>();

/** Gives actions their shortcuts and lists them in Ctrl+K and the help. `Page` and `DataTable` do this for theirs. */
export function useActions(actions: Actions): void {
  const latest = useRef(actions);
  useEffect(() => {
    latest.current = actions;
  });
  useEffect(() => {
    offers.add(latest);
    return () => void offers.delete(latest);
  }, []);
}

export const offeredActions = (): Action[] => [...offers].flatMap((offer) => present(offer.current));

const isMac = navigator.userAgent.includes('Mac');

const keyLabels: Record<string, string> = {
  mod: isMac ? '⌘' : 'Strg',
  shift: 'Umschalt',
  alt: 'Alt',
  delete: 'Entf',
  backspace: 'Rücktaste',
  enter: 'Eingabe',
  escape: 'Esc',
  arrowleft: '←',
  arrowright: '→',
};

export const formatShortcut = (shortcut: string): string =>
  shortcut
    .split('+')
    .map((key) => keyLabels[key] ?? key.toUpperCase())
    .join('+');

export function shortcutOf(event: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>): string {
  // Autofill sends key events that have no key.
  const key = event.key?.toLowerCase() ?? '';
  // A sign such as `?` needs Shift on some keyboards and not on others.
  const isSign = /^[^a-z]$/.test(key);
  const modifiers = [
    (event.ctrlKey || event.metaKey) && 'mod',
    event.altKey && 'alt',
    event.shiftKey && !isSign && 'shift',
  ];
  return [...modifiers.filter(Boolean), key].join('+');
}

const isOverlayOpen = (): boolean =>
  document.querySelector(`.${Classes.OVERLAY_OPEN} :is(.${Classes.DIALOG}, .${Classes.MENU})`) !== null;

const DOUBLE_PRESS_MS = 800;

/** Ctrl+Enter saves a dialog, and behind it releases a booking. A key that is held, or pressed twice running, means only the first. */
function watchForEchoes(): (event: KeyboardEvent) => boolean {
  let savedAt = -Infinity;
  function onKeyDown(event: KeyboardEvent): void {
    if (shortcutOf(event) === 'mod+enter') savedAt = isOverlayOpen() ? event.timeStamp : savedAt;
    else if (!['Control', 'Meta'].includes(event.key)) savedAt = -Infinity;
  }
  window.addEventListener('keydown', onKeyDown, { capture: true });
  return (event) => shortcutOf(event) === 'mod+enter' && (event.repeat || event.timeStamp - savedAt < DOUBLE_PRESS_MS);
}

function runShortcut(shortcut: string): boolean {
  if (isOverlayOpen()) return false;
  const action = offeredActions().find((offered) => offered.shortcut === shortcut && !offered.disabled);
  void action?.run();
  return action !== undefined;
}

export function listenForShortcuts(): void {
  bridge?.on('shortcut', runShortcut);
  const isEcho = watchForEchoes();
  document.addEventListener('keydown', (event) => {
    const shortcut = shortcutOf(event);
    const isTyping =
      event.target instanceof Element && event.target.closest('input, textarea, select, [contenteditable]');
    if (event.defaultPrevented || isEcho(event) || (isTyping && !/^(mod\+|f\d)/.test(shortcut))) return;
    if (runShortcut(shortcut)) event.preventDefault();
  });
}
