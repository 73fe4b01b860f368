import { Button, Callout, Radio, RadioGroup } from '@blueprintjs/core';
import { uniqBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { ClubRequestRefusal, type ClubRequest } from '#common/api/office/clubs.ts';
import type { Customer } from '#common/api/people/customers.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { bookerNameOf, formatAddress } from '#common/domain/names.ts';
import { CustomerSearch } from '#desktop/renderer/features/people/customers/customer-search.tsx';
import {
  Facts,
  FormDialog,
  Modal,
  TextAreaField,
  useApi,
  useApiMutation,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import './clubs.css';

const NEW_CUSTOMER = 'new';
const SHOWN_REQUESTS = 3;

interface Props {
  request: ClubRequest;
  onClose: () => void;
}

function RefusalDialog({ request, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId(), id: request.id };
  const form = useSchemaForm(ClubRequestRefusal, { values: { reason: '' } });
  const decline = useApiMutation('POST /api/{tenantId}/club-requests/{id}/decline', {
    success: 'Der Antrag wurde abgelehnt.',
    failure: false,
  });
  return (
    <FormDialog
      title={`Vereinskonto für ${request.company} ablehnen`}
      submitText="Ablehnen"
      intent="danger"
      {...{ form, onClose }}
      onSubmit={(body) => decline.mutateAsync({ params, body })}
    >
      <TextAreaField name="reason" hint={`Geht per E-Mail an ${request.mail}.`} />
    </FormDialog>
  );
}

/** The customers that may be this club: those of its name, and those that the address books for. */
function useLikelyCustomers({ company, mail }: ClubRequest): Customer[] {
  const params = { tenantId: useTenantId() };
  const page = { limit: 4, count: false };
  const search = company.replace(/\be\.\s?V\.?/i, '').trim() || company;
  const byName = useApi('GET /api/{tenantId}/customers', { params, query: { search, ...page } });
  const byMail = useApi('GET /api/{tenantId}/customers', { params, query: { search: mail.slice(0, 200), ...page } });
  return [...(byName.data ?? []), ...(byMail.data ?? [])];
}

function DecisionDialog({ request, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId(), id: request.id };
  const [picked, setPicked] = useState<Customer[]>([]);
  const [choice, setChoice] = useState<string>();
  const [isDeclining, setIsDeclining] = useState(false);
  const customers = uniqBy([...useLikelyCustomers(request), ...picked], ({ id }) => id);
  const confirm = useApiMutation('POST /api/{tenantId}/club-requests/{id}/confirm', {
    success: ({ customerId }) => `Das Vereinskonto ${customerId} ist eingerichtet.`,
  });
  if (isDeclining) return <RefusalDialog {...{ request, onClose }} />;

  const body = choice === NEW_CUSTOMER ? {} : { customerId: choice };
  const footer = (
    <>
      <div className="grow">
        <Button text="Ablehnen..." onClick={() => setIsDeclining(true)} />
      </div>
      <Button text="Abbrechen" onClick={onClose} />
      <Button
        intent="primary"
        text="Bestätigen"
        disabled={!choice}
        loading={confirm.isPending}
        onClick={() => confirm.mutate({ params, body }, { onSuccess: onClose })}
      />
    </>
  );
  return (
    <Modal title="Antrag auf ein Vereinskonto" {...{ footer, onClose }}>
      <div className="stack">
        <Facts
          facts={[
            ['Verein', request.company],
            ['Anschrift', formatAddress(request)],
            ['Beantragt von', `${request.name}\n${request.mail}`],
            ['Telefon', request.phone],
            ['Nachricht', request.message],
            ['Eingegangen', formatDateTime(request.timeCreated)],
          ]}
        />
        <Callout compact intent="warning">
          Die Person sieht danach alle Buchungen und Belege des Kunden. Bitte prüfen Sie, ob sie für den Verein sprechen
          darf.
        </Callout>
        <RadioGroup
          label="Welcher Kunde ist dieser Verein?"
          selectedValue={choice}
          onChange={({ currentTarget }) => setChoice(currentTarget.value)}
        >
          {customers.map((customer) => (
            <Radio key={customer.id} value={customer.id}>
              {bookerNameOf(customer)}{' '}
              <span className="muted">{[customer.id, customer.street, customer.mail].filter(Boolean).join(' · ')}</span>
            </Radio>
          ))}
          <Radio value={NEW_CUSTOMER} label="Neuen Kunden anlegen" />
        </RadioGroup>
        <CustomerSearch
          label="Anderen Kunden suchen"
          onPick={(customer) => {
            setPicked([customer]);
            setChoice(customer.id);
          }}
        />
      </div>
    </Modal>
  );
}

export function ClubRequests(): ReactNode {
  const { data: requests = [] } = useApi('GET /api/{tenantId}/club-requests', { params: { tenantId: useTenantId() } });
  const [open, setOpen] = useState<ClubRequest>();
  const mayUpdate = usePermissions().may('manageBookings', 'update');
  if (!mayUpdate) return null;
  return (
    <>
      {requests.length > 0 && (
        <Callout compact intent="primary" icon="people" className="club-requests">
          <div className="row">
            {requests.length === 1
              ? 'Ein Verein beantragt sein Konto:'
              : `${requests.length} Vereine beantragen ihr Konto:`}
            {requests.slice(0, SHOWN_REQUESTS).map((request) => (
              <Button key={request.id} size="small" text={request.company} onClick={() => setOpen(request)} />
            ))}
          </div>
        </Callout>
      )}
      {open && <DecisionDialog request={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
