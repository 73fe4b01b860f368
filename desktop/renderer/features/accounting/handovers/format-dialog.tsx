import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { HandoverSettings } from '#common/api/accounting/handovers.ts';
import {
  amountFormatLabels,
  dateFormatLabels,
  delimiterLabels,
  encodingLabels,
  handoverFieldLabels,
  handoverFormatLabels,
  type HandoverField,
} from '#common/domain/handover.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import {
  DateField,
  FieldRow,
  FormDialog,
  NumberField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

function ColumnFields({ path }: { path: string }): ReactNode {
  const field = useWatch({ name: `${path}.field` }) as HandoverField;
  return (
    <FieldRow>
      <SelectField name={`${path}.field`} isLabelHidden options={optionsOf(handoverFieldLabels)} />
      <TextField name={`${path}.header`} isLabelHidden placeholder={`Überschrift: ${handoverFieldLabels[field]}`} />
      {field === 'constant' && <TextField name={`${path}.value`} isLabelHidden placeholder="Text" />}
    </FieldRow>
  );
}

const CsvFields = (): ReactNode => (
  <>
    <FieldRow>
      <SelectField name="delimiter" options={optionsOf(delimiterLabels)} />
      <SelectField name="encoding" options={optionsOf(encodingLabels)} />
    </FieldRow>
    <FieldRow>
      <SelectField name="dateFormat" options={optionsOf(dateFormatLabels)} />
      <SelectField name="amountFormat" options={optionsOf(amountFormatLabels)} />
    </FieldRow>
    <SwitchField name="hasHeader" />
    <h3>Spalten</h3>
    <ListField name="columns" noun="Spalte" newEntry={() => ({ field: 'constant', header: '', value: '' })}>
      {(path) => <ColumnFields path={path} />}
    </ListField>
  </>
);

const DatevFields = (): ReactNode => (
  <>
    <FieldRow>
      <TextField name="adviserNumber" />
      <TextField name="clientNumber" />
    </FieldRow>
    <FieldRow>
      <NumberField name="accountLength" />
      <TextField name="collectiveDebtor" hint="Für Kunden ohne passende Debitorennummer." />
    </FieldRow>
    <h3>Sachkonten</h3>
    <ListField
      name="accounts"
      noun="Sachkonto"
      emptyText="Nennen Sie für jede Haushaltsstelle das Sachkonto. Kautionen stehen auf der Haushaltsstelle „Kaution“."
      newEntry={() => ({ budgetAccount: '', taxRate: null, account: '', taxKey: '' })}
    >
      {(path) => (
        <div className="handover-account">
          <TextField name={`${path}.budgetAccount`} placeholder="alle anderen" />
          <NumberField name={`${path}.taxRate`} unit="%" placeholder="jeder" />
          <TextField name={`${path}.account`} />
          <TextField name={`${path}.taxKey`} />
        </div>
      )}
    </ListField>
  </>
);

export function FormatDialog({ settings, onClose }: { settings: HandoverSettings; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(HandoverSettings, { values: settings });
  useCatchUp(form, useApi('GET /api/{tenantId}/handover-settings', { params }).data);
  const format = useWatch({ control: form.control, name: 'format' });
  const save = useApiMutation('PUT /api/{tenantId}/handover-settings', {
    success: 'Format gespeichert',
    failure: false,
  });
  return (
    <FormDialog
      title="Format der Übergabe"
      size="large"
      className="handover-format"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <FieldRow>
        <TextField name="treasuryName" placeholder="etwa: Stadtkasse" hint="Steht auf der Annahmeanordnung." />
        <DateField name="startDate" hint="Ältere kennt die Kasse schon. Leer werden alle übergeben." />
      </FieldRow>
      <SelectField name="format" options={optionsOf(handoverFormatLabels)} />
      {format === 'csv' ? <CsvFields /> : <DatevFields />}
      <h3>Zahlungen von der Kasse</h3>
      <FieldRow>
        <TextField name="referenceHeader" placeholder="Kassenzeichen" />
        <TextField name="amountHeader" placeholder="Betrag" />
        <TextField name="dateHeader" placeholder="Datum" />
      </FieldRow>
    </FormDialog>
  );
}
