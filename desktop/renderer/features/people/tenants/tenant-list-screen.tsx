import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { TenantForStaff } from '#common/api/people/tenants.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { PagedTable } from '#desktop/renderer/components/table/paged-table.tsx';
import { newestOf, Page, SearchBox, useApi, useUrlState, type Column } from '#desktop/renderer/kit.ts';
import { DeleteTenantDialog } from './delete-dialog.tsx';
import { TenantDialog } from './tenant-dialog.tsx';
import { useTenantCreation } from './use-tenant-creation.tsx';

const View = Type.Object({ search: Type.String() });

const column = (
  id: 'name' | 'contactName' | 'location' | 'mail' | 'phone',
  title: string,
  width: number,
): Column<TenantForStaff> => ({
  id,
  title,
  width,
  grows: true,
  cell: (tenant) => tenant[id],
  sortBy: (tenant) => tenant[id] ?? '',
});

const columns: Column<TenantForStaff>[] = [
  { id: 'id', title: 'ID', width: 110, cell: ({ id }) => <span className="code">{id}</span> },
  column('name', 'Name', 180),
  column('contactName', 'Kontaktperson', 140),
  column('location', 'Adresse', 220),
  column('mail', 'E-Mail', 210),
  column('phone', 'Telefon', 120),
];

export function TenantListScreen(): ReactNode {
  const [{ search }, setView] = useUrlState(View);
  const tenants = useApi('GET /api/tenants', {});
  const { create, dialog } = useTenantCreation();
  const [editing, setEditing] = useState<TenantForStaff>();
  const [deleting, setDeleting] = useState<TenantForStaff>();

  return (
    <Page
      tools={
        <SearchBox placeholder="Mandant suchen..." value={search} onChange={(text) => setView({ search: text })} />
      }
      actions={[create]}
    >
      <PagedTable
        id="tenants"
        noun={['Mandant', 'Mandanten']}
        sizeLabel="Mandanten pro Seite"
        columns={columns}
        source={tenants}
        sort={{ column: 'name' }}
        filter={({ id, name, contactName, location, mail, phone }) =>
          matchesSearch(search, id, name, contactName, location, mail, phone)
        }
        rowKey={({ id }) => id}
        onOpen={setEditing}
        actions={(tenant) => [
          { label: 'Mandant bearbeiten', icon: 'edit', shortcut: 'mod+e', run: () => setEditing(tenant) },
          {
            label: 'Mandant löschen',
            icon: 'trash',
            intent: 'danger',
            shortcut: 'delete',
            run: () => setDeleting(tenant),
          },
        ]}
      />
      {dialog}
      {deleting && <DeleteTenantDialog tenant={deleting} onClose={() => setDeleting(undefined)} />}
      {editing && <TenantDialog tenant={newestOf(editing, tenants.data)} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
