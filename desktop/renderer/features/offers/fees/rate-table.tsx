import { Button } from '@blueprintjs/core';
import { isEqual } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useController, useWatch } from 'react-hook-form';
import type { FeeComponent, FeeScheduleFields } from '#common/api/offers/fees.ts';
import { defined } from '#common/defined.ts';
import { describeRatePrice, nameFeeUnit } from '#common/domain/fee-labels.ts';
import {
  addColumn,
  findRateIndex,
  listRates,
  NO_CONDITIONS,
  NO_PRICE,
  readFeeTable,
  type FeeTable,
  type RatePrice,
} from '#common/domain/fee-table.ts';
import { parseDecimal } from '#common/domain/input.ts';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import { TypedInput } from '#desktop/renderer/components/form/typed-inputs.tsx';
import { ActionMenuButton, type Actions } from '#desktop/renderer/kit.ts';
import { ColumnDialog } from './column-dialog.tsx';
import { nameColumns, nameRows, useNameFinder } from './names.ts';
import { PriceDialog } from './price-dialog.tsx';
import { RowDialog } from './row-dialog.tsx';

const amounts = new Intl.NumberFormat('de-DE', {
  useGrouping: false,
  minimumFractionDigits: 2,
  maximumFractionDigits: 10,
});

const move = <Entry,>(entries: Entry[], from: number, to: number): Entry[] =>
  entries.toSpliced(from, 1).toSpliced(to, 0, ...entries.slice(from, from + 1));

interface CellProps {
  label: string;
  component: FeeComponent;
  price: RatePrice | null;
  isFaulty: boolean;
  onChange: (price: RatePrice | null) => void;
}

function Cell({ label, component, price, isFaulty, onChange }: CellProps): ReactNode {
  const { isReadOnly } = useFormStatus();
  const [isOpen, setOpen] = useState(false);
  const unit = nameFeeUnit(component);
  const isPlain = !price || isEqual({ ...price, eur: null }, NO_PRICE);
  return (
    <div className="fee-cell">
      {isPlain ? (
        <TypedInput<number>
          aria-label={label}
          aria-invalid={isFaulty}
          className="number-input"
          inputMode="decimal"
          placeholder="–"
          disabled={isReadOnly}
          rightElement={<span className="input-unit">€{unit && ` / ${unit}`}</span>}
          value={price?.eur}
          parse={(text) => parseDecimal(text)}
          format={(value) => (typeof value === 'number' ? amounts.format(value) : value)}
          // Text that cannot be read stays in the form, for its check to refuse.
          onChange={(eur) => onChange(eur === null ? null : { ...NO_PRICE, eur: eur as number })}
        />
      ) : (
        <span className="grow">{describeRatePrice(component, { feeGroupIds: [], ...NO_CONDITIONS, ...price })}</span>
      )}
      {!isReadOnly && (
        <Button
          size="small"
          variant="minimal"
          icon={isPlain ? 'step-chart' : 'edit'}
          title="Stufen, Mindest- und Höchstbetrag"
          aria-label={`Stufen und Grenzen für ${label}`}
          onClick={() => setOpen(true)}
        />
      )}
      {isOpen && (
        <PriceDialog
          title={label}
          component={component}
          price={price ?? NO_PRICE}
          onSave={onChange}
          onClose={() => setOpen(false)}
        />
      )}
    </div>
  );
}

interface Props {
  /** The component's place in the schedule. */
  index: number;
  /** The places of the rates that priced the calculator's example. */
  usedRates: number[];
}

/** The form holds the list of rates. The table is kept beside it, because a list has no empty rows and columns. */
export function RateTable({ index, usedRates }: Props): ReactNode {
  const name = `components.${index}.rates` as const;
  const { field } = useController<FeeScheduleFields, typeof name>({ name });
  const [component, bookableIds] = useWatch<FeeScheduleFields, [`components.${number}`, 'bookableIds']>({
    name: [`components.${index}`, 'bookableIds'],
  });
  const { messages, isReadOnly } = useFormStatus();
  const findName = useNameFinder();
  const [table, setTable] = useState(() => readFeeTable(field.value));
  const [editing, setEditing] = useState<{ part: 'row' | 'column'; place: number | 'new' }>();
  const { rows, columns } = table;
  const [rowNames, columnNames] = [nameRows(table, findName), nameColumns(table, findName)];

  function change(next: Partial<FeeTable>): void {
    setTable({ ...table, ...next });
    field.onChange(listRates({ ...table, ...next }));
  }

  /** Does the same to the headings and to the cells of every row. */
  const rearrangeColumns = (rearrange: <Entry>(entries: Entry[]) => Entry[]): void =>
    change({ columns: rearrange(columns), rows: rows.map((row) => ({ ...row, cells: rearrange(row.cells) })) });

  const listRowActions = (place: number): Actions => [
    { label: 'Bearbeiten', icon: 'edit', run: () => setEditing({ part: 'row', place }) },
    place > 0 && { label: 'Nach oben', icon: 'arrow-up', run: () => change({ rows: move(rows, place, place - 1) }) },
    {
      label: 'Zeile entfernen',
      icon: 'trash',
      intent: 'danger',
      run: () => change({ rows: rows.toSpliced(place, 1) }),
    },
  ];

  const listColumnActions = (place: number): Actions => [
    { label: 'Bearbeiten', icon: 'edit', run: () => setEditing({ part: 'column', place }) },
    place > 0 && {
      label: 'Nach links',
      icon: 'arrow-left',
      run: () => rearrangeColumns((all) => move(all, place, place - 1)),
    },
    {
      label: 'Spalte entfernen',
      icon: 'trash',
      intent: 'danger',
      run: () => rearrangeColumns((all) => all.toSpliced(place, 1)),
    },
  ];

  function drawCell(row: number, column: number, price: RatePrice | null): ReactNode {
    const rate = findRateIndex(table, row, column);
    const isCorner = row === rows.length - 1 && column === columns.length - 1;
    // What is missing in a table is always its last cell.
    const path = price ? `${name}.${rate}.eur` : isCorner ? name : undefined;
    const label = `${rowNames[row]}, ${columnNames[column]}`;
    const { feeGroupIds, cells } = defined(rows[row]);
    return (
      <td key={column} data-field={path} data-label={label} data-used={price !== null && usedRates.includes(rate)}>
        <Cell
          {...{ label, component, price }}
          isFaulty={path !== undefined && path in messages}
          onChange={(next) => change({ rows: rows.with(row, { feeGroupIds, cells: cells.with(column, next) }) })}
        />
      </td>
    );
  }

  function drawDialog({ part, place }: NonNullable<typeof editing>): ReactNode {
    const onClose = (): void => setEditing(undefined);
    if (part === 'row') {
      const row = place === 'new' ? { feeGroupIds: [], cells: columns.map(() => null) } : defined(rows[place]);
      const onSave = (feeGroupIds: string[]): void =>
        change({
          rows:
            place === 'new'
              ? rows.toSpliced(-1, 0, { ...row, feeGroupIds })
              : rows.with(place, { ...row, feeGroupIds }),
        });
      return <RowDialog feeGroupIds={row.feeGroupIds} {...{ onSave, onClose }} />;
    }
    return (
      <ColumnDialog
        conditions={place === 'new' ? NO_CONDITIONS : defined(columns[place])}
        others={columns.filter((_, other) => other !== place)}
        offers={bookableIds.map((value) => ({ value, label: findName(value) ?? value }))}
        onClose={onClose}
        onSave={(conditions) =>
          change(place === 'new' ? addColumn(table, conditions) : { columns: columns.with(place, conditions) })
        }
      />
    );
  }

  const drawHeading = (text: string | undefined, actions: Actions | false): ReactNode => (
    <div className="fee-cell">
      <span className="grow">{text}</span>
      {actions && !isReadOnly && <ActionMenuButton actions={actions} label={`Aktionen für ${text}`} />}
    </div>
  );

  return (
    <>
      <div className="fee-table">
        <table>
          <thead>
            <tr>
              <th scope="col">Tarifgruppe</th>
              {columnNames.map((text, place) => (
                <th key={place} scope="col">
                  {drawHeading(text, place < columns.length - 1 && listColumnActions(place))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells }, row) => (
              <tr key={row}>
                <th scope="row">{drawHeading(rowNames[row], row < rows.length - 1 && listRowActions(row))}</th>
                {cells.map((price, column) => drawCell(row, column, price))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {!isReadOnly && (
        <div className="row">
          <Button
            icon="add-row-bottom"
            text="Zeile für eine Tarifgruppe"
            onClick={() => setEditing({ part: 'row', place: 'new' })}
          />
          <Button
            icon="add-column-right"
            text="Spalte für Saison, Zeit oder Raum"
            onClick={() => setEditing({ part: 'column', place: 'new' })}
          />
        </div>
      )}
      {rows.length * columns.length > 1 && (
        <div className="field-notes">
          Es gilt das erste ausgefüllte Feld, das passt: Zeile für Zeile, von links nach rechts. Für „kostenfrei“ tragen
          Sie 0 ein.
        </div>
      )}
      {editing && drawDialog(editing)}
    </>
  );
}
