import { minBy } from 'es-toolkit';
import type { KeyboardEvent } from 'react';

const STOPS = '.hall-block, .hall-target';

const listStops = (parent: Element): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>(`button:is(${STOPS})`)];

function findNext(grid: Element, current: HTMLElement, key: string): HTMLElement | undefined {
  const stops = listStops(grid);
  const step = key === 'ArrowRight' || key === 'ArrowDown' ? 1 : -1;
  if (!stops.includes(current)) return stops[0];
  if (key === 'ArrowLeft' || key === 'ArrowRight') return stops[stops.indexOf(current) + step];
  const rows = [...grid.querySelectorAll('.hall-row')].filter((row) => row.querySelector(STOPS));
  const row = rows[rows.findIndex((one) => one.contains(current)) + step];
  const { left } = current.getBoundingClientRect();
  return row && minBy(listStops(row), (stop) => Math.abs(stop.getBoundingClientRect().left - left));
}

/** The grid is one stop for the Tab key, since it holds hundreds of blocks. The arrows lead from block to block. */
export function followArrowKey(event: KeyboardEvent<HTMLElement>): void {
  const { key, currentTarget, target, altKey, ctrlKey, metaKey } = event;
  if (!key.startsWith('Arrow') || altKey || ctrlKey || metaKey) return;
  const next = findNext(currentTarget, target as HTMLElement, key);
  if (!next) return;
  event.preventDefault();
  next.focus();
}
