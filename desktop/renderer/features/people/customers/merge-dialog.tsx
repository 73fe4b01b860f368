import { Button, Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import { formatCount } from '#common/domain/format.ts';
import { bookerNameOf, formatAddress } from '#common/domain/names.ts';
import { problemOf } from '#common/errors.ts';
import { Chip, client, Modal, toast, useApiMutation, useTenantId } from '#desktop/renderer/kit.ts';
import { CustomerSearch } from './customer-search.tsx';
import './customers.css';

function Card({ customer, children }: { customer: Customer; children: ReactNode }): ReactNode {
  const { id, company, name, mail, bookingCount } = customer;
  return (
    <div className="panel">
      <div className="row">
        <strong className="grow">{bookerNameOf(customer)}</strong>
        {children}
      </div>
      {[company && name, formatAddress(customer), mail].filter(Boolean).join('\n')}
      <div className="muted">
        {id} · {formatCount(bookingCount, 'Buchung', 'Buchungen')}
      </div>
    </div>
  );
}

interface Props {
  customer: Customer;
  onMerged: (customer: Customer) => void;
  onClose: () => void;
}

export function MergeDialog({ customer, onMerged, onClose }: Props): ReactNode {
  const tenantId = useTenantId();
  const [[kept, duplicate], setPair] = useState<[Customer, Customer?]>([customer]);
  const merge = useApiMutation('POST /api/{tenantId}/customers/{id}/merge', {
    success: 'Die Kunden wurden zusammengeführt.',
    failure: false,
  });

  /** After a colleague's change the cards show both customers as they are now, and the clerk decides again. */
  async function reload(id: string): Promise<void> {
    const read = (customerId: string): Promise<Customer> =>
      client('GET /api/{tenantId}/customers/{id}', { params: { tenantId, id: customerId } });
    await Promise.all([read(kept.id), read(id)]).then(setPair, toast.problem);
  }

  function submit({ id, version }: Customer): void {
    merge.mutate(
      {
        params: { tenantId, id: kept.id },
        body: { duplicateId: id, version: kept.version, duplicateVersion: version },
      },
      {
        onSuccess(merged) {
          onMerged(merged);
          onClose();
        },
        onError: (error) => problemOf(error).code === 'entity.stale' && void reload(id),
      },
    );
  }

  const footer = (
    <>
      <Button text="Abbrechen" onClick={onClose} />
      <Button
        intent="primary"
        text="Zusammenführen"
        disabled={!duplicate}
        loading={merge.isPending}
        onClick={() => duplicate && submit(duplicate)}
      />
    </>
  );
  return (
    <Modal title="Kunden zusammenführen" size="large" footer={footer} onClose={onClose}>
      <div className="stack">
        <CustomerSearch label="Doppelten Kunden suchen" exceptId={kept.id} onPick={(other) => setPair([kept, other])} />
        <div className="merge-pair">
          <Card customer={kept}>
            <Chip tone="success">bleibt</Chip>
          </Card>
          <Button
            icon="swap-horizontal"
            aria-label="Tauschen"
            title="Tauschen"
            disabled={!duplicate}
            onClick={() => duplicate && setPair([duplicate, kept])}
          />
          {duplicate ? (
            <Card customer={duplicate}>
              <Chip tone="danger">entfällt</Chip>
            </Card>
          ) : (
            <div className="panel muted">Noch kein zweiter Kunde gewählt.</div>
          )}
        </div>
        <div className="muted">
          Buchungen, E-Mail-Adressen und interne Notiz gehen auf den bleibenden Kunden über, fehlende Kontaktdaten
          werden ergänzt. Ausgestellte Belege ändern sich nicht. Das lässt sich nicht rückgängig machen.
        </div>
        {merge.error && (
          <Callout compact intent="danger" role="alert">
            {problemOf(merge.error).detail}
          </Callout>
        )}
      </div>
    </Modal>
  );
}
