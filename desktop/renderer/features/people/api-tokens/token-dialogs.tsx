import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { ApiTokenInput, LONGEST_TOKEN_MONTHS, type NewApiToken } from '#common/api/people/api-tokens.ts';
import type { Members } from '#common/api/people/members.ts';
import { formatDate } from '#common/domain/format.ts';
import { addMonths } from '#common/domain/time.ts';
import { CopyLine } from '#desktop/renderer/components/copy-line.tsx';
import {
  DateField,
  Facts,
  FormDialog,
  Modal,
  platform,
  SelectField,
  TextField,
  useApiMutation,
  useSchemaForm,
  useTenantId,
  useToday,
} from '#desktop/renderer/kit.ts';

interface TokenDialogProps extends Pick<Members, 'roles'> {
  /** What a successor takes over. */
  model: Partial<ApiTokenInput>;
  onCreated: (token: NewApiToken) => void;
  onClose: () => void;
}

export function TokenDialog({ roles, model, onCreated, onClose }: TokenDialogProps): ReactNode {
  const params = { tenantId: useTenantId() };
  const today = useToday();
  const form = useSchemaForm(ApiTokenInput, {
    values: { name: '', roleId: '', validUntil: addMonths(today, 12), ...model },
  });
  const create = useApiMutation('POST /api/{tenantId}/api-tokens', { failure: false });
  return (
    <FormDialog
      title="Token erstellen"
      size="small"
      form={form}
      submitText="Erstellen"
      onClose={onClose}
      onSubmit={async (body) => onCreated(await create.mutateAsync({ params, body }))}
    >
      <TextField name="name" placeholder="Heizungssteuerung" hint="Unter diesem Namen steht im Verlauf, was es tut." />
      <SelectField
        name="roleId"
        options={roles.filter(({ mayAssign }) => mayAssign).map(({ id, name }) => ({ value: id, label: name }))}
        hint="Wählen Sie eine Rolle, die nur das Nötige erlaubt. Das Token gilt, solange Sie selbst deren Rechte haben."
      />
      <DateField
        name="validUntil"
        isRequired
        min={today}
        max={addMonths(today, LONGEST_TOKEN_MONTHS)}
        hint="Höchstens zwei Jahre. Zwei Wochen vorher werden Sie erinnert."
      />
    </FormDialog>
  );
}

/** It cannot be dismissed by a stray Escape, since the token is never shown again. */
export function NewTokenDialog({ token, onClose }: { token: NewApiToken; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  return (
    <Modal title={`Token für „${token.name}“`} footer={<Button intent="primary" text="Fertig" onClick={onClose} />}>
      <div className="stack">
        <Callout compact intent="warning">
          Das Token wird nur jetzt gezeigt. Tragen Sie es in das Programm ein und behandeln Sie es wie ein Passwort.
        </Callout>
        <CopyLine label="Token" text={token.token} />
        <Facts
          facts={[
            ['Rolle', token.roleName],
            ['Gültig bis', formatDate(token.validUntil)],
            ['Adresse', `${platform.portalUrl(`/api/${tenantId}`)}/…`],
            ['Kopfzeile', 'Authorization: Bearer <Token>'],
            ['Beschreibung', platform.portalUrl('/api/openapi.json')],
          ]}
        />
      </div>
    </Modal>
  );
}
