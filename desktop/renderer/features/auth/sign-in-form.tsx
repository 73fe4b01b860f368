import { useSetAtom } from 'jotai';
import type { ReactNode } from 'react';
import { Credentials, type Session } from '#common/api/auth.ts';
import { isSessionExpiredAtom } from '../../app/api.ts';
import { client, Form, FormSummary, SecretField, SubmitButton, TextField, useSchemaForm } from '../../kit.ts';

interface SignInFormProps {
  /** Fixes the address, for a user who signs in again. */
  userId?: string;
  onSignedIn: (session: Session) => unknown;
}

export function SignInForm({ userId, onSignedIn }: SignInFormProps): ReactNode {
  const form = useSchemaForm(Credentials, { values: { id: userId ?? '', password: '' } });
  const setExpired = useSetAtom(isSessionExpiredAtom);

  async function signIn(body: Credentials): Promise<void> {
    const session = await client('POST /auth/signin', { body });
    setExpired(false);
    await onSignedIn(session);
  }

  return (
    <Form form={form} onSubmit={signIn}>
      <TextField name="id" autoComplete="username" readOnly={userId !== undefined} />
      <SecretField name="password" autoComplete="current-password" />
      <FormSummary />
      <SubmitButton text="Anmelden" fill />
    </Form>
  );
}
