import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import type { DoorList, DoorTicket, Incident } from '#common/api/booking/tickets.ts';
import { formatCount, formatNumber, formatTime } from '#common/domain/format.ts';
import { describeIncident } from '#common/domain/tickets.ts';
import { problemKinds } from '#common/errors.ts';
import { Icon } from '../components/icon.tsx';
import { Notice, Skeleton } from '../components/states.tsx';
import { Camera } from './camera.tsx';
import type { Arrival, Door, DoorState } from './door.ts';
import { Search } from './search.tsx';
import { allowSound, playSignal } from './signals.ts';
import type { Verdict } from './verdicts.ts';

/** After this a verdict loses its colour, so that the next guest is not waved through on the last one's green. */
const FRESH_MS = 4000;

const ICONS = { success: 'check', warning: 'alert', danger: 'close', info: 'left' } as const;

function VerdictPanel({
  verdict,
  onUndo,
}: {
  verdict: Verdict | null;
  onUndo: (ticket: DoorTicket) => void;
}): ReactNode {
  const [faded, setFaded] = useState<Verdict | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(verdict), FRESH_MS);
    return () => clearTimeout(timer);
  }, [verdict]);
  const isFresh = verdict !== null && verdict !== faded;
  const admitted = verdict?.admitted;
  return (
    <div className="verdict" data-verdict={isFresh ? verdict.tone : undefined}>
      <output aria-live="assertive">
        <strong>
          {isFresh && <Icon name={ICONS[verdict.tone]} />}
          {isFresh ? verdict.title : 'Bereit'}
        </strong>
        <span>
          {verdict
            ? `${isFresh ? '' : `Zuletzt: ${verdict.title}. `}${verdict.detail}`
            : 'Scannen Sie ein Ticket, oder suchen Sie einen Namen.'}
        </span>
      </output>
      {admitted && (
        <button type="button" className="button" onClick={() => onUndo(admitted)}>
          Rückgängig
        </button>
      )}
    </div>
  );
}

const countUnsent = (count: number): string => formatCount(count, 'Eintrag ist', 'Einträge sind');

function Connection({ list, state }: { list: DoorList; state: DoorState }): ReactNode {
  if (state.isOnline) return null;
  return (
    <Notice tone="warning" title="Kein Netz, der Einlass geht weiter">
      <p>
        Es gilt die Liste von {formatTime(list.time)} Uhr.
        {state.unsentSteps > 0 &&
          ` ${countUnsent(state.unsentSteps)} noch zu übertragen. Öffnen Sie diese Seite dazu wieder, sobald Sie Netz haben.`}
      </p>
    </Notice>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }): ReactNode {
  if (incidents.length === 0) return null;
  return (
    <section className="card stack-small">
      <h2>{formatCount(incidents.length, 'Ticket', 'Tickets')} doppelt oder zu Unrecht genutzt</h2>
      <ul className="divided">
        {incidents.map((incident) => (
          <li key={incident.ticketId}>
            <strong>{incident.name}</strong>{' '}
            <span className="muted small">
              {incident.category} · {incident.bookingId}
            </span>
            <div className="small">{describeIncident(incident)}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Post({ door, list, state }: { door: Door; list: DoorList; state: DoorState }): ReactNode {
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  const [hasSound, setHasSound] = useState(true);
  const { tickets } = state;
  useEffect(() => {
    for (const type of ['click', 'keydown']) addEventListener(type, allowSound);
  }, []);

  function show(next: Verdict): void {
    setVerdict(next);
    if (hasSound) playSignal(next.tone);
  }
  const onArrival = (arrival: Arrival): void => void door.checkIn(arrival).then(show);
  const onUndo = (ticket: DoorTicket): void => show(door.undo(ticket));
  const present = tickets.filter(({ timeCheckedIn }) => timeCheckedIn !== null).length;
  const expected = tickets.filter((ticket) => ticket.state === 'valid' || ticket.timeCheckedIn !== null).length;

  return (
    <>
      <title>{`Einlass: ${list.eventName}`}</title>
      <header className="door-head">
        <div>
          <h1>{list.eventName}</h1>
          <p className="muted small">{list.eventTime}</p>
          <p className="muted small">{list.door}</p>
        </div>
        <p className="door-count">
          <strong>{formatNumber(present)}</strong> <span className="muted small">von {formatNumber(expected)} da</span>
        </p>
      </header>
      <VerdictPanel verdict={verdict} onUndo={onUndo} />
      {list.isCalledOff && (
        <Notice tone="danger">
          <p>Die Veranstaltung wurde abgesagt. Die Tickets gelten nicht mehr.</p>
        </Notice>
      )}
      <Search {...{ tickets, onArrival, onUndo }} />
      <Camera onCode={(code) => onArrival({ code })} />
      <Connection list={list} state={state} />
      <Incidents incidents={list.incidents} />
      <label className="choice">
        <input type="checkbox" checked={hasSound} onChange={() => setHasSound(!hasSound)} />
        <span>Mit Ton antworten</span>
      </label>
    </>
  );
}

function Unopened({ state: { closure, isOnline, unsentSteps } }: { state: DoorState }): ReactNode {
  if (!closure && isOnline) return <Skeleton shape="tall" />;
  return (
    <div className="message stack">
      <span className="emblem" data-tone="warning">
        <Icon name="alert" />
      </span>
      <h1>{closure ? 'Link nicht mehr gültig' : 'Keine Verbindung'}</h1>
      <p>
        {closure
          ? problemKinds['door.closed'].detail
          : 'Beim ersten Öffnen braucht diese Seite Netz. Sie versucht es von selbst weiter.'}
      </p>
      {unsentSteps > 0 && (
        <p>
          {countUnsent(unsentSteps)} noch zu übertragen. Das geschieht, wenn Sie den neuen Link auf diesem Gerät öffnen.
        </p>
      )}
    </div>
  );
}

export function DoorPage({ door }: { door: Door }): ReactNode {
  const state = useSyncExternalStore(door.subscribe, () => door.state);
  return (
    <main className="container narrow stack door">
      {state.list ? <Post door={door} list={state.list} state={state} /> : <Unopened state={state} />}
    </main>
  );
}
