import { Button, Callout, Icon, showContextMenu } from '@blueprintjs/core';
import { sum } from 'es-toolkit';
import {
  useId,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import { present, shortcutOf, useActions, type Actions } from '../../app/actions.ts';
import type { ListSource } from '../../app/api.ts';
import { ActionMenu } from '../action-controls.tsx';
import { Status } from '../page.tsx';
import { Empty, Loaded } from '../states.tsx';
import { sortRows, useColumnLayout, type Column, type Sort } from './columns.ts';
import { useArrowIntoTable, useSelectedKeys, useSelection } from './selection.ts';
import { ROW_HEIGHT, TableBody, type TableScroller } from './table-body.tsx';
import { TableHead } from './table-head.tsx';

export type { Column };

const SIDE_CELL_WIDTH = 32;

interface DataTableProps<Row> {
  /** The user's columns are remembered under this name. */
  id: string;
  /** What a row is, for the status bar and screen readers: `['Buchung', 'Buchungen']`. */
  noun: [one: string, many: string];
  columns: Column<Row>[];
  /** The result of `useApi` or `useApiList`, or rows that are already there. */
  source: ListSource<Row> | Row[];
  /** Filters on the client, as with `matchesSearch`. */
  filter?: (row: Row) => boolean;
  rowKey: (row: Row) => string;
  /** The first order. With `onSort` it is the current one, and the server sorts. */
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  /** The keys of the selected rows. Left out, the table keeps them to itself. */
  selected?: string[];
  onSelect?: (keys: string[]) => void;
  isMultiSelect?: boolean;
  /** A double click, or Enter. */
  onOpen?: (row: Row) => void;
  /** For the row menu, the context menu, shortcuts and Ctrl+K. `rows` is the whole selection, and `row` its first. */
  actions?: (row: Row, rows: Row[]) => Actions;
  /** Defaults to `<Empty />`. */
  empty?: ReactNode;
}

/** A dense table that fills its parent and draws only the rows in view. */
export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { noun, columns, filter, rowKey, isMultiSelect = false, onOpen, actions } = props;
  const source: ListSource<Row> = Array.isArray(props.source)
    ? { data: props.source, error: null, refetch: () => {} }
    : props.source;
  const { data, loadMore } = source;
  const domId = useId();
  const [grid, setGrid] = useState<HTMLDivElement | null>(null);
  const scroller = useRef<TableScroller>(null);
  const layout = useColumnLayout(props.id, columns);

  const [ownSort, setOwnSort] = useState(props.sort);
  const sort = props.onSort ? props.sort : ownSort;
  const rows = useMemo(
    () => sortRows((filter ? data?.filter(filter) : data) ?? [], columns, sort),
    [data, filter, columns, sort],
  );
  const keys = rows.map(rowKey);
  const total = filter ? rows.length : Math.max(source.total ?? 0, rows.length);

  const [selected, onSelect] = useSelectedKeys(props.selected, props.onSelect);
  const selectedRows = rows.filter((row) => selected.has(rowKey(row)));
  const { cursor, indexAfter, select } = useSelection(keys, [...selected], onSelect);
  useArrowIntoTable(grid, () => select(Math.max(cursor, 0)));
  const actionsFor = (chosen: Row[]): Actions => (chosen[0] && actions ? actions(chosen[0], chosen) : []);
  useActions(actionsFor(selectedRows));

  function openMenu(index: number, left: number, top: number): void {
    const row = rows[index];
    if (!row) return;
    const isInSelection = selected.has(rowKey(row));
    if (!isInSelection) select(index);
    const entries = present(actionsFor(isInSelection ? selectedRows : [row]));
    if (entries.length === 0) return;
    grid?.focus();
    showContextMenu({ content: <ActionMenu actions={entries} />, targetOffset: { left, top }, isDarkTheme: false });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== grid) return;
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 2;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const shortcut = shortcutOf(event);
    const row = rows[cursor];
    if (step !== undefined) {
      const index = indexAfter(step);
      select(index, isMultiSelect && event.shiftKey ? 'range' : 'only');
      scroller.current?.scrollToIndex(index);
    } else if (shortcut === 'enter' && row) onOpen?.(row);
    else if (shortcut === ' ') select(cursor, isMultiSelect ? 'toggle' : 'only');
    else if (shortcut === 'mod+a' && isMultiSelect) onSelect(keys);
    else if (shortcut === 'escape' && selected.size > 0) onSelect([]);
    else if (shortcut === 'shift+f10' || shortcut === 'contextmenu') {
      const box = document.getElementById(`${domId}-${cursor}`)?.getBoundingClientRect();
      if (box) openMenu(cursor, box.left + 2 * SIDE_CELL_WIDTH, box.bottom);
    } else return;
    event.preventDefault();
  }

  function onRowClick(event: MouseEvent, index: number): void {
    const target = event.target as Element;
    if (target.closest('.table-menu-cell')) return openMenu(index, event.clientX, event.clientY);
    if (target.closest('a, button, input')) return;
    const isToggle = event.ctrlKey || event.metaKey || target.closest('.table-check-cell');
    if (!isMultiSelect) select(index);
    else select(index, event.shiftKey ? 'range' : isToggle ? 'toggle' : 'only');
  }

  function drawRow(index: number): ReactNode {
    const row = rows[index] as Row;
    const isSelected = selected.has(rowKey(row));
    return (
      // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the grid has the focus and the keys
      <div
        id={`${domId}-${index}`}
        role="row"
        className={index === cursor ? 'table-row has-cursor' : 'table-row'}
        style={{ top: index * ROW_HEIGHT }}
        aria-rowindex={index + 2}
        aria-selected={isSelected}
        onClick={(event) => onRowClick(event, index)}
        onDoubleClick={() => onOpen?.(row)}
        onContextMenu={(event) => {
          event.preventDefault();
          openMenu(index, event.clientX, event.clientY);
        }}
      >
        {isMultiSelect && (
          <div role="gridcell" className="table-check-cell">
            <input
              type="checkbox"
              tabIndex={-1}
              aria-label="Auswählen"
              checked={isSelected}
              onChange={() => select(index, 'toggle')}
            />
          </div>
        )}
        {layout.shown.map(({ id, align, cell }) => (
          <div key={id} role="gridcell" data-align={align} onPointerEnter={showCutText}>
            {cell(row)}
          </div>
        ))}
        <div role="gridcell" className="table-menu-cell">
          {present(actionsFor([row])).length > 0 && (
            <button type="button" tabIndex={-1} aria-label="Aktionen" aria-haspopup="menu">
              <Icon icon="more" size={14} />
            </button>
          )}
        </div>
      </div>
    );
  }

  const tracks = layout.shown.map(({ width, grows }) => (grows ? `minmax(${width}px, ${width}fr)` : `${width}px`));
  const style = {
    '--tracks': `${isMultiSelect ? `${SIDE_CELL_WIDTH}px` : ''} ${tracks.join(' ')} minmax(${SIDE_CELL_WIDTH}px, 1fr)`,
    '--least-width': `${sum(layout.shown.map(({ width }) => width)) + SIDE_CELL_WIDTH * (isMultiSelect ? 2 : 1)}px`,
  } as CSSProperties;
  const isAllSelected = rows.length > 0 && selectedRows.length === rows.length;

  return (
    <div className="table">
      {data && source.error ? (
        <Callout compact intent="warning" role="alert">
          {problemOf(source.error).detail} Die Liste ist womöglich nicht aktuell.{' '}
          <Button size="small" text="Erneut versuchen" onClick={() => void source.refetch()} />
        </Callout>
      ) : null}
      <div
        ref={setGrid}
        role="grid"
        tabIndex={0}
        className={rows.length > 0 ? 'table-grid' : 'table-grid is-empty'}
        style={style}
        aria-label={noun[1]}
        aria-rowcount={total + 1}
        aria-multiselectable={isMultiSelect}
        aria-activedescendant={rows[cursor] ? `${domId}-${cursor}` : undefined}
        onKeyDown={onKeyDown}
      >
        <TableHead layout={layout} sort={sort} onSort={props.onSort ?? setOwnSort}>
          {isMultiSelect && (
            <div role="columnheader" aria-label="Auswahl" className="table-check-cell">
              <label>
                <input type="checkbox" checked={isAllSelected} onChange={() => onSelect(isAllSelected ? [] : keys)} />
                <span className="visually-hidden">Alle auswählen</span>
              </label>
            </div>
          )}
        </TableHead>
        <TableBody ref={scroller} grid={grid} keys={keys} cursor={cursor} drawRow={drawRow} loadMore={loadMore} />
      </div>
      {rows.length === 0 && <Loaded source={source}>{() => props.empty ?? <Empty />}</Loaded>}
      {data && (
        <Status>
          {formatCount(total, ...noun)}
          {selectedRows.length > 1 && `, ${formatNumber(selectedRows.length)} ausgewählt`}
        </Status>
      )}
    </div>
  );
}

function showCutText({ currentTarget: cell }: MouseEvent<HTMLElement>): void {
  cell.title = cell.scrollWidth > cell.clientWidth ? cell.innerText : '';
}
