import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { CustomerInput, type Customer } from '#common/api/people/customers.ts';
import { clubRoleDescriptions, clubRoleLabels, clubRoles } from '#common/domain/clubs.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import {
  DetailsSection,
  Facts,
  FormDialog,
  optionsOf,
  SelectField,
  TextField,
  useApiMutation,
  useCapability,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import './clubs.css';

function MembersDialog({ customer, onClose }: { customer: Customer; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const values = { id: customer.id, version: customer.version, members: customer.members };
  const form = useSchemaForm(CustomerInput, { values });
  useCatchUp<CustomerInput>(form, values);
  const { fields, append, remove } = useFieldArray({ control: form.control, name: 'members' });
  const save = useApiMutation('PUT /api/{tenantId}/customers', { success: 'Personen gespeichert', failure: false });
  return (
    <FormDialog
      title={`Vereinskonto von ${bookerNameOf(customer)}`}
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      {fields.map(({ id }, index) => (
        <div key={id} className="club-member">
          <TextField name={`members.${index}.mail`} />
          <SelectField name={`members.${index}.role`} options={optionsOf(clubRoleLabels)} />
          <Button
            variant="minimal"
            icon="trash"
            aria-label={`Person ${index + 1} entfernen`}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <div>
        <Button icon="plus" text="Person hinzufügen" onClick={() => append({ mail: '', role: 'coach' })} />
      </div>
      <Facts facts={clubRoles.map((role) => [clubRoleLabels[role], clubRoleDescriptions[role]])} />
      <div className="muted">
        Die Rechte gelten, sobald sich die Person mit dieser Adresse im Portal registriert und sie bestätigt hat. Wer
        Vorstand oder Kasse wird, erhält eine E-Mail. Künftige Termine einer entfernten Person bleiben bestehen und
        gehen an den Vorstand über, sonst an den Kunden selbst.
      </div>
    </FormDialog>
  );
}

export function MembersSection({ customer }: { customer: Customer }): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  const mayUpdate = usePermissions().may('manageBookings', 'update');
  const { members } = customer;
  if (!useCapability('clubs') && members.every(({ role }) => role === 'coach')) return null;
  const listMails = (wanted: string): string =>
    members.flatMap(({ mail, role }) => (role === wanted ? mail : [])).join('\n');
  return (
    <DetailsSection title="Vereinskonto">
      <div className="stack">
        {members.length === 0 ? (
          <div className="muted">Noch hat niemand Zugang.</div>
        ) : (
          <Facts facts={clubRoles.map((role) => [clubRoleLabels[role], listMails(role)])} />
        )}
        {mayUpdate && (
          <div>
            <Button size="small" icon="people" text="Personen und Rollen" onClick={() => setIsEditing(true)} />
          </div>
        )}
      </div>
      {isEditing && <MembersDialog customer={customer} onClose={() => setIsEditing(false)} />}
    </DetailsSection>
  );
}
