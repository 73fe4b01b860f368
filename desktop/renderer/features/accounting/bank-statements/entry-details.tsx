import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { BankEntry } from '#common/api/accounting/bank-statements.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import {
  ActionButtons,
  Chip,
  Details,
  DetailsSection,
  Facts,
  Loaded,
  useApi,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { accountPath } from '../documents/cells.tsx';
import { DocumentLink } from '../documents/document-dialog.tsx';
import { ReversalChip } from '../ledger/entries.tsx';
import { StatusChip } from './columns.tsx';

function Payments({ id }: { id: string }): ReactNode {
  const source = useApi('GET /api/{tenantId}/bank-entries/{id}/payments', { params: { tenantId: useTenantId(), id } });
  return (
    <Loaded source={source}>
      {(payments) =>
        payments.map((payment) => (
          <div key={payment.id} className="row">
            <Link className="code" to={accountPath(payment.customerId)}>
              {payment.customerId}
            </Link>
            <DocumentLink number={payment.documentNumber} />
            <span className="grow">
              <ReversalChip {...payment} />
            </span>
            {formatEuros(payment.amountEur)}
          </div>
        ))
      }
    </Loaded>
  );
}

export function EntryDetails({
  entry,
  actions,
  onClose,
}: {
  entry: BankEntry;
  actions: Actions;
  onClose: () => void;
}): ReactNode {
  const head = (
    <div className="row">
      <StatusChip status={entry.status} />
      {entry.isReturn && <Chip tone="danger">Rückgabe</Chip>}
    </div>
  );
  return (
    <Details title={formatEuros(entry.amountEur)} head={head} onClose={onClose}>
      <DetailsSection title="Laut Kontoauszug">
        <Facts
          facts={[
            ['Gebucht am', formatDate(entry.date)],
            ['Name', entry.name],
            ['IBAN', formatIban(entry.iban)],
            ['Zweck', entry.purpose],
          ]}
        />
      </DetailsSection>
      <DetailsSection title={entry.status === 'proposed' ? 'Vorschlag' : 'Zuordnung'}>
        <div className="stack">
          <span>{entry.reason || 'Ohne Vermerk beiseitegelegt.'}</span>
          {entry.proposedShares.map(({ customerId, name, invoiceNumber, amountEur }, index) => (
            <div key={index} className="bank-line">
              <Link to={accountPath(customerId)}>{name}</Link>
              <span>{formatEuros(amountEur)}</span>
              <span className="muted">
                <DocumentLink number={invoiceNumber} />
              </span>
            </div>
          ))}
          {entry.status === 'booked' && <Payments id={entry.id} />}
          <div className="row bank-actions">
            <ActionButtons actions={actions} />
          </div>
        </div>
      </DetailsSection>
    </Details>
  );
}
