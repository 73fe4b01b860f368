import type { PointerEvent } from 'react';

/** Follows the pointer from a press on a resize handle, and reports how far right it has moved. */
export function followDrag(press: PointerEvent<HTMLElement>, onMove: (distance: number) => void): void {
  const handle = press.currentTarget;
  press.preventDefault();
  handle.setPointerCapture(press.pointerId);
  handle.onpointermove = (move) => onMove(move.clientX - press.clientX);
  handle.onlostpointercapture = () => (handle.onpointermove = null);
}
