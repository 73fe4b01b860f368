import type { ReactNode } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { formatDate } from '#common/domain/format.ts';
import { bookerNameOf, formatAddress } from '#common/domain/names.ts';
import { useFeeGroupName } from '#desktop/renderer/components/fee-group-field.tsx';
import {
  ActionButtons,
  ActionMenuButton,
  Details,
  DetailsSection,
  Facts,
  History,
  Loaded,
  Parts,
  useApi,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { customerOpenings, customerSections } from './slots.ts';

const SHOWN_ACTIONS = 2;

interface Props {
  id: string;
  actionsOf: (customer: Customer) => Actions;
  onClose: () => void;
}

export function CustomerDetails({ id, actionsOf, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId(), id };
  const loaded = useApi('GET /api/{tenantId}/customers/{id}', { params });
  const history = useApi('GET /api/{tenantId}/customers/{id}/history', { params });
  const feeGroup = useFeeGroupName(loaded.data?.feeGroupId);

  const headOf = (customer: Customer): ReactNode => (
    <>
      <div className="muted">
        <span className="code">{customer.id}</span> · Kunde seit {formatDate(customer.timeCreated)}
      </div>
      <div className="row">
        <ActionButtons actions={actionsOf(customer).slice(0, SHOWN_ACTIONS)} />
        <ActionMenuButton actions={actionsOf(customer).slice(SHOWN_ACTIONS)} />
      </div>
    </>
  );

  return (
    <Loaded source={loaded}>
      {(customer) => (
        <Details title={bookerNameOf(customer)} head={headOf(customer)} onClose={onClose}>
          <Parts slot={customerOpenings} props={{ customer }} />
          <DetailsSection title={customer.hasBillingAddress ? 'Rechnungsanschrift' : 'Kontakt'}>
            <Facts
              facts={[
                ['Name', customer.name],
                ['Firma oder Verein', customer.company],
                ['Anschrift', formatAddress(customer)],
                ['E-Mail', customer.mail],
                ['Telefon', customer.phone],
                ['Debitorennummer', customer.debtorNumber],
                ['Leitweg-ID', customer.leitwegId],
                ['Abrechnung', billingLabels[customer.billing]],
                ['Tarifgruppe', feeGroup],
                ['Bucht auch als', customer.bookerMails.filter((mail) => mail !== customer.mail).join('\n')],
                ['Interne Notiz', customer.internalNote],
              ]}
            />
          </DetailsSection>
          <Parts slot={customerSections} props={{ customer }} />
          {history.data?.length !== 0 && (
            <DetailsSection title="Verlauf">
              <History source={history} />
            </DetailsSection>
          )}
        </Details>
      )}
    </Loaded>
  );
}
