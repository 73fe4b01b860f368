import type { ReactNode } from 'react';
import { ProfileInput } from '#common/api/people/users.ts';
import { formatDate } from '#common/domain/format.ts';
import {
  Facts,
  Form,
  FormSummary,
  Page,
  SubmitButton,
  useApiMutation,
  useNewest,
  useSchemaForm,
  useSession,
  useUnsavedGuard,
} from '#desktop/renderer/kit.ts';
import { SecondFactorPanel } from '../second-factor/second-factor-panel.tsx';
import { PasswordPanel } from './password-panel.tsx';
import { ContactFields, NameFields } from './profile-fields.tsx';
import './users.css';

export function ProfileScreen(): ReactNode {
  const { user } = useSession();
  const form = useSchemaForm(ProfileInput, { values: user });
  useNewest<ProfileInput>(form, user);
  useUnsavedGuard(form.hasChanges);
  const save = useApiMutation('PUT /api/user', {
    success: 'Ihr Profil wurde erfolgreich aktualisiert.',
    failure: 'Ihr Profil konnte nicht aktualisiert werden.',
  });

  return (
    <Page isPadded>
      <Form
        form={form}
        className="panel stack profile-panel"
        onSubmit={async (body) => form.reset(await save.mutateAsync({ body }))}
      >
        <h2>Allgemein</h2>
        <h3>Öffentliche Daten</h3>
        <NameFields />
        <div className="muted">Beigetreten am {formatDate(user.created)}</div>
        <h3>Kontaktdaten</h3>
        <ContactFields />
        <FormSummary />
        <div>
          <SubmitButton />
        </div>
      </Form>
      <section className="panel stack profile-panel">
        <h2>Sicherheit</h2>
        <Facts facts={[['Anmeldung mit der E-Mail', user.id]]} />
        <PasswordPanel user={user} />
        {user.authType === 'local' && <SecondFactorPanel user={user} />}
      </section>
    </Page>
  );
}
