import { Classes } from '@blueprintjs/core';

/** Lets the arrow keys move through an open menu. Blueprint's menus know only Tab. */
export function listenForMenuKeys(): void {
  document.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const menu = [...document.querySelectorAll(`.${Classes.OVERLAY_OPEN} [role=menu]`)].at(-1);
    if (!step || !menu) return;
    event.preventDefault();
    const items = [...menu.querySelectorAll<HTMLElement>(`.${Classes.MENU_ITEM}:not(.${Classes.DISABLED})`)];
    const current = items.findIndex((item) => item === document.activeElement);
    items.at(current < 0 ? Math.min(step, 0) : (current + step) % items.length)?.focus();
  });
}
