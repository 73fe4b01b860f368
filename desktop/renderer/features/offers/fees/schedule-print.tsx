import { upperFirst } from 'es-toolkit';
import { Fragment, type ReactNode } from 'react';
import type { FeeComponent, FeeSchedule } from '#common/api/offers/fees.ts';
import { describeCancellationFees, describeRatePrice, type NameFinder } from '#common/domain/fee-labels.ts';
import { NO_CONDITIONS, readFeeTable } from '#common/domain/fee-table.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { ModalFrame } from '#desktop/renderer/components/modal.tsx';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import { nameColumns, nameRows, useNameFinder } from './names.ts';
import './fees.css';

function PrintedComponent({ component, findName }: { component: FeeComponent; findName: NameFinder }): ReactNode {
  const { taxRate, priceIsGross, isDeposit } = component;
  const table = readFeeTable(component.rates);
  const rowNames = nameRows(table, findName);
  return (
    <>
      <table className="fee-paper">
        <thead>
          <tr>
            <th scope="col">Tarifgruppe</th>
            {nameColumns(table, findName).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map(({ cells }, row) => (
            <tr key={row}>
              <th scope="row">{rowNames[row]}</th>
              {cells.map((cell, column) => (
                <td key={column}>
                  {cell ? describeRatePrice(component, { feeGroupIds: [], ...NO_CONDITIONS, ...cell }) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {taxRate > 0 && (
        <p className="muted">
          {priceIsGross ? 'Einschließlich' : 'Zuzüglich'} {formatNumber(taxRate)} % MwSt.
        </p>
      )}
      {table.rows.some(({ cells }) => cells.includes(null)) && (
        <p className="muted">Bei „–“ gilt das nächste passende Feld, Zeile für Zeile von links nach rechts.</p>
      )}
      {isDeposit && <p className="muted">Die Kaution wird nach der Nutzung erstattet.</p>}
    </>
  );
}

export function SchedulePrint({ schedule, onClose }: { schedule: FeeSchedule; onClose: () => void }): ReactNode {
  const findName = useNameFinder();
  const { name, isDraft, validFrom, bookableIds, components, cancellationFees } = schedule;
  return (
    <ModalFrame title="Drucken" size="large" className="print-dialog" onClose={onClose}>
      <Sheet
        source={{ data: schedule, error: null, refetch: onClose }}
        title={name}
        subtitle={`${isDraft ? 'Entwurf, gültig' : 'Gültig'} ab ${formatDate(validFrom)}`}
        fileName={`Entgeltordnung ${validFrom}`}
      >
        {() => (
          <>
            <p>Gilt für: {bookableIds.map(findName).join(', ') || '–'}</p>
            {components.map((component, index) => (
              <Fragment key={component.id}>
                <h3>
                  {index + 1}. {component.name}
                </h3>
                <PrintedComponent {...{ component, findName }} />
              </Fragment>
            ))}
            {cancellationFees.length > 0 && <h3>{components.length + 1}. Rücktritt</h3>}
            {describeCancellationFees(cancellationFees).map((line) => (
              <div key={line}>{upperFirst(line)} des Entgelts</div>
            ))}
          </>
        )}
      </Sheet>
    </ModalFrame>
  );
}
