import type { ReactNode } from 'react';
import { compareTexts } from '#common/domain/words.ts';
import { useStored } from '../stored.ts';

export interface Column<Row> {
  id: string;
  title: string;
  /** In pixels, until the user drags it. */
  width: number;
  /** Takes a share of the room that is left over. */
  grows?: boolean;
  cell: (row: Row) => ReactNode;
  /** Makes the column sortable: a value to sort by on the client, or `'server'` with the table's `onSort`. */
  sortBy?: ((row: Row) => string | number | boolean | null) | 'server';
  /** For numbers and money. */
  align?: 'end';
  /** Off until the user picks it from the column menu. */
  isHidden?: boolean;
}

export interface Sort {
  column: string;
  isDescending?: boolean;
}

const NARROWEST = 48;

export interface ColumnLayout<Row> {
  all: Column<Row>[];
  shown: Column<Row>[];
  resize: (id: string, width: number) => void;
  toggle: (id: string) => void;
  reset: () => void;
}

/** The columns as this user has arranged them. */
export function useColumnLayout<Row>(tableId: string, columns: Column<Row>[]): ColumnLayout<Row> {
  type Change = Partial<Pick<Column<Row>, 'width' | 'grows' | 'isHidden'>>;
  const [changes, setChanges] = useStored<Record<string, Change>>(`columns.${tableId}`, {});
  const change = (id: string, next: Change): void => setChanges({ ...changes, [id]: { ...changes[id], ...next } });
  const all = columns.map((column) => ({ ...column, ...changes[column.id] }));
  const shown = all.filter((column) => !column.isHidden);
  return {
    all,
    shown,
    resize: (id, width) => change(id, { width: Math.max(NARROWEST, Math.round(width)), grows: false }),
    toggle: (id) => change(id, { isHidden: shown.some((column) => column.id === id) }),
    reset: () => setChanges({}),
  };
}

export function sortRows<Row>(rows: Row[], columns: Column<Row>[], sort: Sort | undefined): Row[] {
  const sortBy = columns.find(({ id }) => id === sort?.column)?.sortBy;
  if (typeof sortBy !== 'function') return rows;
  return rows.toSorted((first, second) => {
    const [a, b] = [sortBy(first), sortBy(second)];
    const isText = typeof a === 'string' || typeof b === 'string';
    const order = isText ? compareTexts(String(a ?? ''), String(b ?? '')) : Number(a) - Number(b);
    return sort?.isDescending ? -order : order;
  });
}
