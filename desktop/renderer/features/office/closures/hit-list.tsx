import { Button, HTMLSelect } from '@blueprintjs/core';
import { differenceBy, sum } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { ClosureChoice, ClosureHit, ClosurePreview } from '#common/api/office/closures.ts';
import { countOutcomes, isCancelled } from '#common/domain/closures.ts';
import { formatCount, formatEuros, formatNumber, formatPeriod } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { Chip } from '#desktop/renderer/kit.ts';
import { describeRest } from './status.tsx';
import './closures.css';

/** The value of the choice that keeps a booking without what is closed. Any other is a rest's or a room's id, or empty. */
const KEEP_REST = 'keep-rest';

/** Each row has a list of rooms, and a thousand of them would take seconds to draw after every choice. */
const ROWS_AT_ONCE = 100;

function Consequences({ hit }: { hit: ClosureHit }): ReactNode {
  const { isInvoiced, target, droppedTitles, rest, rests, priceEur, refundEur, paidEur, lacksMail } = hit;
  return (
    <div className="closure-chips">
      {target && droppedTitles.length > 0 && <Chip tone="warning">ohne {droppedTitles.join(', ')}</Chip>}
      {rest && priceEur > 0 && (
        <Chip tone="info">
          {rest.priceEur < priceEur ? `${formatEuros(rest.priceEur)} statt ${formatEuros(priceEur)}` : 'Preis bleibt'}
        </Chip>
      )}
      {refundEur > 0 && <Chip tone="warning">{formatEuros(refundEur)} erstatten</Chip>}
      {target && paidEur > 0 && <Chip tone="success">bezahlt</Chip>}
      {isInvoiced && isCancelled(hit) && <Chip tone="info">Stornorechnung</Chip>}
      {isInvoiced && !isCancelled(hit) && !hit.isEvent && <Chip tone="info">neue Rechnung</Chip>}
      {lacksMail && <Chip tone="danger">ohne E-Mail</Chip>}
      {isCancelled(hit) && rests.length > 0 && <Chip tone="warning">nur teils betroffen</Chip>}
    </div>
  );
}

/** The latest comes last, and wins a room that two were given. */
export function useChoices(): [ClosureChoice[], (made: ClosureChoice[]) => void] {
  const [choices, setChoices] = useState<ClosureChoice[]>([]);
  return [choices, (made) => setChoices([...differenceBy(choices, made, ({ id }) => id), ...made])];
}

interface Props {
  hits: ClosureHit[];
  /** The choices, while the answer to them is on its way. */
  pending: ClosureChoice[] | null;
  onChoose: (choices: ClosureChoice[]) => void;
}

export function HitList({ hits, pending, onChoose }: Props): ReactNode {
  const [shownCount, setShownCount] = useState(ROWS_AT_ONCE);

  function selectOf({ id, name, isEvent, options, target, rests, ...hit }: ClosureHit): ReactNode {
    const choice = pending?.find((made) => made.id === id);
    const { targetId, keepsRest, restId } = choice ?? {
      targetId: target?.id,
      keepsRest: hit.droppedTitles.length > 0,
      restId: hit.rest?.id,
    };
    function readChoice(value: string): ClosureChoice {
      if (value === KEEP_REST) return { id, targetId: null, keepsRest: true };
      return rests.some((rest) => rest.id === value)
        ? { id, targetId: null, restId: value }
        : { id, targetId: value || null };
    }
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
        value={targetId ?? restId ?? (keepsRest ? KEEP_REST : '')}
        onChange={({ target: { value } }) => onChoose([readChoice(value)])}
      >
        <option value="">
          {isEvent ? 'Absagen' : hit.canKeepRest ? 'Ganze Buchung stornieren' : 'Stornieren'}
          {options.length === 0 && !hit.canKeepRest && ' (kein Ersatz frei)'}
        </option>
        {hit.canKeepRest && <option value={KEEP_REST}>Entfällt: {hit.closedTitles.join(', ')}</option>}
        {rests.map((rest) => (
          <option key={rest.id} value={rest.id}>
            Behält {describeRest(rest, hit)}
          </option>
        ))}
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
          {hits.slice(0, shownCount).map((hit) => (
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
                <Consequences hit={hit} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {hits.length > shownCount && (
        <Button
          fill
          variant="minimal"
          intent="primary"
          text={`Weitere anzeigen (noch ${formatNumber(hits.length - shownCount)})`}
          onClick={() => setShownCount(shownCount * 2)}
        />
      )}
    </section>
  );
}

export function Summary({ preview: { hits, mailCount } }: { preview: ClosurePreview }): ReactNode {
  const { movedCount, reducedCount, cancelledCount } = countOutcomes(hits);
  const refundEur = sum(hits.map((hit) => hit.refundEur));
  const parts = [
    `${movedCount} verlegen`,
    reducedCount > 0 && `${reducedCount} verkleinern`,
    `${cancelledCount} stornieren`,
    refundEur > 0 && `${formatEuros(refundEur)} erstatten`,
    formatCount(mailCount, 'E-Mail', 'E-Mails'),
  ];
  return <output>{hits.length > 0 && parts.filter(Boolean).join(' · ')}</output>;
}
