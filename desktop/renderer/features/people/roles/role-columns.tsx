import type { ReactNode } from 'react';
import type { Role } from '#common/api/people/roles.ts';
import { grantableInterfaces, levels, type Area } from '#common/domain/permissions.ts';
import { interfaceLabels, levelLabels } from '#common/domain/role-labels.ts';
import { Chip, type Column } from '#desktop/renderer/kit.ts';

function summaryOf(granted: string[], possible: number): ReactNode {
  if (granted.length === 0) return <span className="muted">Keine</span>;
  return granted.length === possible ? 'Alle' : granted.join(', ');
}

const areaColumn = (area: Area, title: string): Column<Role> => ({
  id: area,
  title,
  width: 105,
  grows: true,
  cell: (role) =>
    summaryOf(
      levels.filter((level) => role[area][level]).map((level) => levelLabels[level]),
      levels.length,
    ),
});

export const roleColumns: Column<Role>[] = [
  {
    id: 'name',
    title: 'Rolle',
    width: 210,
    sortBy: ({ name }) => name,
    cell: ({ name, isBuiltIn, freeBookings }) => (
      <>
        {name} {isBuiltIn && <Chip>eingebaut</Chip>} {freeBookings && <Chip tone="success">bucht frei</Chip>}
      </>
    ),
  },
  {
    id: 'adminInterfaces',
    title: 'Admin-Bereiche',
    width: 240,
    grows: true,
    cell: ({ adminInterfaces }) =>
      summaryOf(
        adminInterfaces.map((name) => interfaceLabels[name]),
        grantableInterfaces.length,
      ),
  },
  areaColumn('manageUsers', 'Benutzer'),
  areaColumn('manageBookables', 'Ressourcen'),
  areaColumn('manageBookings', 'Buchungen'),
  areaColumn('manageFinances', 'Finanzen'),
  areaColumn('manageRoles', 'Rollen'),
  areaColumn('manageCoupons', 'Gutscheine'),
];
