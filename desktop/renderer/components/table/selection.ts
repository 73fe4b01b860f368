import { useEffect, useEffectEvent, useState } from 'react';

export interface Selection {
  /** The row that the keyboard is on, or -1. */
  cursor: number;
  /** The row some steps from the cursor. Where its row has left the list, they count from the gap. */
  indexAfter: (steps: number) => number;
  /** Selects one row, or with `range` all from the last one chosen, or with `toggle` adds or removes it. */
  select: (index: number, how?: 'only' | 'range' | 'toggle') => void;
}

/** Selecting as in a file manager. Rows are remembered by key, so that a reload does not move the selection. */
export function useSelection(keys: string[], selected: string[], onSelect: (keys: string[]) => void): Selection {
  const [marks, setMarks] = useState<{ anchor?: string; cursor?: string; keysThen?: string[] }>({});
  const indexOf = (key = selected[0]): number => (key === undefined ? -1 : keys.indexOf(key));

  function select(index: number, how = 'only'): void {
    const key = keys[index];
    if (key === undefined) return;
    const anchor = indexOf(marks.anchor);
    if (how === 'range' && anchor >= 0) {
      setMarks({ anchor: keys[anchor], cursor: key, keysThen: keys });
      onSelect(keys.slice(Math.min(anchor, index), Math.max(anchor, index) + 1));
      return;
    }
    setMarks({ anchor: key, cursor: key, keysThen: keys });
    if (how !== 'toggle') onSelect([key]);
    else onSelect(selected.includes(key) ? selected.filter((other) => other !== key) : [...selected, key]);
  }

  const cursor = indexOf(marks.cursor);

  /** Working through requests takes each out of the list; the next arrow key must not start at the top again. */
  function placeOfGap(): number {
    const { cursor: gone = '', keysThen = [] } = marks;
    const before = new Set(keysThen.slice(0, keysThen.indexOf(gone)));
    return keys.findLastIndex((key) => before.has(key)) + 1;
  }

  function indexAfter(steps: number): number {
    const from = cursor >= 0 ? cursor : placeOfGap() - Number(steps > 0);
    return Math.max(0, Math.min(keys.length - 1, from + steps));
  }

  return { cursor, indexAfter, select };
}

/**
 * The selected keys: the screen's, or without those the table's own. A screen that keeps them in the URL hands a
 * choice back a moment later, and a shortcut in between must not act on the row before.
 */
export function useSelectedKeys(
  given: string[] | undefined,
  onSelect?: (keys: string[]) => void,
): [Set<string>, (keys: string[]) => void] {
  const [chosen, setChosen] = useState<string[]>();
  const selected = new Set(chosen ?? given);
  if (chosen && given?.length === selected.size && given.every((key) => selected.has(key))) setChosen(undefined);
  function choose(keys: string[]): void {
    setChosen(keys);
    onSelect?.(keys);
  }
  return [selected, choose];
}

/** On a screen that has just opened, and from its search box, the down arrow leads into its first table. */
export function useArrowIntoTable(grid: HTMLElement | null, onEnter: () => void): void {
  const follow = useEffectEvent((event: KeyboardEvent) => {
    const isOutside = (event.target as Element).matches('body, .side-menu a, main .search-box input');
    if (event.key !== 'ArrowDown' || !isOutside || document.querySelector('main .table-grid') !== grid) return;
    event.preventDefault();
    grid?.focus();
    onEnter();
  });
  useEffect(() => {
    document.addEventListener('keydown', follow);
    return () => document.removeEventListener('keydown', follow);
  }, []);
}
