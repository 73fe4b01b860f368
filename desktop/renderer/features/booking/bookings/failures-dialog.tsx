import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { BulkResult } from '#common/api/booking/booking-desk.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { Facts, Modal } from '#desktop/renderer/kit.ts';

interface Props {
  result: BulkResult;
  /** Such as `freigegeben`. */
  verb: string;
  onClose: () => void;
}

export function FailuresDialog({ result: { succeeded, failed }, verb, onClose }: Props): ReactNode {
  return (
    <Modal
      title={`${formatCount(failed.length, 'Buchung wurde', 'Buchungen wurden')} nicht ${verb}`}
      footer={<Button data-autofocus text="Schließen" onClick={onClose} />}
      onClose={onClose}
    >
      <p>
        {formatNumber(succeeded.length)} von {formatNumber(succeeded.length + failed.length)} {verb}. Unverändert
        geblieben:
      </p>
      <Facts
        facts={failed.map(({ id, detail }) => [
          id,
          <>
            {detail} <BookingLink id={id}>Ansehen</BookingLink>
          </>,
        ])}
      />
    </Modal>
  );
}
