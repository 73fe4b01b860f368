import { SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Coupon } from '#common/api/booking/coupons.ts';
import { oneOf } from '#common/api/schema.ts';
import { formatDiscount, isCouponActive } from '#common/domain/coupons.ts';
import { formatDateTime, formatNumber } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { labelOpening } from '#desktop/renderer/features/offers/bookables/bookable-actions.ts';
import { cleared, NoMatches } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import {
  Chip,
  DataTable,
  deletionQuestion,
  Empty,
  newestOf,
  Page,
  SearchBox,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { CouponDialog } from './coupon-dialog.tsx';

const View = Type.Object({ search: Type.String(), status: oneOf('Status', ['active', 'inactive']) });

const STATUSES = [
  { value: '', label: 'Alle' },
  { value: 'active', label: 'Aktiv' },
  { value: 'inactive', label: 'Inaktiv' },
];

const statusOf = (coupon: Coupon): 'active' | 'inactive' =>
  isCouponActive(coupon, Date.now()) ? 'active' : 'inactive';

const boundColumn = (id: 'validFrom' | 'validTo', title: string): Column<Coupon> => ({
  id,
  title,
  width: 130,
  cell: ({ [id]: bound }) => (bound === null ? '' : formatDateTime(bound)),
  sortBy: (coupon) => coupon[id],
});

const columns: Column<Coupon>[] = [
  {
    id: 'id',
    title: 'Nummer',
    width: 130,
    cell: ({ id }) => <span className="code">{id}</span>,
    sortBy: ({ id }) => id,
  },
  {
    id: 'description',
    title: 'Beschreibung',
    width: 200,
    grows: true,
    cell: ({ description }) => description,
    sortBy: ({ description }) => description,
  },
  {
    id: 'discount',
    title: 'Rabatt',
    width: 90,
    align: 'end',
    cell: formatDiscount,
    sortBy: ({ discount }) => discount,
  },
  {
    id: 'count',
    title: 'Anzahl',
    width: 100,
    align: 'end',
    cell: ({ usedAmount, maxAmount }) => `${formatNumber(usedAmount)} von ${formatNumber(maxAmount)}`,
    sortBy: ({ usedAmount }) => usedAmount,
  },
  boundColumn('validFrom', 'Gültig von'),
  boundColumn('validTo', 'Gültig bis'),
  {
    id: 'status',
    title: 'Status',
    width: 290,
    cell: (coupon) => (
      <>
        {statusOf(coupon) === 'active' ? <Chip tone="success">Aktiv</Chip> : <Chip>Inaktiv</Chip>}{' '}
        {coupon.usedAmount >= coupon.maxAmount && <Chip tone="warning">Keine Gutscheine mehr verfügbar</Chip>}
      </>
    ),
    sortBy: statusOf,
  },
];

export function CouponsScreen(): ReactNode {
  const tenantId = useTenantId();
  const { may } = usePermissions();
  const confirm = useConfirm();
  const [{ search, status }, setView] = useUrlState(View);
  const [editing, setEditing] = useState<{ coupon?: Coupon }>();
  const coupons = useApi('GET /api/{tenantId}/coupons', { params: { tenantId } });
  const deletion = useApiMutation('DELETE /api/{tenantId}/coupons/{id}', {
    success: 'Gutschein gelöscht',
    failure: 'Der Gutschein konnte nicht gelöscht werden.',
  });

  async function remove({ id, version }: Coupon): Promise<void> {
    const question = deletionQuestion('Gutschein löschen', `den Gutschein ${id}`);
    if (await confirm(question)) deletion.mutate({ params: { tenantId, id }, query: { version } });
  }

  const actionsFor = (coupon: Coupon): Actions => [
    {
      ...labelOpening(may('manageCoupons', 'update', coupon.ownerUserId)),
      run: () => setEditing({ coupon }),
    },
    {
      label: 'Löschen',
      icon: 'trash',
      shortcut: 'delete',
      intent: 'danger',
      disabled: !may('manageCoupons', 'delete', coupon.ownerUserId),
      run: () => remove(coupon),
    },
  ];

  return (
    <Page
      tools={
        <>
          <SearchBox placeholder="Gutschein suchen..." value={search} onChange={(text) => setView({ search: text })} />
          <SegmentedControl
            size="small"
            aria-label="Status"
            options={STATUSES}
            value={status ?? ''}
            onValueChange={(value) => setView({ status: value as typeof status })}
          />
        </>
      }
      actions={[
        {
          label: 'Gutschein erstellen',
          icon: 'plus',
          shortcut: 'mod+n',
          intent: 'primary',
          disabled: !may('manageCoupons', 'create'),
          run: () => setEditing({}),
        },
      ]}
    >
      <DataTable
        id="coupons"
        noun={['Gutschein', 'Gutscheine']}
        columns={columns}
        source={coupons}
        filter={(coupon) =>
          (!status || statusOf(coupon) === status) && matchesSearch(search, coupon.id, coupon.description)
        }
        rowKey={({ id }) => id}
        onOpen={(coupon) => setEditing({ coupon })}
        actions={actionsFor}
        empty={
          search || status ? (
            <NoMatches onReset={() => setView(cleared(['search', 'status']))} />
          ) : (
            <Empty
              icon="percentage"
              description="Mit einem Gutschein erhalten Buchende einen Betrag oder einen Prozentsatz als Rabatt."
            />
          )
        }
      />
      {editing && (
        <CouponDialog coupon={newestOf(editing.coupon, coupons.data)} onClose={() => setEditing(undefined)} />
      )}
    </Page>
  );
}
