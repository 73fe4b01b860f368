import { SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { OpenItemFilter } from '#common/api/accounting/open-items.ts';
import { formatEuros } from '#common/domain/format.ts';
import { openItemStatuses, openItemStatusLabels } from '#common/domain/open-items.ts';
import { Empty, Page, SearchBox, useApi, usePermissions, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';
import { requireRight } from '../ledger/entries.tsx';
import { AllSettled, OpenItemsTable } from './open-items-table.tsx';
import { useReminders } from './use-reminders.ts';

export function OpenItemsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(OpenItemFilter);
  const sums = useApi('GET /api/{tenantId}/open-items/sums', { params }).data;
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const { remindOverdue, isSending, isOffered } = useReminders();
  const isAnyOverdue = sums?.some(({ status, count }) => status === 'overdue' && count > 0);

  const options = openItemStatuses.map((value) => {
    const balanceEur = sums?.find(({ status }) => status === value)?.balanceEur;
    return { value, label: openItemStatusLabels[value] + (balanceEur ? ` ${formatEuros(Math.abs(balanceEur))}` : '') };
  });

  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Name oder Nummer..."
            value={query.search}
            onChange={(search) => setView({ search })}
          />
          <SegmentedControl
            size="small"
            aria-label="Status"
            options={[{ value: '', label: 'alle' }, ...options]}
            value={query.status ?? ''}
            onValueChange={(value) => setView({ status: openItemStatuses.find((status) => status === value) })}
          />
        </>
      }
      actions={requireRight(mayUpdate, [
        isOffered &&
          query.status === 'overdue' &&
          isAnyOverdue && {
            label: 'Alle erinnern',
            icon: 'envelope',
            disabled: isSending,
            run: () => remindOverdue(query),
          },
      ])}
    >
      <OpenItemsTable
        filter={query}
        empty={
          Object.keys(query).length > 0 ? (
            <Empty icon="search" description="Zu dieser Suche und diesem Status passt kein offener Posten." />
          ) : (
            <AllSettled />
          )
        }
      />
    </Page>
  );
}
