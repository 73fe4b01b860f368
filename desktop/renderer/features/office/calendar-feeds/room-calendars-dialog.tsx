import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { Modal, platform, usePermissions } from '#desktop/renderer/kit.ts';
import { EmbedLines } from './embed-lines.tsx';
import { FeedList } from './feed-list.tsx';

function WeekPlan({ bookable: { id, title, isPublic, isRestricted } }: { bookable: Bookable }): ReactNode {
  if (!isPublic || isRestricted) {
    return <div className="muted">Einen Belegungsplan gibt es nur für Angebote, die jeder im Portal sehen kann.</div>;
  }
  return (
    <>
      <div className="muted">Zeigt Woche für Woche, was frei und was belegt ist, und nennt niemanden.</div>
      <EmbedLines url={platform.portalUrl(`/belegungsplan/${id}`)} title={`Belegungsplan ${title}`} />
    </>
  );
}

export function RoomCalendarsDialog({ bookable, onClose }: { bookable: Bookable; onClose: () => void }): ReactNode {
  const readsAll = usePermissions().may('manageBookings', 'read');
  return (
    <Modal
      title={`Kalender teilen: ${bookable.title}`}
      onClose={onClose}
      footer={<Button text="Schließen" data-autofocus onClick={onClose} />}
    >
      <div className="stack">
        <h3>Öffentlicher Belegungsplan</h3>
        <WeekPlan bookable={bookable} />
        {readsAll && (
          <>
            <h3>Kalender-Abos</h3>
            <FeedList subject={{ bookableId: bookable.id }} />
          </>
        )}
      </div>
    </Modal>
  );
}
