import type { ReactNode } from 'react';
import { NewMember, type Members } from '#common/api/people/members.ts';
import {
  Form,
  MultiSelectField,
  SubmitButton,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

export function AddMemberForm({ roles }: Pick<Members, 'roles'>): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(NewMember, { values: { userId: '', roles: [] } });
  const add = useApiMutation('POST /api/tenants/{tenantId}/add-user', { success: 'Das Mitglied wurde hinzugefügt.' });
  const options = roles.map(({ id, name, mayAssign }) => ({ value: id, label: name, disabled: !mayAssign }));
  return (
    <Form
      form={form}
      className="add-member"
      onSubmit={async (body) => {
        await add.mutateAsync({ params, body });
        form.reset();
      }}
    >
      <TextField
        name="userId"
        label="E-Mail des Benutzers"
        placeholder="name@musterstadt.example"
        hint="Die Person muss sich zuvor im Portal registriert haben."
      />
      <MultiSelectField name="roles" options={options} />
      <SubmitButton text="Hinzufügen" />
    </Form>
  );
}
