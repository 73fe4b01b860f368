import { useState, type ReactNode } from 'react';
import type { ApiToken, ApiTokenInput, NewApiToken } from '#common/api/people/api-tokens.ts';
import { formatDate, formatDateTime } from '#common/domain/format.ts';
import {
  Chip,
  DataTable,
  Empty,
  Page,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Actions,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';
import { NewTokenDialog, TokenDialog } from './token-dialogs.tsx';

const STATES: Record<ApiToken['state'], { label: string; tone: Tone }> = {
  active: { label: 'gültig', tone: 'success' },
  paused: { label: 'ruht', tone: 'warning' },
  expired: { label: 'abgelaufen', tone: 'neutral' },
  withdrawn: { label: 'zurückgezogen', tone: 'neutral' },
};

function State({ token: { state, roleId } }: { token: ApiToken }): ReactNode {
  const { label, tone } = STATES[state];
  const cause = roleId ? 'Ersteller ohne die Rechte' : 'Rolle gelöscht';
  return <Chip tone={tone}>{state === 'paused' ? `${label}: ${cause}` : label}</Chip>;
}

const columns: Column<ApiToken>[] = [
  { id: 'name', title: 'Programm', width: 170, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  { id: 'state', title: 'Status', width: 200, cell: (token) => <State token={token} />, sortBy: ({ state }) => state },
  { id: 'role', title: 'Rolle', width: 140, grows: true, cell: ({ roleName }) => roleName },
  {
    id: 'validUntil',
    title: 'Gültig bis',
    width: 100,
    cell: ({ validUntil }) => formatDate(validUntil),
    sortBy: ({ validUntil }) => validUntil,
  },
  {
    id: 'timeLastUsed',
    title: 'Zuletzt benutzt',
    width: 140,
    cell: ({ timeLastUsed }) => (timeLastUsed === null ? 'noch nie' : formatDateTime(timeLastUsed)),
    sortBy: ({ timeLastUsed }) => timeLastUsed ?? 0,
  },
  {
    id: 'maker',
    title: 'Erstellt von',
    width: 200,
    grows: true,
    cell: ({ ownerUserId }) => ownerUserId ?? 'Gelöschtes Konto',
  },
  {
    id: 'timeCreated',
    title: 'Erstellt am',
    width: 100,
    cell: ({ timeCreated }) => formatDate(timeCreated),
    sortBy: ({ timeCreated }) => timeCreated,
  },
];

export function TokensScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const mayCreate = usePermissions().may('manageUsers', 'create');
  const tokens = useApi('GET /api/{tenantId}/api-tokens', { params });
  const members = useApi('GET /api/{tenantId}/users', { params });
  const [model, setModel] = useState<Partial<ApiTokenInput>>();
  const [created, setCreated] = useState<NewApiToken>();
  const withdraw = useApiMutation('DELETE /api/{tenantId}/api-tokens/{id}', {
    success: 'Das Token wurde zurückgezogen.',
  });
  const confirm = useConfirm();

  async function askToWithdraw({ id, name }: ApiToken): Promise<void> {
    const message = `„${name}“ verliert sofort den Zugang. Das lässt sich nicht rückgängig machen.`;
    if (await confirm({ title: 'Token zurückziehen', message, confirm: 'Zurückziehen', intent: 'danger' }))
      withdraw.mutate({ params: { ...params, id } });
  }

  const actionsOf = (token: ApiToken): Actions => [
    mayCreate && {
      label: 'Nachfolger erstellen',
      icon: 'duplicate',
      run: () => setModel({ name: token.name, roleId: token.roleId ?? '' }),
    },
    token.mayWithdraw && {
      label: 'Token zurückziehen',
      icon: 'disable',
      intent: 'danger',
      shortcut: 'delete',
      run: () => askToWithdraw(token),
    },
  ];

  return (
    <Page
      actions={[
        mayCreate && {
          label: 'Token erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          run: () => setModel({}),
        },
      ]}
    >
      <DataTable
        id="apiTokens"
        noun={['Token', 'Tokens']}
        columns={columns}
        source={tokens}
        rowKey={({ id }) => id}
        actions={actionsOf}
        empty={
          <Empty
            icon="application"
            title="Noch kein Token"
            description="Mit einem Token arbeitet ein anderes Programm, etwa eine Heizungssteuerung, ohne Passwort und mit den Rechten einer Rolle in diesem Mandanten."
          />
        }
      />
      {model && (
        <TokenDialog
          roles={members.data?.roles ?? []}
          model={model}
          onCreated={setCreated}
          onClose={() => setModel(undefined)}
        />
      )}
      {created && !model && <NewTokenDialog token={created} onClose={() => setCreated(undefined)} />}
    </Page>
  );
}
