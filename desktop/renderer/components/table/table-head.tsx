import { Button, Icon, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import type { PointerEvent, ReactNode } from 'react';
import { followDrag } from '../drag.ts';
import type { ColumnLayout, Sort } from './columns.ts';

interface TableHeadProps<Row> {
  layout: ColumnLayout<Row>;
  sort: Sort | undefined;
  onSort: (sort: Sort) => void;
  /** The cell above the rows' checkboxes. */
  children: ReactNode;
}

export function TableHead<Row>({ layout, sort, onSort, children }: TableHeadProps<Row>): ReactNode {
  function startResize(press: PointerEvent<HTMLElement>, id: string): void {
    const width = press.currentTarget.parentElement?.offsetWidth ?? 0;
    followDrag(press, (distance) => layout.resize(id, width + distance));
  }

  return (
    <div role="row" aria-rowindex={1} className="table-row table-head">
      {children}
      {layout.shown.map(({ id, title, align, sortBy }) => {
        const isSorted = sort?.column === id;
        const direction = sort?.isDescending ? 'descending' : 'ascending';
        return (
          <div key={id} role="columnheader" aria-sort={isSorted ? direction : undefined} data-align={align}>
            {sortBy ? (
              <button
                type="button"
                onClick={() => onSort({ column: id, isDescending: isSorted && !sort.isDescending })}
              >
                <span className="ellipsis">{title}</span>
                {isSorted && <Icon size={12} icon={sort.isDescending ? 'arrow-down' : 'arrow-up'} />}
              </button>
            ) : (
              title
            )}
            <span className="table-resize" onPointerDown={(press) => startResize(press, id)} />
          </div>
        );
      })}
      <div role="columnheader" className="table-menu-cell">
        <span className="visually-hidden">Aktionen</span>
        <PopoverNext placement="bottom-end" content={<ColumnMenu layout={layout} />}>
          <Button
            size="small"
            variant="minimal"
            icon="column-layout"
            aria-label="Spalten wählen"
            title="Spalten wählen"
          />
        </PopoverNext>
      </div>
    </div>
  );
}

function ColumnMenu<Row>({ layout }: { layout: ColumnLayout<Row> }): ReactNode {
  return (
    <Menu aria-label="Spalten">
      {layout.all.map(({ id, title, isHidden }) => (
        <MenuItem
          key={id}
          text={title}
          role="menuitemcheckbox"
          aria-checked={!isHidden}
          icon={isHidden ? 'blank' : 'small-tick'}
          disabled={!isHidden && layout.shown.length === 1}
          shouldDismissPopover={false}
          onClick={() => layout.toggle(id)}
        />
      ))}
      <MenuDivider />
      <MenuItem icon="reset" text="Spalten zurücksetzen" onClick={layout.reset} />
    </Menu>
  );
}
