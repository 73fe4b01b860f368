import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { SignUp } from '#common/api/people/accounts.ts';
import { api } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { NoMailNotice } from '#portal/components/no-mail.tsx';
import { FormPage } from '#portal/components/page.tsx';
import { Notice } from '#portal/components/states.tsx';
import { useInstanceHasMail } from '#portal/instance.ts';
import { checkWithRepetition, NewPasswordFields, noPasswords } from './new-password.tsx';
import { pendingAddress } from './pending-address.ts';

export function SignUpPage(): ReactNode {
  const navigate = useNavigate();
  const hasMail = useInstanceHasMail();
  const form = useForm({
    initial: { firstName: '', lastName: '', company: '', id: '', ...noPasswords },
    check: (values) => checkWithRepetition(SignUp, values),
    async send(body) {
      await api('POST /auth/signup', { body });
      pendingAddress.write(body.id);
      await navigate({ to: '/willkommen' });
    },
  });
  const isIncomplete = (['firstName', 'lastName', 'id', 'password'] as const).some(
    (name) => form.errors[name] && !form.values[name].trim(),
  );

  return (
    <FormPage title="Registrieren" intro="Mit einem Konto sehen Sie alle Ihre Buchungen und sparen sich das Ausfüllen.">
      {!hasMail && (
        <NoMailNotice>Ein neues Konto lässt sich deshalb nicht bestätigen. Buchen können Sie auch ohne.</NoMailNotice>
      )}
      <Form form={form} action="Konto anlegen" failureTitle="Registrierung fehlgeschlagen">
        <div className="columns">
          <TextField label="Vorname" autoComplete="given-name" {...form.field('firstName')} />
          <TextField label="Nachname" autoComplete="family-name" {...form.field('lastName')} />
        </div>
        <TextField label="Firma oder Verein" isOptional autoComplete="organization" {...form.field('company')} />
        <TextField label="E-Mail" type="email" autoComplete="username" {...form.field('id')} />
        <NewPasswordFields label="Passwort" form={form} />
        {isIncomplete && (
          <Notice tone="danger" title="Fehlende Angaben">
            Bitte füllen Sie die markierten Felder aus.
          </Notice>
        )}
      </Form>
      <p>
        Sie haben schon ein Konto? <Link to="/login">Zur Anmeldung</Link>
      </p>
    </FormPage>
  );
}
