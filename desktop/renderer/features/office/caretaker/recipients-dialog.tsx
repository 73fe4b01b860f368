import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { CaretakerMailInput, type CaretakerMail } from '#common/api/office/caretaker.ts';
import { formatDateTime } from '#common/domain/format.ts';
import {
  ActionMenuButton,
  Chip,
  Empty,
  FieldRow,
  FormDialog,
  Loaded,
  Modal,
  MultiSelectField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  TimeField,
  useApi,
  useApiMutation,
  useCatchUp,
  useConfirm,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { describeRooms, useRoomOptions } from './rooms.ts';

const SPAN_LABELS = { day: 'Der heutige Tag', week: 'Heute bis Sonntag' };

function RecipientDialog({ values, onClose }: { values: CaretakerMailInput; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(CaretakerMailInput, { values });
  useCatchUp<CaretakerMailInput>(form, values);
  const save = useApiMutation('PUT /api/{tenantId}/caretaker-mails', {
    success: 'Empfänger gespeichert',
    failure: false,
  });
  return (
    <FormDialog
      title={values.id ? 'Empfänger bearbeiten' : 'Empfänger hinzufügen'}
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="mail" hint="Der Plan enthält Namen, Telefonnummern und Kommentare der Buchenden." />
      <MultiSelectField name="bookableIds" options={useRoomOptions()} placeholder="Alle Räume" />
      <FieldRow>
        <SelectField name="span" options={optionsOf(SPAN_LABELS)} />
        <TimeField name="sendTime" />
      </FieldRow>
      <SwitchField name="isActive" />
    </FormDialog>
  );
}

function Recipient({ recipient, onEdit }: { recipient: CaretakerMail; onEdit?: () => void }): ReactNode {
  const { id, mail, bookableIds, span, nextAt, version } = recipient;
  const params = { tenantId: useTenantId(), id };
  const confirm = useConfirm();
  const rooms = describeRooms(bookableIds, useRoomOptions());
  const send = useApiMutation('POST /api/{tenantId}/caretaker-mails/{id}/send', {
    success: `Der Plan geht an ${mail}`,
  });
  const removal = useApiMutation('DELETE /api/{tenantId}/caretaker-mails/{id}', { success: 'Empfänger entfernt' });
  async function remove(): Promise<void> {
    const message = `${mail} erhält den Plan danach nicht mehr.`;
    if (await confirm({ title: 'Empfänger entfernen', message, confirm: 'Entfernen', intent: 'danger' }))
      removal.mutate({ params, query: { version } });
  }
  return (
    <div className="row">
      <div className="grow">
        <strong>{mail}</strong> {nextAt === null && <Chip>pausiert</Chip>}
        <div className="muted">
          {rooms} · {SPAN_LABELS[span]}
          {nextAt !== null && ` · wieder am ${formatDateTime(nextAt)} Uhr`}
        </div>
      </div>
      {onEdit && (
        <ActionMenuButton
          actions={[
            { label: 'Bearbeiten', icon: 'edit', run: onEdit },
            { label: 'Jetzt senden', icon: 'send-message', run: () => send.mutate({ params }) },
            { label: 'Entfernen', icon: 'trash', intent: 'danger', run: remove },
          ]}
        />
      )}
    </div>
  );
}

/** `rooms` are those that a new recipient starts with. */
export function RecipientsDialog({ rooms, onClose }: { rooms: string[]; onClose: () => void }): ReactNode {
  const recipients = useApi('GET /api/{tenantId}/caretaker-mails', { params: { tenantId: useTenantId() } });
  const mayChange = usePermissions().may('manageBookings', 'update');
  const [editing, setEditing] = useState<CaretakerMailInput>();
  const add = (): void => setEditing({ mail: '', bookableIds: rooms, span: 'day', sendTime: '06:00', isActive: true });
  const footer = (
    <>
      <Button text="Schließen" onClick={onClose} />
      <Button intent="primary" icon="plus" text="Empfänger hinzufügen" disabled={!mayChange} onClick={add} />
    </>
  );
  return (
    <Modal title="Hausmeisterplan per E-Mail" onClose={onClose} footer={footer}>
      <Loaded source={recipients}>
        {(rows) => (
          <div className="stack">
            {rows.length === 0 && (
              <Empty
                icon="envelope"
                title="Noch keine Empfänger"
                description="Wer hier steht, erhält den Plan jeden Morgen."
              />
            )}
            {rows.map((row) => (
              <Recipient key={row.id} recipient={row} onEdit={mayChange ? () => setEditing(row) : undefined} />
            ))}
          </div>
        )}
      </Loaded>
      {editing && (
        <RecipientDialog
          values={recipients.data?.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Modal>
  );
}
