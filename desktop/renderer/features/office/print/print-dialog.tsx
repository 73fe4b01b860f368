import { SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { ModalFrame } from '#desktop/renderer/components/modal.tsx';
import type { PrintRequest } from '#desktop/renderer/features/booking/bookings/slots.ts';
import { usePermissions } from '#desktop/renderer/kit.ts';
import { useShownPlan } from '../calendar/use-shown-plan.ts';
import { BookingPrint } from './booking-print.tsx';
import { ListPrint } from './list-print.tsx';
import { PlanPrint } from './plan-print.tsx';
import { WeekPrint } from './week-print.tsx';

export function PrintDialog({ filter, bookingId, onClose }: PrintRequest & { onClose: () => void }): ReactNode {
  const plan = useShownPlan();
  const [kind, setKind] = useState(bookingId ? 'booking' : plan ? 'plan' : 'list');
  // A plan of one's own bookings would show a booked room as free.
  const readsAll = usePermissions().may('manageBookings', 'read');
  const options = [
    ...(plan ? [{ value: 'plan', label: 'Belegungsplan' }] : []),
    ...(bookingId ? [{ value: 'booking', label: 'Buchung' }] : []),
    ...(filter ? [{ value: 'list', label: 'Liste' }] : []),
    ...(filter && readsAll ? [{ value: 'week', label: 'Wochenplan' }] : []),
  ];

  return (
    <ModalFrame title="Drucken" size="large" className="print-dialog" onClose={onClose}>
      {options.length > 1 && (
        <div className="row print-options">
          <SegmentedControl
            size="small"
            aria-label="Was drucken"
            options={options}
            value={kind}
            onValueChange={setKind}
          />
        </div>
      )}
      {kind === 'plan' && plan && <PlanPrint page={plan} />}
      {kind === 'booking' && bookingId && <BookingPrint id={bookingId} />}
      {kind === 'list' && filter && <ListPrint filter={filter} />}
      {kind === 'week' && filter && <WeekPrint filter={filter} />}
    </ModalFrame>
  );
}
