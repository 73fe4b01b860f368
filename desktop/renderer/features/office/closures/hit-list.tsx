import { Button, HTMLSelect } from '@blueprintjs/core';
import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { ClosureChoice, ClosureHit, ClosurePreview } from '#common/api/office/closures.ts';
import { countOutcomes, isCancelled } from '#common/domain/closures.ts';
import { formatCount, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { contains, type Interval } from '#common/domain/intervals.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { Chip } from '#desktop/renderer/kit.ts';

/** The value of the choice that keeps a booking without what is closed. Any other is a room's id, or empty. */
const KEEP_REST = 'keep-rest';

function Consequences({ hit, period }: { hit: ClosureHit; period: Interval }): ReactNode {
  const { isInvoiced, target, droppedTitles, refundEur, paidEur, lacksMail } = hit;
  return (
    <div className="closure-chips">
      {target && droppedTitles.length > 0 && <Chip tone="warning">ohne {droppedTitles.join(', ')}</Chip>}
      {refundEur > 0 && <Chip tone="warning">{formatEuros(refundEur)} erstatten</Chip>}
      {target && paidEur > 0 && <Chip tone="success">bezahlt</Chip>}
      {isInvoiced && isCancelled(hit) && <Chip tone="info">Stornorechnung</Chip>}
      {isInvoiced && !isCancelled(hit) && !hit.isEvent && <Chip tone="info">neue Rechnung</Chip>}
      {lacksMail && <Chip tone="danger">ohne E-Mail</Chip>}
      {!contains(period, hit) && <Chip tone="warning">nur teils im Zeitraum</Chip>}
    </div>
  );
}

interface Props {
  hits: ClosureHit[];
  period: Interval;
  /** The choices, while the answer to them is on its way. */
  pending: ClosureChoice[] | null;
  onChoose: (choices: ClosureChoice[]) => void;
}

export function HitList({ hits, period, pending, onChoose }: Props): ReactNode {
  function selectOf({ id, name, isEvent, options, target, ...hit }: ClosureHit): ReactNode {
    const choice = pending?.find((made) => made.id === id);
    const { targetId, keepsRest } = choice ?? { targetId: target?.id, keepsRest: hit.droppedTitles.length > 0 };
    const group = (label: string, isComparable: boolean): ReactNode => {
      const rooms = options.filter((room) => room.isComparable === isComparable);
      return (
        rooms.length > 0 && (
          <optgroup label={label}>
            {rooms.map((room) => (
              <option key={room.id} value={room.id}>
                Verlegen: {room.title}
              </option>
            ))}
          </optgroup>
        )
      );
    };
    return (
      <HTMLSelect
        fill
        aria-label={`Maßnahme für ${name}, ${formatPeriod(hit)}`}
        value={targetId ?? (keepsRest ? KEEP_REST : '')}
        onChange={({ target: { value } }) =>
          onChoose([value === KEEP_REST ? { id, targetId: null, keepsRest: true } : { id, targetId: value || null }])
        }
      >
        <option value="">
          {isEvent ? 'Absagen' : hit.canKeepRest ? 'Ganze Buchung stornieren' : 'Stornieren'}
          {options.length === 0 && !hit.canKeepRest && ' (kein Ersatz frei)'}
        </option>
        {hit.canKeepRest && <option value={KEEP_REST}>Entfällt: {hit.closedTitles.join(', ')}</option>}
        {group('Vergleichbar', true)}
        {group('Außerdem frei', false)}
      </HTMLSelect>
    );
  }

  return (
    <section className="closure-hits" aria-label="Betroffene Buchungen" aria-busy={pending !== null}>
      <table>
        <thead>
          <tr>
            <th scope="col">Wann und wo</th>
            <th scope="col">Wer</th>
            <th scope="col">
              <div className="row">
                <span className="grow">Maßnahme</span>
                <Button
                  size="small"
                  variant="minimal"
                  intent="primary"
                  text="Alle stornieren"
                  onClick={() => onChoose(hits.map(({ id }) => ({ id, targetId: null })))}
                />
              </div>
            </th>
            <th scope="col">Folgen</th>
          </tr>
        </thead>
        <tbody>
          {hits.map((hit) => (
            <tr key={hit.id}>
              <td>
                {formatPeriod(hit)}
                <div className="muted">{hit.title}</div>
              </td>
              <td>
                {hit.name}
                <div className="muted">
                  {hit.isEvent ? (
                    `Veranstaltung, ${formatCount(hit.bookingCount, 'Buchung', 'Buchungen')}`
                  ) : (
                    <BookingLink id={hit.id} />
                  )}
                  {hit.recurringBookingId && ' · Serie'}
                </div>
              </td>
              <td>{selectOf(hit)}</td>
              <td>
                <Consequences {...{ hit, period }} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function Summary({ preview: { hits, mailCount } }: { preview: ClosurePreview }): ReactNode {
  const { movedCount, reducedCount, cancelledCount } = countOutcomes(hits);
  const refundEur = sum(hits.map((hit) => hit.refundEur));
  const parts = [
    `${movedCount} verlegen`,
    reducedCount > 0 && `${reducedCount} ohne das Gesperrte`,
    `${cancelledCount} stornieren`,
    refundEur > 0 && `${formatEuros(refundEur)} erstatten`,
    formatCount(mailCount, 'E-Mail', 'E-Mails'),
  ];
  return <output>{hits.length > 0 && parts.filter(Boolean).join(' · ')}</output>;
}
