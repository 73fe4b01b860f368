import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { NewPassword } from '#common/api/people/accounts.ts';
import type { User } from '#common/api/people/users.ts';
import { secret } from '#common/api/schema.ts';
import { Form, FormSummary, SecretField, SubmitButton, useApiMutation, useSchemaForm } from '#desktop/renderer/kit.ts';

const Passwords = Type.Object({
  currentPassword: secret('Aktuelles Passwort', { minLength: 1 }),
  password: NewPassword,
  repeated: secret('Neues Passwort wiederholen', { minLength: 1 }),
});

function PasswordForm({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const form = useSchemaForm(Passwords, {
    values: { currentPassword: '', password: '', repeated: '' },
    check: ({ password, repeated }) => ({ repeated: password !== repeated && 'Passwörter stimmen nicht überein' }),
  });
  const change = useApiMutation('POST /auth/resetpassword', {
    success: 'Ihr Passwort wurde geändert. Auf anderen Geräten sind Sie abgemeldet.',
    failure: false,
  });
  return (
    <Form
      form={form}
      className="stack"
      onSubmit={async ({ currentPassword, password }) => {
        await change.mutateAsync({ body: { id, currentPassword, password } });
        onClose();
      }}
    >
      <SecretField name="currentPassword" autoComplete="current-password" />
      <SecretField
        name="password"
        label="Neues Passwort"
        autoComplete="new-password"
        hint="Mindestens 10 Zeichen, mit Groß- und Kleinbuchstaben, einer Zahl und einem Sonderzeichen."
      />
      <SecretField name="repeated" autoComplete="new-password" />
      <FormSummary />
      <div className="row">
        <SubmitButton text="Passwort speichern" />
        <Button text="Abbrechen" onClick={onClose} />
      </div>
    </Form>
  );
}

export function PasswordPanel({ user }: { user: User }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isLocked = user.authType === 'keycloak';
  if (isOpen) return <PasswordForm id={user.id} onClose={() => setOpen(false)} />;
  return (
    <div className="row">
      <Button
        icon={isLocked ? 'lock' : 'key'}
        text="Passwort ändern"
        disabled={isLocked}
        onClick={() => setOpen(true)}
      />
      {isLocked && <span className="muted">Ihr Passwort wird über Single Sign-on verwaltet.</span>}
    </div>
  );
}
