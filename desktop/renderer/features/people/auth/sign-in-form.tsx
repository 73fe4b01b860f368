import { useState, type ReactNode } from 'react';
import { Credentials, type Session } from '#common/api/people/auth.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { problemOf } from '#common/errors.ts';
import {
  client,
  Form,
  FormSummary,
  SecretField,
  SubmitButton,
  TextField,
  useSchemaForm,
} from '#desktop/renderer/kit.ts';
import { CodeField } from '../second-factor/code-field.tsx';

interface SignInFormProps {
  /** Fixes the address, for a user who signs in again. */
  userId?: string;
  onSignedIn: (session: Session) => unknown;
}

export function SignInForm({ userId, onSignedIn }: SignInFormProps): ReactNode {
  const form = useSchemaForm(Credentials, { values: { id: userId ?? '', password: '', code: '' } });
  const [needsCode, setNeedsCode] = useState(false);

  async function signIn(body: Credentials): Promise<void> {
    try {
      await onSignedIn(await client('POST /auth/signin', { body }));
    } catch (error) {
      if (needsCode || problemOf(error).code !== 'auth.codeRequired') throw error;
      setNeedsCode(true);
    }
  }

  return (
    <Form form={form} onSubmit={signIn}>
      <TextField name="id" autoComplete="username" readOnly={userId !== undefined} />
      <SecretField name="password" autoComplete="current-password" />
      {needsCode && <CodeField takesFocus hint={`${secondFactorTexts.codeHint} ${secondFactorTexts.lost}`} />}
      <FormSummary />
      <SubmitButton text="Anmelden" fill />
    </Form>
  );
}
