/**
 * Blueprint's buttons click when Enter or Space is released, wherever it was pressed. A key that opens or closes a
 * dialog moves the focus while it is down, and would then answer the dialog's question, or open the dialog again.
 */
export function ignoreStrayKeyReleases(): void {
  const pressedOn = new Map<string, EventTarget | null>();
  function onKeyDown({ key, repeat, target }: KeyboardEvent): void {
    if (!repeat && (key === 'Enter' || key === ' ')) pressedOn.set(key, target);
  }
  function onKeyUp(event: KeyboardEvent): void {
    const isStray = pressedOn.has(event.key) && pressedOn.get(event.key) !== event.target;
    if (isStray && event.target instanceof HTMLButtonElement) event.stopPropagation();
    pressedOn.delete(event.key);
  }
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('keyup', onKeyUp, { capture: true });
}
