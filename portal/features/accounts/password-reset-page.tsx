import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { PasswordChange, ResetRequest } from '#common/api/people/accounts.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api, queryClient } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { NoMailNotice, NoMailPage } from '#portal/components/no-mail.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { useInstanceHasMail } from '#portal/instance.ts';
import { sessionQuery } from '../../session.ts';
import { checkWithRepetition, NewPasswordFields, noPasswords } from './new-password.tsx';

const NO_LINK = 'Der Link für ein neues Passwort erreicht Sie deshalb nicht.';
const FAILURE_TITLE = 'Fehler beim Zurücksetzen';

function RequestLink(): ReactNode {
  const [sentTo, setSentTo] = useState('');
  const hasMail = useInstanceHasMail();
  const form = useForm({
    initial: { email: '' },
    check: (values) => checkForm(ResetRequest, values),
    send: (body) => api('POST /auth/reset', { body }).then(() => setSentTo(body.email)),
  });
  if (sentTo && !hasMail) return <NoMailPage>{NO_LINK}</NoMailPage>;
  if (sentTo) {
    return (
      <MessagePage icon="mail" title="Bestätigungs-E-Mail gesendet">
        <p>
          Wenn es zu <strong>{sentTo}</strong> ein Konto gibt, erhalten Sie gleich einen Link. Er gilt eine Stunde.
        </p>
        <Link to="/login">Zur Anmeldung</Link>
      </MessagePage>
    );
  }
  return (
    <FormPage
      title="Passwort zurücksetzen"
      intro={hasMail && 'Wir senden Ihnen einen Link, mit dem Sie ein neues Passwort wählen.'}
    >
      {!hasMail && <NoMailNotice>{NO_LINK}</NoMailNotice>}
      <Form form={form} action="Link senden" failureTitle={FAILURE_TITLE}>
        <TextField label="E-Mail" type="email" autoComplete="username" {...form.field('email')} />
      </Form>
    </FormPage>
  );
}

function ChoosePassword({ id, token }: { id: string; token: string }): ReactNode {
  const navigate = useNavigate();
  const form = useForm({
    initial: noPasswords,
    check: (values) => checkWithRepetition(PasswordChange, { ...values, id, token }),
    async send(body) {
      await api('POST /auth/resetpassword', { body });
      await queryClient.invalidateQueries(sessionQuery);
      await navigate({ to: '/password/confirmed', replace: true });
    },
  });
  const isLinkBroken =
    form.errors.id || form.errors.token || (form.failure != null && problemOf(form.failure).code === 'link.invalid');
  return (
    <FormPage title="Neues Passwort wählen">
      <Form form={form} action="Passwort speichern" failureTitle={FAILURE_TITLE}>
        <TextField
          label="E-Mail"
          autoComplete="username"
          readOnly
          value={id}
          error={form.errors.id}
          onChange={() => {}}
        />
        <NewPasswordFields label="Neues Passwort" form={form} />
      </Form>
      {isLinkBroken && <Link to="/password/reset">Neuen Link anfordern</Link>}
    </FormPage>
  );
}

export function PasswordResetPage(): ReactNode {
  const { id, token } = useSearch({ from: '/password/reset' });
  return id && token ? <ChoosePassword id={id} token={token} /> : <RequestLink />;
}

export function PasswordConfirmedPage(): ReactNode {
  return (
    <MessagePage icon="check" tone="success" title="Ihr Passwort ist geändert">
      <p>Zur Sicherheit wurden Sie auf allen Geräten abgemeldet.</p>
      <Link to="/login" className="button primary large">
        Zur Anmeldung
      </Link>
    </MessagePage>
  );
}
