import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import * as Type from 'typebox';
import type { Static } from 'typebox';
import { FeeGroup, FeeRate } from '#common/api/offers/fees.ts';
import { text } from '#common/api/schema.ts';
import { useFeeGroups } from '#desktop/renderer/components/fee-group-field.tsx';
import { CheckboxListField } from '#desktop/renderer/components/form/checkbox-list.tsx';
import { client, FormDialog, refresh, TextField, useSchemaForm, useTenantId } from '#desktop/renderer/kit.ts';
import { ClaimableField } from './groups-screen.tsx';

const Row = Type.Object({
  feeGroupIds: FeeRate.properties.feeGroupIds,
  name: text('Neue Tarifgruppe', 100),
  isClaimable: FeeGroup.properties.isClaimable,
});

interface Props {
  feeGroupIds: string[];
  onSave: (feeGroupIds: string[]) => void;
  onClose: () => void;
}

/** Chooses whom a row of the table is for. A group that does not exist yet is made on the way. */
export function RowDialog({ feeGroupIds, onSave, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const groups = useFeeGroups();
  const form = useSchemaForm(Row, {
    values: { feeGroupIds, name: '', isClaimable: false },
    check: (values) => ({
      name:
        values.feeGroupIds.length === 0 &&
        !values.name.trim() &&
        'Bitte wählen Sie eine Tarifgruppe oder nennen Sie eine neue.',
    }),
  });
  const isNamed = useWatch({ control: form.control, name: 'name' }).trim() !== '';

  async function save({ feeGroupIds: chosen, name, isClaimable }: Static<typeof Row>): Promise<void> {
    if (!name) return onSave(chosen);
    const { id } = await client('PUT /api/{tenantId}/fee-groups', { params, body: { name, isClaimable } });
    await refresh('/fee-groups');
    onSave([...chosen, id]);
  }

  return (
    <FormDialog
      title="Für wen gilt die Zeile?"
      size="small"
      submitText="Übernehmen"
      {...{ form, onClose }}
      onSubmit={save}
    >
      {groups.length > 0 && (
        <CheckboxListField
          name="feeGroupIds"
          empty=""
          options={groups.map(({ id, name }) => ({ value: id, label: name }))}
        />
      )}
      <TextField name="name" placeholder="etwa Einwohner oder Örtliche Vereine" />
      {isNamed && <ClaimableField />}
    </FormDialog>
  );
}
