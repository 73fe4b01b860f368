import { Link, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { Credentials } from '#common/api/people/auth.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { FormPage } from '#portal/components/page.tsx';
import { useInstance } from '#portal/instance.ts';
import { CodeField } from './code-field.tsx';
import { ResendButton } from './resend-button.tsx';
import { useEnter } from './use-enter.ts';

export function SignInPage(): ReactNode {
  const { redirectUrl } = useSearch({ from: '/login' });
  const enter = useEnter();
  const isSsoActive = useInstance()?.isSsoActive;
  const [needsCode, setNeedsCode] = useState(false);
  const form = useForm({
    initial: { id: '', password: '', code: '' },
    check: (values) => checkForm(Credentials, values),
    async send(body) {
      try {
        enter(await api('POST /auth/signin', { body }), redirectUrl);
      } catch (error) {
        if (needsCode || problemOf(error).code !== 'auth.codeRequired') throw error;
        setNeedsCode(true);
      }
    },
  });
  return (
    <FormPage
      title="Anmelden"
      intro="Mit einem Konto sind Ihre Kontaktdaten schon ausgefüllt. Buchen können Sie auch ohne."
    >
      <Form form={form} action="Anmelden">
        <TextField label="E-Mail" type="email" autoComplete="username" {...form.field('id')} />
        <TextField label="Passwort" type="password" autoComplete="current-password" {...form.field('password')} />
        {needsCode && <CodeField takesFocus label="Code" hint={secondFactorTexts.codeHint} {...form.field('code')} />}
        {needsCode && <p className="muted small">{secondFactorTexts.lost}</p>}
      </Form>
      {form.failure != null && problemOf(form.failure).code === 'auth.unverified' && (
        <ResendButton address={form.values.id} />
      )}
      {isSsoActive && (
        <Link to="/login/sso" search={{ redirectUrl }} className="button large">
          Mit Single Sign-on anmelden
        </Link>
      )}
      <p className="row apart">
        <Link to="/password/reset">Passwort vergessen?</Link>
        <Link to="/registrieren">Neues Konto anlegen</Link>
      </p>
    </FormPage>
  );
}
