import { Button, HTMLSelect } from '@blueprintjs/core';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Source } from '../../app/api.ts';
import { useStored } from '../stored.ts';
import { sortRows } from './columns.ts';
import { DataTable } from './data-table.tsx';

const ALL = 0;
const SIZES = [{ value: ALL, label: 'Alle' }, 10, 25, 50];

type PagedTableProps<Row> = Omit<ComponentProps<typeof DataTable<Row>>, 'source' | 'onSort'> & {
  source: Source<Row[]>;
  /** Such as `Mandanten pro Seite`. */
  sizeLabel: string;
};

/** A `DataTable` over a short list, which the user may also leaf through page by page. */
export function PagedTable<Row>({ source, filter, sizeLabel, ...table }: PagedTableProps<Row>): ReactNode {
  const [size, setSize] = useStored(`pageSize.${table.id}`, ALL);
  const [sort, setSort] = useState(table.sort);
  const [wantedPage, setPage] = useState(1);
  const rows = source.data && sortRows(filter ? source.data.filter(filter) : source.data, table.columns, sort);
  const pages = size === ALL ? 1 : Math.max(1, Math.ceil((rows?.length ?? 0) / size));
  const page = Math.min(wantedPage, pages);
  const data = size === ALL ? rows : rows?.slice((page - 1) * size, page * size);

  return (
    <>
      <DataTable
        {...table}
        sort={sort}
        onSort={setSort}
        source={{ data, total: rows?.length, error: source.error, refetch: source.refetch }}
      />
      <div className="modal-footer no-print">
        <label className="row">
          {sizeLabel}
          <HTMLSelect options={SIZES} value={size} onChange={({ target }) => setSize(Number(target.value))} />
        </label>
        {pages > 1 && (
          <div className="row">
            <Button
              variant="minimal"
              icon="chevron-left"
              aria-label="Vorherige Seite"
              disabled={page === 1}
              onClick={() => setPage(page - 1)}
            />
            Seite {page} von {pages}
            <Button
              variant="minimal"
              icon="chevron-right"
              aria-label="Nächste Seite"
              disabled={page === pages}
              onClick={() => setPage(page + 1)}
            />
          </div>
        )}
      </div>
    </>
  );
}
