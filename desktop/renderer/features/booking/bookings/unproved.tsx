import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatTime } from '#common/domain/format.ts';

/** Says why a guest's request waits for its mailed link, and what a release would mean. */
export function UnprovedNotice({ booking: { isUnproved, state, holdUntil, mail } }: { booking: Booking }): ReactNode {
  if (!isUnproved || state !== 'requested') return null;
  return (
    <Callout compact intent={holdUntil === null ? 'warning' : 'primary'} icon={null}>
      <strong>Adresse unbestätigt.</strong> Ein Gast hat {mail} angegeben und den Link in der E-Mail noch nicht benutzt.{' '}
      {holdUntil === null
        ? 'Die Adresse gehört einem Kunden mit eigenen Bedingungen. Mit der Freigabe geht die Buchung auf dessen Rechnung.'
        : `Ohne ihn verfällt die Buchung um ${formatTime(holdUntil)} Uhr.`}
    </Callout>
  );
}
