import { useState } from 'react';

export interface Selection {
  /** The row that the keyboard is on, or -1. */
  cursor: number;
  /** Selects one row, or with `range` all from the last one chosen, or with `toggle` adds or removes it. */
  select: (index: number, how?: 'only' | 'range' | 'toggle') => void;
}

/** Selecting as in a file manager. Rows are remembered by key, so that a reload does not move the selection. */
export function useSelection(keys: string[], selected: string[], onSelect: (keys: string[]) => void): Selection {
  const [marks, setMarks] = useState<{ anchor?: string; cursor?: string }>({});
  const indexOf = (key = selected[0]): number => (key === undefined ? -1 : keys.indexOf(key));

  function select(index: number, how = 'only'): void {
    const key = keys[index];
    if (key === undefined) return;
    const anchor = indexOf(marks.anchor);
    if (how === 'range' && anchor >= 0) {
      setMarks({ anchor: keys[anchor], cursor: key });
      onSelect(keys.slice(Math.min(anchor, index), Math.max(anchor, index) + 1));
      return;
    }
    setMarks({ anchor: key, cursor: key });
    if (how !== 'toggle') onSelect([key]);
    else onSelect(selected.includes(key) ? selected.filter((other) => other !== key) : [...selected, key]);
  }

  return { cursor: indexOf(marks.cursor), select };
}
