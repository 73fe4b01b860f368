import type { ReactNode } from 'react';
import { Credentials, type Session } from '#common/api/people/auth.ts';
import {
  client,
  Form,
  FormSummary,
  SecretField,
  SubmitButton,
  TextField,
  useSchemaForm,
} from '#desktop/renderer/kit.ts';

interface SignInFormProps {
  /** Fixes the address, for a user who signs in again. */
  userId?: string;
  onSignedIn: (session: Session) => unknown;
}

export function SignInForm({ userId, onSignedIn }: SignInFormProps): ReactNode {
  const form = useSchemaForm(Credentials, { values: { id: userId ?? '', password: '' } });

  async function signIn(body: Credentials): Promise<void> {
    await onSignedIn(await client('POST /auth/signin', { body }));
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
