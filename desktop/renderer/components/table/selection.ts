import { useState } from 'react';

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
