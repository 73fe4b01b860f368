import { useMutation } from '@tanstack/react-query';
import { Link, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { AccountAddress } from '#common/api/people/accounts.ts';
import { problemOf } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice } from '#portal/components/states.tsx';
import { useInstanceHasMail } from '#portal/instance.ts';
import { noConfirmationMail, resendVerification } from '../auth/resend-button.tsx';

function NewLinkPage({ reason }: { reason: string }): ReactNode {
  const form = useForm({
    initial: { id: '' },
    check: (values) => checkForm(AccountAddress, values),
    send: ({ id }) => resendVerification(id),
  });
  if (!useInstanceHasMail()) return <FormPage title="Neuen Link anfordern">{noConfirmationMail}</FormPage>;
  return (
    <FormPage title="Neuen Link anfordern" intro={reason}>
      <Form form={form} action="Bestätigungs-E-Mail senden">
        <TextField label="E-Mail" type="email" autoComplete="username" {...form.field('id')} />
      </Form>
      <p>
        Schon bestätigt? <Link to="/login">Zur Anmeldung</Link>
      </p>
    </FormPage>
  );
}

/** Opening the link changes nothing, because mail scanners open links too. */
export function VerifyPage(): ReactNode {
  const { token = '' } = useSearch({ from: '/email/verify' });
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: () => api('POST /auth/verify', { body: { token } }),
  });

  if (!token) return <NewLinkPage reason="Wir senden Ihnen den Link zur Bestätigung Ihrer Adresse noch einmal." />;
  if (error && problemOf(error).code === 'link.invalid') return <NewLinkPage reason={problemOf(error).detail} />;
  if (isSuccess) {
    return (
      <MessagePage icon="check" tone="success" title="Ihre E-Mail-Adresse ist bestätigt">
        <Link to="/login" className="button primary large">
          Zur Anmeldung
        </Link>
      </MessagePage>
    );
  }
  return (
    <MessagePage icon="mail" title="E-Mail-Adresse bestätigen">
      <p>Bestätigen Sie nur, wenn Sie das Konto selbst angelegt haben.</p>
      {error && <ErrorNotice error={error} />}
      <button
        type="button"
        className="button primary large"
        aria-busy={isPending}
        onClick={() => !isPending && mutate()}
      >
        Adresse bestätigen
      </button>
    </MessagePage>
  );
}
