import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Group } from '#common/api/people/groups.ts';
import type { Member, Members } from '#common/api/people/members.ts';
import { mayAssignGroup } from '#common/domain/group-rights.ts';
import { Tick } from '#desktop/renderer/components/tick.tsx';
import { toast, useApiMutation, usePermissions, useSession, useTenantId, type Column } from '#desktop/renderer/kit.ts';
import { MAPPED_ROLE_RETURNS } from './member-dialogs.tsx';

/** The keyboard reaches the same through the row's menu. */
function RemovableChip({ name, onRemove }: { name: string; onRemove: (() => void) | false }): ReactNode {
  return (
    <span className="chip member-chip" title={name}>
      <span className="ellipsis">{name}</span>
      {onRemove && (
        <button type="button" tabIndex={-1} aria-label={`${name} entfernen`} onClick={onRemove}>
          <Icon icon="small-cross" />
        </button>
      )}
    </span>
  );
}

const without = (ids: string[], id: string): string[] => ids.filter((other) => other !== id);

export function useMemberColumns(roles: Members['roles'], groups: Group[]): Column<Member>[] {
  const params = { tenantId: useTenantId() };
  const { permissions } = useSession();
  const { may } = usePermissions();
  const setRoles = useApiMutation('POST /api/tenants/{tenantId}/edit-user-roles');
  const setGroups = useApiMutation('POST /api/tenants/{tenantId}/edit-user-groups', {
    success: 'Die Gruppe wurde entzogen.',
  });

  function withdrawRole({ userId, roles: held, mappedRoles }: Member, id: string): void {
    const onSuccess = (): void =>
      mappedRoles.includes(id)
        ? toast.warning('Die Rolle wurde nur vorerst entzogen.', MAPPED_ROLE_RETURNS)
        : toast.success('Die Rolle wurde entzogen.');
    setRoles.mutate({ params, body: { userId, roles: without(held, id), seen: { roles: held } } }, { onSuccess });
  }

  const roleChips = (member: Member): ReactNode =>
    roles
      .filter(({ id }) => member.roles.includes(id))
      .map(({ id, name, mayAssign }) => (
        <RemovableChip
          key={id}
          name={name}
          onRemove={mayAssign && may('manageUsers', 'update', member.userId) && (() => withdrawRole(member, id))}
        />
      ));

  const groupChips = ({ userId, groups: held, instanceGroups }: Member): ReactNode =>
    groups
      .filter(({ id }) => held.includes(id) || instanceGroups.includes(id))
      .map((group) => (
        <RemovableChip
          key={group.id}
          name={group.name}
          onRemove={
            held.includes(group.id) &&
            mayAssignGroup(permissions, group) &&
            may('manageUsers', 'update', userId) &&
            (() =>
              setGroups.mutate({ params, body: { userId, groups: without(held, group.id), seen: { groups: held } } }))
          }
        />
      ));

  return [
    { id: 'userId', title: 'Benutzer', width: 260, cell: ({ userId }) => userId, sortBy: ({ userId }) => userId },
    { id: 'name', title: 'Name', width: 160, cell: ({ name }) => name, sortBy: ({ name }) => name },
    { id: 'roles', title: 'Rollen', width: 280, grows: true, cell: roleChips },
    { id: 'groups', title: 'Benutzergruppen', width: 240, grows: true, cell: groupChips },
    {
      id: 'owner',
      title: 'Besitzer',
      width: 90,
      cell: ({ isOwner }) => <Tick isOn={isOwner} />,
      sortBy: ({ isOwner }) => isOwner,
    },
  ];
}
