import type { ReactNode } from 'react';
import type { Group } from '#common/api/people/groups.ts';
import type { ManagedUser } from '#common/api/people/users.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { Tick } from '#desktop/renderer/components/tick.tsx';
import { Chip, type Column } from '#desktop/renderer/kit.ts';
import './users.css';

const MOST_CHIPS = 2;

function GroupChips({ names }: { names: string[] }): ReactNode {
  return (
    <span className="group-chips" title={names.join(', ')}>
      {names.slice(0, MOST_CHIPS).map((name, index) => (
        <Chip key={index}>{name}</Chip>
      ))}
      {names.length > MOST_CHIPS && <Chip>+{names.length - MOST_CHIPS}</Chip>}
    </span>
  );
}

export const userColumns = (groups: readonly Group[]): Column<ManagedUser>[] => [
  { id: 'firstName', title: 'Vorname', width: 110, grows: true, sortBy: 'server', cell: (user) => user.firstName },
  { id: 'lastName', title: 'Nachname', width: 110, grows: true, sortBy: 'server', cell: (user) => user.lastName },
  { id: 'id', title: 'E-Mail', width: 240, grows: true, sortBy: 'server', cell: (user) => user.id },
  { id: 'company', title: 'Firma', width: 180, isHidden: true, cell: (user) => user.company },
  {
    id: 'groups',
    title: 'Benutzergruppen',
    width: 200,
    cell: (user) => <GroupChips names={groups.filter(({ id }) => user.groups.includes(id)).map(({ name }) => name)} />,
  },
  {
    id: 'isVerified',
    title: 'Verifiziert',
    width: 96,
    sortBy: 'server',
    cell: (user) => <Tick isOn={user.isVerified} />,
  },
  {
    id: 'isSuspended',
    title: 'Suspendiert',
    width: 110,
    sortBy: 'server',
    cell: (user) => (user.isSuspended ? <Chip tone="danger">suspendiert</Chip> : <Tick isOn={false} />),
  },
  {
    id: 'hasSecondFactor',
    title: '2. Faktor',
    width: 90,
    sortBy: 'server',
    cell: (user) => <Tick isOn={user.hasSecondFactor} />,
  },
  { id: 'created', title: 'Beigetreten', width: 135, sortBy: 'server', cell: (user) => formatDateTime(user.created) },
];
