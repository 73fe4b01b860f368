import type { ReactNode } from 'react';
import { CustomerInput, type Customer } from '#common/api/people/customers.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { FeeGroupField } from '#desktop/renderer/components/fee-group-field.tsx';
import {
  FieldRow,
  FormDialog,
  optionsOf,
  SelectField,
  TagsField,
  TextAreaField,
  TextField,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

interface Props {
  /** Left out, a new one is made. */
  customer?: Customer;
  onSaved: (customer: Customer) => void;
  onClose: () => void;
}

export function CustomerDialog({ customer, onSaved, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(CustomerInput, { values: customer ?? { billing: 'onRelease', bookerMails: [] } });
  useCatchUp<CustomerInput>(form, customer);
  const save = useApiMutation('PUT /api/{tenantId}/customers', { success: 'Kunde gespeichert', failure: false });
  return (
    <FormDialog
      title={customer ? `Kunde ${customer.id} bearbeiten` : 'Kunde erstellen'}
      form={form}
      onClose={onClose}
      onSubmit={async (body) => onSaved(await save.mutateAsync({ params, body }))}
    >
      <FieldRow>
        <TextField name="name" />
        <TextField name="company" />
      </FieldRow>
      <FieldRow>
        <TextField name="mail" hint="Für Rechnungen." />
        <TextField name="phone" />
      </FieldRow>
      <TextField name="street" hint="Ist die Anschrift vollständig, gehen die Rechnungen dieses Kunden dorthin." />
      <FieldRow>
        <TextField name="zipCode" />
        <TextField name="location" placeholder="im Ausland: Wien, Österreich" />
      </FieldRow>
      <FieldRow>
        <SelectField name="billing" options={optionsOf(billingLabels)} />
        <FeeGroupField emptyLabel="Keine" hint="Gilt für neue Buchungen." />
      </FieldRow>
      <FieldRow>
        <TextField name="debtorNumber" />
        <TextField name="leitwegId" hint="Eine Behörde erhält damit XRechnungen." />
      </FieldRow>
      <TagsField
        name="bookerMails"
        placeholder="E-Mail-Adresse hinzufügen"
        hint="Wer mit einer dieser Adressen bucht, bucht für diesen Kunden, etwa die Übungsleitung eines Vereins."
      />
      <TextAreaField name="internalNote" hint="Nur für Mitarbeitende. Der Kunde erhält sie nie." />
    </FormDialog>
  );
}
