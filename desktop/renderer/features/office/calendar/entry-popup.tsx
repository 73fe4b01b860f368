import { ContextMenuPopover } from '@blueprintjs/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { CalendarEntry } from '#common/api/office/calendar.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { useReturnFocus } from '#desktop/renderer/components/modal.tsx';
import { ActionMenu, Loaded, useApi, useTenantId, type Actions } from '#desktop/renderer/kit.ts';

export interface Opened {
  entry: CalendarEntry;
  element: Element;
}

interface Props extends Opened {
  actionsOf: (booking: Booking) => Actions;
  onClose: () => void;
}

function FocusedMenu({ actions }: { actions: Actions }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.querySelector<HTMLElement>('[role="menuitem"]')?.focus({ preventScroll: true }), []);
  return (
    <div ref={frame}>
      <ActionMenu actions={actions} />
    </div>
  );
}

export function EntryPopup({ entry, element, actionsOf, onClose }: Props): ReactNode {
  const booking = useApi('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: useTenantId(), id: entry.id } });
  const [targetOffset] = useState(() => {
    const { left, top, width } = element.getBoundingClientRect();
    return { left: left + Math.min(width, 120), top: Math.max(top, 100) };
  });
  useReturnFocus();
  const content = (
    <div className="entry-popup" role="dialog" aria-label={`Buchung ${entry.id}`}>
      <div className="entry-popup-head">
        <strong>{entry.title}</strong>
        <div>{entry.booker}</div>
        <div className="muted">{formatPeriod(entry)}</div>
        {entry.optionUntil && <div className="muted">{describeState(entry)}</div>}
        <div className="muted">Buchungsnummer {entry.id}</div>
      </div>
      <Loaded source={booking}>{(loaded) => <FocusedMenu actions={actionsOf(loaded)} />}</Loaded>
    </div>
  );
  return <ContextMenuPopover isOpen content={content} targetOffset={targetOffset} onClose={onClose} />;
}
