import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingFile } from '#common/api/booking/lettings.ts';
import { formatDate } from '#common/domain/format.ts';
import { DropZone } from '#desktop/renderer/features/platform/files/drop-zone.tsx';
import {
  ActionMenuButton,
  Chip,
  deletionQuestion,
  DetailsSection,
  useApiMutation,
  useCapability,
  useConfirm,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { openFile } from './papers.tsx';
import { useFiling } from './use-filing.ts';
import { locate, useLetting, type LettingProps } from './use-letting.ts';
import './lettings.css';

function FileEntry({ booking, letting, file }: LettingProps & { file: BookingFile }): ReactNode {
  const { id, name, kind, isShared, isOfFormerBooker } = file;
  const params = { ...locate(booking), fileId: id };
  const confirm = useConfirm();
  const sharing = useApiMutation('PUT /api/{tenantId}/bookings/{id}/files/{fileId}');
  const deletion = useApiMutation('DELETE /api/{tenantId}/bookings/{id}/files/{fileId}', { success: 'Datei gelöscht' });
  const message = `„${name}“ ist dann im Portal zu sehen.${booking.mail ? ` Der Link geht an ${booking.mail}.` : ''}`;
  const actions: Actions = [
    !isOfFormerBooker && {
      label: isShared ? 'Nicht mehr teilen' : 'Teilen',
      icon: isShared ? 'lock' : 'share',
      run: async () =>
        (isShared || (await confirm({ title: 'Datei teilen', message, confirm: 'Teilen' }))) &&
        sharing.mutate({ params, body: { isShared: !isShared } }),
    },
    {
      label: 'Löschen',
      icon: 'trash',
      intent: 'danger',
      disabled: kind === 'contract' && 'Ein ausgestellter Vertrag bleibt bei der Buchung.',
      run: async () => (await confirm(deletionQuestion('Datei löschen', `„${name}“`))) && deletion.mutate({ params }),
    },
  ];
  return (
    <li className="row">
      <div className="grow">
        <button type="button" className="booking-link" onClick={() => openFile(booking, file)}>
          {name}
        </button>
        <div className="muted">
          {formatDate(file.timeCreated)}
          {isOfFormerBooker && ', früherer Kunde'}
        </div>
      </div>
      {isShared ? <Chip tone="success">geteilt</Chip> : <Chip>intern</Chip>}
      {booking.can.update && id !== letting.contract?.fileId && (
        <ActionMenuButton label={`Aktionen zu ${name}`} actions={actions} />
      )}
    </li>
  );
}

export function FilesSection({ booking }: { booking: Booking }): ReactNode {
  const isOn = useCapability('lettings');
  const letting = useLetting(booking).data;
  const { upload, isUploading } = useFiling(booking, 'file');
  const sending = useApiMutation('POST /api/{tenantId}/bookings/{id}/letting/link', {
    success: 'Der Link wird gesendet.',
  });
  if (!letting || (!isOn && letting.files.length === 0)) return null;
  return (
    <DetailsSection title="Dateien">
      {letting.files.length === 0 && <span className="muted">Dateien sind intern, bis Sie sie teilen.</span>}
      <ul className="booking-entries">
        {letting.files.map((file) => (
          <FileEntry key={file.id} {...{ booking, letting, file }} />
        ))}
      </ul>
      {booking.can.update && (
        <DropZone className="row letting-files no-print" onDrop={upload}>
          <Button icon="paperclip" text="Datei ablegen" loading={isUploading} onClick={() => void upload()} />
          {booking.mail && letting.files.some(({ isShared }) => isShared) && (
            <Button icon="envelope" text="Link senden" onClick={() => sending.mutate({ params: locate(booking) })} />
          )}
        </DropZone>
      )}
    </DetailsSection>
  );
}
