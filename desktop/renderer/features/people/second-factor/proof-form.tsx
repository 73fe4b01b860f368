import { useEffect, useRef, type ReactNode } from 'react';
import { AccountProof } from '#common/api/people/second-factor.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { Form, FormSummary, SecretField, SubmitButton, useSchemaForm } from '#desktop/renderer/kit.ts';
import { CodeField } from './code-field.tsx';

interface ProofFormProps {
  intro: string;
  needsCode: boolean;
  submitText: string;
  intent?: 'danger';
  onSubmit: (proof: AccountProof) => Promise<unknown>;
}

/** Asks for the password, and for a code where the account has a second factor. */
export function ProofForm({ intro, needsCode, submitText, intent, onSubmit }: ProofFormProps): ReactNode {
  const form = useSchemaForm(AccountProof, { values: { password: '', code: '' } });
  const lead = useRef<HTMLDivElement>(null);
  useEffect(() => lead.current?.closest('form')?.querySelector('input')?.focus(), []);
  return (
    <Form form={form} onSubmit={onSubmit}>
      <div ref={lead}>{intro}</div>
      <SecretField name="password" label="Ihr Passwort" autoComplete="current-password" />
      {needsCode && <CodeField hint={secondFactorTexts.codeHint} />}
      <FormSummary />
      <SubmitButton text={submitText} intent={intent} fill />
    </Form>
  );
}
