import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { InstanceInput, type Instance } from '#common/api/people/instance.ts';
import { mailAccountErrors } from '#common/domain/mail-account.ts';
import {
  client,
  Loaded,
  LongForm,
  Page,
  toast,
  useApi,
  useApiMutation,
  useNewest,
  useSchemaForm,
} from '#desktop/renderer/kit.ts';
import { instanceSections } from './sections.tsx';

function Settings({ instance }: { instance: Instance }): ReactNode {
  const form = useSchemaForm(InstanceInput, {
    values: instance,
    check: (values) => (values.mailEnabled ? mailAccountErrors(values) : {}),
  });
  useNewest<InstanceInput>(form, instance);
  const save = useApiMutation('PUT /api/instances', {
    success: 'Instanz erfolgreich aktualisiert',
    failure: 'Fehler beim Aktualisieren der Instanz',
  });
  const reload = (): void => void client('GET /api/instances').then(form.reset, toast.problem);

  return (
    <LongForm
      form={form}
      sections={instanceSections}
      footer={<Button text="Zurücksetzen" onClick={reload} />}
      onSubmit={async (body) => form.reset(await save.mutateAsync({ body }))}
    />
  );
}

export function InstanceScreen(): ReactNode {
  const navigate = useNavigate();
  return (
    <Page
      actions={[
        { label: 'Postausgang', icon: 'envelope', run: () => navigate({ to: '/admin/instanz/postausgang' }) },
        { label: 'Protokoll', icon: 'history', run: () => navigate({ to: '/admin/instanz/protokoll' }) },
      ]}
    >
      <Loaded source={useApi('GET /api/instances', {})}>{(instance) => <Settings instance={instance} />}</Loaded>
    </Page>
  );
}
