import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { CalendarFeedInput, type CalendarFeed, type FeedSubject } from '#common/api/office/calendar-feeds.ts';
import type { Customer } from '#common/api/people/customers.ts';
import { formatDate } from '#common/domain/format.ts';
import { CopyLine } from '#desktop/renderer/components/copy-line.tsx';
import {
  Chip,
  DetailsSection,
  FormDialog,
  Loaded,
  SwitchField,
  TextField,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

function NewFeedDialog({ subject, onClose }: { subject: FeedSubject; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(CalendarFeedInput, { values: { ...subject, label: '', withNames: false } });
  const create = useApiMutation('POST /api/{tenantId}/calendar-feeds', {
    success: 'Kalender-Abo erstellt',
    failure: false,
  });
  return (
    <FormDialog
      title="Kalender-Abo erstellen"
      size="small"
      submitText="Erstellen"
      form={form}
      onClose={onClose}
      onSubmit={(body) => create.mutateAsync({ params, body })}
    >
      <div className="muted">Die Adresse gilt, solange Sie selbst alle Buchungen lesen dürfen.</div>
      <TextField name="label" hint="Geben Sie jedem eine eigene Adresse, dann lässt sich jede einzeln zurückziehen." />
      <SwitchField name="withNames" hint="Wer die Adresse kennt, kann den Kalender ohne Anmeldung lesen." />
    </FormDialog>
  );
}

function FeedAddress({ feed: { isActive, url, label, maker } }: { feed: CalendarFeed }): ReactNode {
  if (!isActive) {
    const cause = maker
      ? `${maker} darf nicht mehr alle Buchungen lesen`
      : 'Das Konto, das sie erstellt hat, ist gelöscht';
    return (
      <p className="muted">Die Adresse liefert keine Termine mehr: {cause}. Erstellen Sie bei Bedarf eine neue.</p>
    );
  }
  if (url) return <CopyLine label={`Adresse für ${label}`} text={url} />;
  return (
    <p className="muted">
      Die Adresse gilt weiter, lässt sich seit dem Wechsel des Serverschlüssels aber nicht mehr anzeigen.
    </p>
  );
}

/** The secret addresses under which calendar programs can subscribe to a room or a customer. */
export function FeedList({ subject }: { subject: FeedSubject }): ReactNode {
  const params = { tenantId: useTenantId() };
  const mayChange = usePermissions().may('manageBookings', 'update');
  const confirm = useConfirm();
  const [isCreating, setIsCreating] = useState(false);
  const feeds = useApi('GET /api/{tenantId}/calendar-feeds', { params, query: subject });
  const withdrawal = useApiMutation('DELETE /api/{tenantId}/calendar-feeds/{id}', { success: 'Adresse zurückgezogen' });

  async function withdraw({ id, label }: CalendarFeed): Promise<void> {
    const message = `Die Adresse für „${label}“ liefert danach keine Termine mehr. Das lässt sich nicht rückgängig machen.`;
    const question = { title: 'Adresse zurückziehen', message, confirm: 'Zurückziehen' };
    if (await confirm({ ...question, intent: 'danger' })) withdrawal.mutate({ params: { ...params, id } });
  }

  const feedOf = (feed: CalendarFeed): ReactNode => (
    <div key={feed.id}>
      <div className="row">
        <strong>{feed.label}</strong>
        {feed.withNames && <Chip tone="warning">mit Namen</Chip>}
        {!feed.isActive && <Chip tone="danger">gesperrt</Chip>}
      </div>
      <div className="row">
        <span className="muted grow">
          seit {formatDate(feed.timeCreated)}
          {feed.maker && `, von ${feed.maker}`}
        </span>
        {mayChange && (
          <Button
            size="small"
            variant="minimal"
            intent="danger"
            text="Zurückziehen"
            aria-label={`${feed.label}: Zurückziehen`}
            onClick={() => void withdraw(feed)}
          />
        )}
      </div>
      <FeedAddress feed={feed} />
    </div>
  );

  return (
    <div className="stack">
      <div className="muted">
        Mit einer geheimen Adresse erscheinen die Termine in Outlook oder auf dem Telefon und bleiben dort aktuell.
      </div>
      <Loaded source={feeds}>{(rows) => rows.map(feedOf)}</Loaded>
      {mayChange && (
        <div>
          <Button icon="plus" text="Kalender-Abo erstellen" onClick={() => setIsCreating(true)} />
        </div>
      )}
      {isCreating && <NewFeedDialog subject={subject} onClose={() => setIsCreating(false)} />}
    </div>
  );
}

export function CustomerFeeds({ customer }: { customer: Customer }): ReactNode {
  return (
    <DetailsSection title="Kalender-Abos">
      <FeedList subject={{ customerId: customer.id }} />
    </DetailsSection>
  );
}
