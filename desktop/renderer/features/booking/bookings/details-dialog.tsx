import type { ReactNode } from 'react';
import { Modal } from '#desktop/renderer/kit.ts';
import { BookingDetails } from './booking-details.tsx';

export function DetailsDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  return (
    <Modal title={`Buchung ${id}`} className="booking-details-dialog" onClose={onClose}>
      <BookingDetails id={id} onDeleted={onClose} />
    </Modal>
  );
}
