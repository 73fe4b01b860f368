import { pick } from 'es-toolkit';
import { useRef, useState, type ReactNode } from 'react';
import type { SavedBooking } from '#common/api/booking/bookings.ts';
import type { CalendarEntry, EntryMove, MovePreview } from '#common/api/office/calendar.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { isUnreachable, problemOf } from '#common/errors.ts';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import { needsConsent } from '#desktop/renderer/features/booking/bookings/effects.tsx';
import { client, refresh, toast, useActions, useTenantId } from '#desktop/renderer/kit.ts';
import type { Placement } from './board.ts';
import { MoveDialog, type MoveQuestion } from './move-dialog.tsx';

interface Mover {
  move: (entry: CalendarEntry, placement: Placement) => void;
  /** The entries that are on their way, as they are to be. */
  moving: CalendarEntry[];
  dialog: ReactNode;
}

interface Undo {
  /** As the move left it. Its version keeps a colleague's later change from being undone. */
  moved: CalendarEntry;
  former: CalendarEntry;
  /** What was sent in a try that got no answer. Only the same again learns whether it has arrived. */
  unanswered?: MovePreview;
}

const TOAST_KEY = 'calendar-move';
const CONFLICT_KEY = 'calendar-conflict';
const UNDO_TOAST_MS = 10_000;

const isSamePlace = (a: Placement, b: Placement): boolean =>
  JSON.stringify([a.timeBegin, a.timeEnd, a.items]) === JSON.stringify([b.timeBegin, b.timeEnd, b.items]);

/** Saves what was dragged. A refused move springs back and says why; a saved one can be undone. */
export function useMove(): Mover {
  const params = { tenantId: useTenantId() };
  const [moving, setMoving] = useState<CalendarEntry[]>([]);
  const [dialog, setDialog] = useState<ReactNode>();
  const [canUndo, setCanUndo] = useState(false);
  const undos = useRef<Undo[]>([]);
  const queue = useRef(Promise.resolve());

  /** Moves and undos take turns, so that one question never replaces another. */
  function enqueue(step: () => Promise<void>): void {
    queue.current = queue.current.then(step);
  }

  const loadPreview = (
    { id, version }: CalendarEntry,
    { timeBegin, timeEnd, items }: Placement,
    terms: Pick<EntryMove, 'priceEur' | 'withAddOns'>,
  ): Promise<MovePreview> =>
    client('POST /api/{tenantId}/calendar/move-preview', {
      params,
      body: { bookingId: id, version, timeBegin, timeEnd, bookableItems: items, ...terms },
    });

  /** Answers the preview that the clerk has agreed to, and asks only where there is something to weigh. */
  async function obtainConsent(question: MoveQuestion): Promise<MovePreview | null> {
    if (!question.atFormerPrice && !needsConsent(question.preview.effects)) return question.preview;
    return new Promise<MovePreview | null>((answer) => setDialog(<MoveDialog {...question} answer={answer} />)).finally(
      () => setDialog(undefined),
    );
  }

  const save = (entry: CalendarEntry, { timeBegin, timeEnd }: Placement, chosen: MovePreview): Promise<SavedBooking> =>
    client('PUT /api/{tenantId}/bookings', {
      params,
      body: { ...pick(entry, ['id', 'version']), timeBegin, timeEnd, ...pick(chosen, ['bookableItems', 'priceEur']) },
    });

  async function undoLast(): Promise<void> {
    const last = undos.current.pop();
    toast.dismiss(TOAST_KEY);
    if (!last) return;
    const { moved, former } = last;
    let chosen: MovePreview | null | undefined = last.unanswered;
    try {
      chosen ??= await obtainConsent({
        title: 'Verschieben rückgängig machen?',
        entry: moved,
        period: former,
        preview: await loadPreview(moved, former, { priceEur: former.priceEur }),
        confirm: 'Rückgängig machen',
      });
      if (!chosen) return void undos.current.push(last);
      const { version } = await save(moved, former, chosen);
      const earlier = undos.current.findLast((undo) => undo.moved.id === moved.id);
      if (earlier?.moved.version === former.version) earlier.moved.version = version;
      toast.success('Verschieben rückgängig gemacht');
    } catch (error) {
      if (isUnreachable(error)) undos.current.push({ moved, former, unanswered: chosen ?? undefined });
      toast.problem(error, 'Rückgängig nicht möglich');
    } finally {
      setCanUndo(undos.current.length > 0);
    }
    await refresh();
  }

  const undo = (): void => enqueue(undoLast);

  /** The form names all that is in the way, asks about the price, and can displace others. */
  async function openInEditor({ id }: CalendarEntry, { items, ...period }: Placement): Promise<void> {
    toast.dismiss(CONFLICT_KEY);
    const booking = await client('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
    openBookingEditor({ booking, preset: { ...period, bookableItems: items } });
  }

  function reportRefusal(error: unknown, entry: CalendarEntry, placement: Placement): void {
    const { code, title, detail } = problemOf(error);
    if (code !== 'booking.conflict') return toast.problem(error);
    const action = { label: 'Konflikt lösen', run: () => void openInEditor(entry, placement).catch(toast.problem) };
    toast.show({ type: 'error', title, message: detail, action, timeout: UNDO_TOAST_MS }, CONFLICT_KEY);
  }

  async function send(entry: CalendarEntry, placement: Placement): Promise<void> {
    try {
      const preview = await loadPreview(entry, placement, { withAddOns: true });
      const isRepriced = preview.priceEur !== entry.priceEur;
      const chosen = await obtainConsent({
        title: isRepriced ? 'Der Preis ändert sich' : 'Buchung verschieben?',
        entry,
        period: placement,
        preview,
        atFormerPrice: isRepriced
          ? await loadPreview(entry, placement, { withAddOns: true, priceEur: entry.priceEur })
          : undefined,
        confirm: 'Verschieben',
      });
      if (!chosen) return;
      const saved = await save(entry, placement, chosen);
      const moved = { ...entry, ...pick(saved, ['version', 'priceEur']), title: chosen.title };
      undos.current.push({ moved, former: entry });
      setCanUndo(true);
      const items = chosen.title === entry.title ? [] : [chosen.title];
      toast.show(
        {
          type: saved.warnings.length > 0 ? 'warning' : 'success',
          title: 'Buchung verschoben',
          message: [...items, formatPeriod(saved), ...saved.warnings].join(' · '),
          action: { label: 'Rückgängig', run: undo },
          timeout: UNDO_TOAST_MS,
        },
        TOAST_KEY,
      );
      await refresh();
    } catch (error) {
      // The move may have arrived, and undoing would then take back an earlier one in its place.
      if (isUnreachable(error)) {
        undos.current = [];
        setCanUndo(false);
        toast.dismiss(TOAST_KEY);
      }
      reportRefusal(error, entry, placement);
      void refresh('/calendar');
    } finally {
      setMoving((all) => all.filter(({ id }) => id !== entry.id));
    }
  }

  function move(entry: CalendarEntry, placement: Placement): void {
    if (isSamePlace(entry, placement) || moving.some(({ id }) => id === entry.id)) return;
    setMoving((others) => [...others, { ...entry, ...placement }]);
    enqueue(() => send(entry, placement));
  }

  useActions([
    { label: 'Verschieben rückgängig machen', icon: 'undo', shortcut: 'mod+z', disabled: !canUndo, run: undo },
  ]);
  return { move, moving, dialog };
}
