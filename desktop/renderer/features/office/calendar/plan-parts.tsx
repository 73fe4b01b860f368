/** What the plan of some days and the typical week have in common. */

import type { ReactNode } from 'react';
import { Empty, useCapability } from '#desktop/renderer/kit.ts';

export function NoHalls(): ReactNode {
  const description = 'Der Plan zeigt Räume, Orte und Ressourcen, die nach Zeit gebucht werden.';
  return <Empty icon="gantt-chart" title="Keine Buchungsobjekte" description={description} />;
}

const SHADES = {
  taken: 'anders belegt',
  buffer: 'Puffer',
  closed: 'geschlossen',
  closure: 'gesperrt',
  hostedEvent: 'Veranstaltung',
};

export function Legend({ isTypical }: { isTypical: boolean }): ReactNode {
  const hasOptions = useCapability('lettings');
  return (
    <span className="plan-legend">
      <span>
        <span className="entry-label" data-state="confirmed" /> freigegeben
      </span>
      <span>
        <span className="entry-label" data-state="requested" /> {hasOptions ? 'ausstehend, Option' : 'ausstehend'}
      </span>
      {isTypical ? (
        <span>
          <span className="plan-corner" /> Termine weichen ab
        </span>
      ) : (
        Object.entries(SHADES).map(([kind, label]) => (
          <span key={kind}>
            <span className="hall-shade" data-kind={kind} /> {label}
          </span>
        ))
      )}
    </span>
  );
}
