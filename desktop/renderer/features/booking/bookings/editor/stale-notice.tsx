import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Difference } from './merge.ts';

const reveal = (notice: HTMLElement | null): void => notice?.scrollIntoView({ block: 'nearest' });

export function StaleNotice({ differences, isOwn }: { differences: Difference[]; isOwn: boolean }): ReactNode {
  return (
    <div ref={reveal}>
      <Callout compact intent="warning" icon={null}>
        <strong>
          {isOwn
            ? 'Ihr voriger Versuch wurde gespeichert.'
            : 'Jemand anderes hat diese Buchung inzwischen gespeichert.'}
        </strong>{' '}
        Ihre Eingaben stehen noch im Formular. Bitte prüfen Sie sie und speichern Sie erneut.
        {differences.length > 0 && (
          <table className="differences" aria-label="Unterschiede">
            <thead>
              <tr>
                {['Feld', 'Vorher', 'Inzwischen', 'Ihre Eingabe'].map((title) => (
                  <th key={title}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {differences.map(({ label, before, theirs, mine }) => (
                <tr key={label}>
                  <th scope="row">{label}</th>
                  <td>{before}</td>
                  <td>{theirs}</td>
                  <td>{mine ? <strong>{mine}</strong> : 'Änderung übernommen'}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Callout>
    </div>
  );
}
