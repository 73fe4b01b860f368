import type { ReactNode } from 'react';
import type { Group } from '#common/api/people/groups.ts';
import { UserInput, type ManagedUser } from '#common/api/people/users.ts';
import {
  FieldRow,
  FormDialog,
  Loaded,
  MultiSelectField,
  SwitchField,
  TextField,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  type Source,
} from '#desktop/renderer/kit.ts';
import { ContactFields, NameFields } from './profile-fields.tsx';

interface UserDialogProps {
  user: ManagedUser;
  groups: Source<Group[]>;
  onClose: () => void;
}

export function UserDialog({ user, groups, onClose }: UserDialogProps): ReactNode {
  const form = useSchemaForm(UserInput, { values: user });
  useCatchUp<UserInput>(form, user);
  const save = useApiMutation('PUT /api/users', {
    success: 'Änderungen wurden erfolgreich gespeichert.',
    failure: false,
  });
  return (
    <FormDialog
      title="Benutzer bearbeiten"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ body })}
    >
      <TextField name="id" readOnly isRequired={false} />
      <NameFields />
      <ContactFields />
      <Loaded source={groups}>
        {(loaded) => (
          <MultiSelectField
            name="groups"
            options={loaded.map(({ id, name }) => ({ value: id, label: name }))}
            disabled={loaded.length === 0}
            hint={
              loaded.length === 0
                ? 'Keine Benutzergruppen verfügbar'
                : 'Gruppen der Instanz, die hier für alle Mandanten gelten.'
            }
          />
        )}
      </Loaded>
      <FieldRow>
        <SwitchField name="isVerified" hint="Die E-Mail-Adresse ist bestätigt." />
        <SwitchField name="isSuspended" hint="Sperrt das Konto und meldet es überall ab." />
      </FieldRow>
    </FormDialog>
  );
}
