import type { PointerEvent } from 'react';

const LEAST_DRAG_PX = 4;

interface Follower<Result> {
  /** What the drag would give if it ended at this point. */
  at: (point: { clientX: number; clientY: number }) => Result | null;
  onPreview: (result: Result | null) => void;
  onDrop: (result: Result) => void;
}

const swallow = (click: Event): void => click.stopPropagation();

/** Follows a press until it is released. Escape gives it up, and a press that does not move stays a click. */
export function followPointer<Result>(press: PointerEvent, { at, onPreview, onDrop }: Follower<Result>): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let result: Result | null = null;
  let isDragging = false;

  function giveUp(): void {
    listening.abort();
    onPreview(null);
  }

  function follow(point: globalThis.PointerEvent): void {
    isDragging ||= Math.hypot(point.clientX - press.clientX, point.clientY - press.clientY) >= LEAST_DRAG_PX;
    if (isDragging) onPreview((result = at(point) ?? result));
  }

  function drop(): void {
    giveUp();
    if (!isDragging) return;
    addEventListener('click', swallow, { capture: true, signal: AbortSignal.timeout(0) });
    if (result) onDrop(result);
  }

  addEventListener('pointermove', follow, options);
  addEventListener('pointerup', drop, options);
  addEventListener('pointercancel', giveUp, options);
  addEventListener('keydown', ({ key }) => key === 'Escape' && giveUp(), options);
}
