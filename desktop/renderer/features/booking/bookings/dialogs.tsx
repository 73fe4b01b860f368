/** The dialogs about bookings, which any screen can open. */

import { useLocation } from '@tanstack/react-router';
import { atom, getDefaultStore, useAtom } from 'jotai';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import type { BulkResult } from '#common/api/booking/booking-desk.ts';
import type { Booking, BookingFilter, BookingInput } from '#common/api/booking/bookings.ts';
import type { PrintRequest } from '#desktop/renderer/features/office/print/print-dialog.tsx';

export interface EditorRequest {
  /** Left out, a new booking is made. */
  booking?: Booking;
  /** Fields to start with, such as the time that was dragged out in the calendar. */
  preset?: Partial<BookingInput>;
  onSaved?: (booking: Booking) => void;
}

type OpenDialog =
  | { kind: 'editor'; request: EditorRequest }
  | { kind: 'details'; id: string }
  | { kind: 'export'; filter: BookingFilter }
  | { kind: 'print'; request: PrintRequest }
  | { kind: 'reject'; bookings: Booking[] }
  | { kind: 'failures'; result: BulkResult; verb: string };

const BookingEditor = lazy(async () => ({ default: (await import('./editor/booking-editor.tsx')).BookingEditor }));
const DetailsDialog = lazy(async () => ({ default: (await import('./details-dialog.tsx')).DetailsDialog }));
const ExportDialog = lazy(async () => ({
  default: (await import('#desktop/renderer/features/office/exports/export-dialog.tsx')).ExportDialog,
}));
const PrintDialog = lazy(async () => ({
  default: (await import('#desktop/renderer/features/office/print/print-dialog.tsx')).PrintDialog,
}));
const RejectDialog = lazy(async () => ({ default: (await import('./reject-dialog.tsx')).RejectDialog }));
const FailuresDialog = lazy(async () => ({ default: (await import('./failures-dialog.tsx')).FailuresDialog }));

/** Bottom first. The details can open the editor, and the editor the booking that is in its way. */
const stackAtom = atom<(OpenDialog & { key: number })[]>([]);
let lastKey = 0;

export const openDialog = (dialog: OpenDialog): void =>
  getDefaultStore().set(stackAtom, (stack) => [...stack, { ...dialog, key: ++lastKey }]);

/** For a screen that has no details pane. */
export const openBookingDetails = (id: string): void => openDialog({ kind: 'details', id });

/** A booking that the clerk may not change opens read-only. */
export function openBookingEditor(request: EditorRequest = {}): void {
  const { booking } = request;
  if (booking && !booking.can.update) openBookingDetails(booking.id);
  else openDialog({ kind: 'editor', request });
}

function draw(dialog: OpenDialog, onClose: () => void): ReactNode {
  if (dialog.kind === 'editor') return <BookingEditor {...dialog.request} onClose={onClose} />;
  if (dialog.kind === 'details') return <DetailsDialog id={dialog.id} onClose={onClose} />;
  if (dialog.kind === 'export') return <ExportDialog filter={dialog.filter} onClose={onClose} />;
  if (dialog.kind === 'print') return <PrintDialog {...dialog.request} onClose={onClose} />;
  if (dialog.kind === 'reject') return <RejectDialog bookings={dialog.bookings} onClose={onClose} />;
  return <FailuresDialog result={dialog.result} verb={dialog.verb} onClose={onClose} />;
}

export function BookingDialogs(): ReactNode {
  const [stack, setStack] = useAtom(stackAtom);
  // A link in a dialog leads to another screen, which the dialog must not cover.
  const path = useLocation({ select: ({ pathname }) => pathname });
  useEffect(() => () => setStack([]), [setStack, path]);
  return stack.map((dialog) => (
    <Suspense key={dialog.key}>
      {draw(dialog, () => setStack((open) => open.filter((other) => other !== dialog)))}
    </Suspense>
  ));
}
