import { useState, type ReactNode } from 'react';
import { PasswordChange } from '#common/api/people/accounts.ts';
import type { User } from '#common/api/people/users.ts';
import { api } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { FormPage } from '#portal/components/page.tsx';
import { Notice } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { SignedIn } from '../auth/signed-in.tsx';
import { SecondFactorSection } from '../second-factor/second-factor-section.tsx';
import { checkWithRepetition, NewPasswordFields, noPasswords } from './new-password.tsx';
import { ProfileForm } from './profile-form.tsx';

function PasswordForm({ user, onChanged }: { user: User; onChanged: () => void }): ReactNode {
  const form = useForm({
    initial: { currentPassword: '', ...noPasswords },
    check: (values) => checkWithRepetition(PasswordChange, { ...values, id: user.id }),
    async send(body) {
      await api('POST /auth/resetpassword', { body });
      showToast('Ihr Passwort ist geändert');
      onChanged();
    },
  });
  return (
    <Form form={form} action="Passwort ändern">
      <h2>Sicherheit</h2>
      <TextField
        label="Aktuelles Passwort"
        type="password"
        autoComplete="current-password"
        {...form.field('currentPassword')}
      />
      <NewPasswordFields label="Neues Passwort" form={form} />
    </Form>
  );
}

function Settings({ user }: { user: User }): ReactNode {
  const [changes, setChanges] = useState(0);
  return (
    <FormPage title="Einstellungen" intro={`Angemeldet als ${user.id}`}>
      <ProfileForm user={user} />
      {user.authType === 'local' ? (
        <>
          <PasswordForm key={changes} user={user} onChanged={() => setChanges(changes + 1)} />
          <SecondFactorSection user={user} />
        </>
      ) : (
        <Notice>Ihr Passwort ändern Sie bei dem Dienst, über den Sie sich anmelden.</Notice>
      )}
    </FormPage>
  );
}

export function SettingsPage(): ReactNode {
  return <SignedIn>{({ user }) => <Settings user={user} />}</SignedIn>;
}
