import { Classes } from '@blueprintjs/core';
import { formatShortcut, shortcutOf } from './actions.ts';

function moveFocus(items: HTMLElement[], step: number): void {
  const current = items.findIndex((item) => item === document.activeElement);
  items.at(current < 0 ? Math.min(step, 0) : (current + step) % items.length)?.focus();
}

function onKeyDown(event: KeyboardEvent): void {
  const menu = [...document.querySelectorAll(`.${Classes.OVERLAY_OPEN} [role=menu]`)].at(-1);
  if (!menu) return;
  const items = [...menu.querySelectorAll<HTMLElement>(`.${Classes.MENU_ITEM}`)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const keys = formatShortcut(shortcutOf(event));
  const meant = items.find((item) => item.querySelector(`.${Classes.MENU_ITEM_LABEL}`)?.textContent === keys);
  if (!step && !meant) return;

  event.preventDefault();
  // The focused entry would take Ctrl+Enter for Enter, and run too.
  event.stopPropagation();
  const enabled = items.filter((item) => !item.classList.contains(Classes.DISABLED));
  if (step) moveFocus(enabled, step);
  else if (meant && enabled.includes(meant)) meant.click();
}

/** In an open menu the arrow keys move, and the keys that an entry shows run it. Blueprint's menus know only Tab. */
export const listenForMenuKeys = (): void => document.addEventListener('keydown', onKeyDown, { capture: true });
