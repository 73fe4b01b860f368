import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { BankAccountInput, type BankAccount } from '#common/api/accounting/sepa.ts';
import { pathOf } from '#common/client.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import {
  ActionButtons,
  client,
  DateField,
  deletionQuestion,
  DetailsSection,
  download,
  Facts,
  FieldRow,
  FormDialog,
  openDialog,
  TextField,
  useApi,
  useApiMutation,
  useCapability,
  useCatchUp,
  useConfirm,
  usePermissions,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';
import type { BankDetailsProps } from '../accounts/slots.ts';
import { PdfDialog } from '../documents/document-dialog.tsx';
import { requireRight } from '../ledger/entries.tsx';

interface DialogProps extends BankDetailsProps {
  account: BankAccount | null;
  onClose: () => void;
}

function BankAccountDialog({ customer, account: opened, onClose }: DialogProps): ReactNode {
  const params = { tenantId: useTenantId(), id: customer.id };
  const account = useApi('GET /api/{tenantId}/customers/{id}/bank-account', { params }).data?.account ?? opened;
  const values = account ? { ...account, iban: formatIban(account.iban) } : undefined;
  const form = useSchemaForm(BankAccountInput, {
    values: values ?? { holder: bookerNameOf(customer), iban: '', version: 0 },
  });
  useCatchUp<BankAccountInput>(form, values);
  const save = useApiMutation('PUT /api/{tenantId}/customers/{id}/bank-account', {
    success: 'Bankverbindung gespeichert',
    failure: false,
  });
  return (
    <FormDialog
      title="Bankverbindung"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="iban" />
      <TextField name="holder" hint="So, wie die Bank den Namen führt. Sie vergleicht ihn bei jeder Überweisung." />
      <FieldRow>
        <DateField name="mandateDate" max={useToday()} hint="Ohne Mandat dient das Konto nur für Erstattungen." />
        <TextField name="mandateReference" placeholder="wird vergeben" />
      </FieldRow>
      <span className="muted">
        Abgebucht werden nur Rechnungen, die ab jetzt entstehen, denn erst sie kündigen die Lastschrift an.
      </span>
    </FormDialog>
  );
}

const MANDATE_FORM = 'GET /api/{tenantId}/customers/{id}/mandate-form';

function openMandateForm(params: { tenantId: string; id: string }): void {
  const save = (): Promise<void> =>
    download(pathOf(MANDATE_FORM, { params }), `SEPA-Lastschriftmandat ${params.id}.pdf`);
  openDialog((onClose) => (
    <PdfDialog
      title="SEPA-Lastschriftmandat"
      load={(signal) => client.raw(MANDATE_FORM, { params, signal })}
      actions={[{ label: 'Als PDF speichern', icon: 'download', run: save }]}
      onClose={onClose}
    />
  ));
}

export function BankAccountSection({ customer }: BankDetailsProps): ReactNode {
  const params = { tenantId: useTenantId(), id: customer.id };
  const { may } = usePermissions();
  const enabled = may('manageFinances', 'read');
  const account = useApi('GET /api/{tenantId}/customers/{id}/bank-account', { params }, { enabled }).data?.account;
  const isUsed = useCapability('treasury');
  const confirm = useConfirm();
  const remove = useApiMutation('DELETE /api/{tenantId}/customers/{id}/bank-account', {
    success: 'Bankverbindung gelöscht',
  });
  if (account === undefined || (!account && !isUsed)) return null;

  const consequence = account?.mandateDate ? 'Angekündigte Lastschriften werden dann nicht mehr eingezogen.' : '';
  const question = deletionQuestion('Bankverbindung löschen', 'diese Bankverbindung', consequence);
  const actions = requireRight(may('manageFinances', 'update'), [
    {
      label: account ? 'Ändern' : 'Konto oder Mandat hinterlegen',
      icon: account ? 'edit' : 'add',
      run: () => openDialog((onClose) => <BankAccountDialog {...{ customer, account, onClose }} />),
    },
    account !== null && {
      label: 'Entfernen',
      icon: 'trash',
      run: async () => (await confirm(question)) && remove.mutate({ params, query: { version: account.version } }),
    },
  ]);
  return (
    <DetailsSection title="Bankverbindung">
      <div className="stack">
        {account && (
          <Facts
            facts={[
              ['IBAN', formatIban(account.iban)],
              ['Inhaber', account.holder],
              [
                'Mandat',
                account.mandateDate ? `${account.mandateReference} vom ${formatDate(account.mandateDate)}` : 'keines',
              ],
              ['Zuletzt abgebucht', account.lastDebitDate && formatDate(account.lastDebitDate)],
            ]}
          />
        )}
        {account?.obstacle && (
          <Callout compact intent="warning">
            {account.obstacle}
          </Callout>
        )}
        <div className="row">
          <ActionButtons
            actions={[...actions, { label: 'Mandat drucken', icon: 'print', run: () => openMandateForm(params) }]}
          />
        </div>
      </div>
    </DetailsSection>
  );
}
