import { useEffect, useRef, type ReactNode } from 'react';
import { AccountProof } from '#common/api/people/second-factor.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { checkForm } from '#common/validation/form.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { CodeField } from '../auth/code-field.tsx';

interface ProofFormProps {
  intro: string;
  needsCode: boolean;
  action: string;
  send: (proof: AccountProof) => Promise<unknown>;
}

/** Asks for the password, and for a code where the account has a second factor. */
export function ProofForm({ intro, needsCode, action, send }: ProofFormProps): ReactNode {
  const form = useForm({
    initial: { password: '', code: '' },
    check: (values) => checkForm(AccountProof, values),
    send,
  });
  const password = useRef<HTMLInputElement>(null);
  useEffect(() => password.current?.focus(), []);
  return (
    <Form form={form} action={action}>
      <p>{intro}</p>
      <TextField
        ref={password}
        label="Ihr Passwort"
        type="password"
        autoComplete="current-password"
        {...form.field('password')}
      />
      {needsCode && <CodeField label="Code" hint={secondFactorTexts.codeHint} {...form.field('code')} />}
    </Form>
  );
}
