import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { isDocument } from '#common/domain/documents.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { storedNameOf } from '#desktop/renderer/features/platform/files/links.ts';
import { DetailsSection, download, platform } from '#desktop/renderer/kit.ts';

/** A file of our own may be protected, and the system's browser does not have this session. */
function open(url: string): void {
  const fileName = storedNameOf(url);
  if (fileName) void download(url, fileName);
  else platform.openOutside(url.startsWith('/') ? platform.portalUrl(url) : url);
}

/** What the booker agreed to. Receipts and invoices have a section of their own. */
export function AttachmentsSection({ booking }: { booking: Booking }): ReactNode {
  const attachments = booking.attachments.filter((attachment) => !isDocument(attachment));
  return (
    <DetailsSection title="Anhänge">
      {attachments.length === 0 && <span className="muted">Keine Anhänge vorhanden</span>}
      <ul className="booking-entries">
        {attachments.map(({ title, url, accepted, timeCreated }, index) => (
          <li key={index}>
            {url ? (
              <button type="button" className="booking-link" onClick={() => open(url)}>
                {title}
              </button>
            ) : (
              title
            )}
            <div className="muted">{accepted ? `Zugestimmt am ${formatDateTime(timeCreated)}` : 'Ohne Zustimmung'}</div>
          </li>
        ))}
      </ul>
    </DetailsSection>
  );
}
