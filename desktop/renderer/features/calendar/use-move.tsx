import { Button } from '@blueprintjs/core';
import { useRef, useState, type ReactNode } from 'react';
import type { BookingInput, SavedBooking } from '#common/api/bookings.ts';
import type { CalendarEntry } from '#common/api/calendar.ts';
import { formatEuros, formatPeriod } from '#common/domain/format.ts';
import { client, Facts, Modal, refresh, toast, useActions, useTenantId } from '../../kit.ts';
import type { Placement } from './board.ts';

interface PriceQuestion {
  entry: CalendarEntry;
  newPriceEur: number;
  /** Null gives the move up. */
  answer: (priceEur: number | null) => void;
}

interface Mover {
  move: (entry: CalendarEntry, placement: Placement) => void;
  /** The entries that are on their way, as they are to be. */
  moving: CalendarEntry[];
  dialog: ReactNode;
}

const TOAST_KEY = 'calendar-move';
const UNDO_TOAST_MS = 10_000;

const inputOf = (
  { id, version }: { id: string; version: number },
  { items, timeBegin, timeEnd }: Placement,
): BookingInput => ({
  id,
  version,
  bookableItems: items,
  timeBegin,
  timeEnd,
});

const isSamePlace = (a: Placement, b: Placement): boolean =>
  JSON.stringify([a.timeBegin, a.timeEnd, a.items]) === JSON.stringify([b.timeBegin, b.timeEnd, b.items]);

function PriceDialog({ entry, newPriceEur, answer }: PriceQuestion): ReactNode {
  const footer = (
    <>
      <Button text="Abbrechen" onClick={() => answer(null)} />
      <Button text="Bisherigen Preis behalten" onClick={() => answer(entry.priceEur)} />
      <Button data-autofocus text="Neuen Preis übernehmen" intent="primary" onClick={() => answer(newPriceEur)} />
    </>
  );
  return (
    <Modal title="Der Preis ändert sich" onClose={() => answer(null)} footer={footer}>
      <Facts
        facts={[
          ['Buchung', `${entry.id}, ${entry.booker}`],
          ['Neuer Zeitraum', formatPeriod(entry)],
          ['Bisheriger Preis', formatEuros(entry.priceEur)],
          ['Neuer Preis', formatEuros(newPriceEur)],
        ]}
      />
    </Modal>
  );
}

/** Saves what was dragged. A refused move springs back and says why; a saved one can be undone. */
export function useMove(): Mover {
  const params = { tenantId: useTenantId() };
  const [moving, setMoving] = useState<CalendarEntry[]>([]);
  const [question, setQuestion] = useState<PriceQuestion>();
  const [canUndo, setCanUndo] = useState(false);
  /** Each holds the version that its move left, so that a colleague's later change is never undone. */
  const undos = useRef<BookingInput[]>([]);

  const save = (body: BookingInput, simulate = false): Promise<SavedBooking> =>
    client('PUT /api/{tenantId}/bookings', { params, query: { simulate }, body });

  async function priceFor(entry: CalendarEntry, placement: Placement): Promise<number | null> {
    if (entry.isPriceManual) return entry.priceEur;
    const { priceEur } = await save(inputOf(entry, placement), true);
    if (priceEur === entry.priceEur) return priceEur;
    return new Promise<number | null>((answer) =>
      setQuestion({ entry: { ...entry, ...placement }, newPriceEur: priceEur, answer }),
    ).finally(() => setQuestion(undefined));
  }

  async function undo(): Promise<void> {
    const last = undos.current.pop();
    setCanUndo(undos.current.length > 0);
    toast.dismiss(TOAST_KEY);
    if (!last) return;
    try {
      const { version } = await save(last);
      const earlier = undos.current.findLast(({ id }) => id === last.id);
      if (earlier && earlier.version === (last.version ?? 0) - 1) earlier.version = version;
      toast.success('Verschieben rückgängig gemacht');
    } catch (error) {
      toast.problem(error, 'Rückgängig nicht möglich');
    }
    await refresh();
  }

  async function move(entry: CalendarEntry, placement: Placement): Promise<void> {
    if (isSamePlace(entry, placement) || moving.some(({ id }) => id === entry.id)) return;
    setMoving((others) => [...others, { ...entry, ...placement }]);
    try {
      const priceEur = await priceFor(entry, placement);
      if (priceEur === null) return;
      const saved = await save({ ...inputOf(entry, placement), priceEur });
      undos.current.push({ ...inputOf(saved, entry), priceEur: entry.priceEur });
      setCanUndo(true);
      toast.show(
        {
          type: saved.warnings.length > 0 ? 'warning' : 'success',
          title: 'Buchung verschoben',
          message: [formatPeriod(saved), ...saved.warnings].join(' · '),
          action: { label: 'Rückgängig', run: () => void undo() },
          timeout: UNDO_TOAST_MS,
        },
        TOAST_KEY,
      );
      await refresh();
    } catch (error) {
      toast.problem(error);
      void refresh('/calendar');
    } finally {
      setMoving((all) => all.filter(({ id }) => id !== entry.id));
    }
  }

  useActions([
    { label: 'Verschieben rückgängig machen', icon: 'undo', shortcut: 'mod+z', disabled: !canUndo, run: undo },
  ]);
  return {
    move: (entry, placement) => void move(entry, placement),
    moving,
    dialog: question && <PriceDialog {...question} />,
  };
}
