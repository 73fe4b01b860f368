import { useEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import type { DoorTicket } from '#common/api/booking/tickets.ts';
import { formatTime } from '#common/domain/format.ts';
import { normalizeTicketCode, takesSeat, ticketStateLabels } from '#common/domain/tickets.ts';
import { matchesSearch } from '#common/domain/words.ts';
import type { Arrival } from './door.ts';

const MOST_SHOWN = 40;
/** A hand scanner types faster than this, and so starts no search for each of its keys. */
const TYPING_PAUSE_MS = 150;

/** A hand scanner types its code behind whatever was left in the field. */
const CODE_AT_END = /[2-9A-X]{20}$/;

interface Props {
  tickets: DoorTicket[];
  onArrival: (arrival: Arrival) => void;
  onUndo: (ticket: DoorTicket) => void;
}

function Guest({ ticket, tickets, onArrival, onUndo }: Props & { ticket: DoorTicket }): ReactNode {
  const { id, name, category, bookingId, state, timeCheckedIn, door } = ticket;
  const party = tickets.filter((one) => one.bookingId === bookingId && takesSeat(one));
  const position = party.length > 1 && takesSeat(ticket) ? `${party.indexOf(ticket) + 1} von ${party.length}` : '';
  const label = `${name}${position && `, Ticket ${position}`}`;
  return (
    <li className="guest">
      <div>
        <strong>{name}</strong>
        <div className="muted small">{[category, position, bookingId].filter(Boolean).join(' · ')}</div>
        {timeCheckedIn !== null && (
          <div className="small guest-present">
            da seit {formatTime(timeCheckedIn)} Uhr, {door}
          </div>
        )}
      </div>
      {timeCheckedIn !== null ? (
        <button type="button" className="button" aria-label={`Zurücknehmen: ${label}`} onClick={() => onUndo(ticket)}>
          Zurücknehmen
        </button>
      ) : state === 'valid' ? (
        <button
          type="button"
          className="button primary"
          aria-label={`Einlassen: ${label}`}
          onClick={() => onArrival({ ticketId: id })}
        >
          Einlassen
        </button>
      ) : (
        <span className="badge" data-tone={takesSeat(ticket) ? 'warning' : 'danger'}>
          {ticketStateLabels[state]}
        </span>
      )}
    </li>
  );
}

/** A hand scanner is a keyboard. Its keys must reach the field, or its Enter would press the button that was touched last. */
function useCaughtKeys(): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const catchKey = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (/^\S$/.test(key) && !ctrlKey && !metaKey) field.current?.focus();
    };
    addEventListener('keydown', catchKey);
    return () => removeEventListener('keydown', catchKey);
  }, []);
  return field;
}

/** One field takes a scanned code, a typed one, a name or a booking number. */
export function Search(props: Props): ReactNode {
  const [text, setText] = useState('');
  const field = useCaughtKeys();
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(text.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const findGuests = (words: string): DoorTicket[] =>
    props.tickets
      .filter(({ state }) => state !== 'removed' && state !== 'replaced')
      .filter(({ name, bookingId }) => matchesSearch(words, name, bookingId));
  const found = search.length > 1 ? findGuests(search) : [];

  function submit(): void {
    const typed = normalizeTicketCode(text);
    if (!typed || findGuests(text).length > 0) return;
    props.onArrival({ code: CODE_AT_END.exec(typed)?.[0] ?? typed });
    setText('');
  }

  return (
    <section className="stack-small">
      <form
        className="field"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <label htmlFor="search">Name, Buchungsnummer oder Code</label>
        <input
          ref={field}
          id="search"
          type="search"
          className="input"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          maxLength={200}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </form>
      {search.length > 1 && found.length === 0 && (
        <p className="muted small">Kein Name passt. Einen Code bestätigen Sie mit der Eingabetaste.</p>
      )}
      {found.length > 0 && (
        <ul className="card divided guests" aria-label="Gefundene Tickets">
          {found.slice(0, MOST_SHOWN).map((ticket) => (
            <Guest key={ticket.id} ticket={ticket} {...props} />
          ))}
        </ul>
      )}
      {found.length > MOST_SHOWN && <p className="muted small">Es gibt weitere Treffer. Bitte suchen Sie genauer.</p>}
    </section>
  );
}
