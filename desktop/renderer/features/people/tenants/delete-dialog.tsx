import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { TenantContents, TenantForStaff } from '#common/api/people/tenants.ts';
import { formatCount } from '#common/domain/format.ts';
import { Loaded, Modal, useApi, useApiMutation } from '#desktop/renderer/kit.ts';

function Consequences({ bookables, bookings, customers, members, documents }: TenantContents): ReactNode {
  if (documents > 0) {
    return (
      <Callout compact intent="warning">
        Dieser Mandant kann nicht gelöscht werden: Er hat{' '}
        {formatCount(documents, 'Rechnung oder Beleg', 'Rechnungen und Belege')} ausgestellt. Dafür gilt eine
        Aufbewahrungspflicht.
      </Callout>
    );
  }
  return (
    <Callout compact intent="danger">
      Unwiderruflich gelöscht werden auch:
      <ul>
        <li>{formatCount(bookables, 'Buchungsobjekt', 'Buchungsobjekte')}</li>
        <li>{formatCount(bookings, 'Buchung', 'Buchungen')}, ohne Nachricht an die Buchenden</li>
        <li>{formatCount(customers, 'Kunde', 'Kunden')}</li>
        <li>{formatCount(members, 'Mitgliedschaft', 'Mitgliedschaften')}; die Konten bleiben</li>
        <li>alle Veranstaltungen, Gutscheine, Zahlungen, Dateien, Rollen, Gruppen und das Protokoll</li>
      </ul>
    </Callout>
  );
}

export function DeleteTenantDialog({ tenant, onClose }: { tenant: TenantForStaff; onClose: () => void }): ReactNode {
  const params = { tenantId: tenant.id };
  const contents = useApi('GET /api/tenants/{tenantId}/contents', { params });
  const remove = useApiMutation('DELETE /api/tenants/{tenantId}', { success: 'Der Mandant wurde gelöscht.' });
  const footer = (
    <>
      <Button data-autofocus text="Nein" onClick={onClose} />
      <Button
        text="Ja"
        intent="danger"
        loading={remove.isPending}
        disabled={contents.data?.documents !== 0}
        onClick={() =>
          remove.mutate({ params, query: { expectedBookings: contents.data?.bookings } }, { onSuccess: onClose })
        }
      />
    </>
  );
  return (
    <Modal title="Mandant löschen" onClose={onClose} footer={footer}>
      <p>
        Sind Sie sicher, dass Sie den Mandanten <strong>{tenant.name}</strong> (ID{' '}
        <span className="code">{tenant.id}</span>) löschen wollen?
      </p>
      <Loaded source={contents}>{(loaded) => <Consequences {...loaded} />}</Loaded>
    </Modal>
  );
}
