import { SegmentedControl } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BankEntryFilter, type BankEntry } from '#common/api/accounting/bank-statements.ts';
import { oneOf } from '#common/api/schema.ts';
import { DropZone } from '#desktop/renderer/features/platform/files/drop-zone.tsx';
import {
  client,
  DataTable,
  Empty,
  Page,
  SearchBox,
  SplitView,
  Status,
  toast,
  useApiList,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { requireRight } from '../ledger/entries.tsx';
import type { TreasuryTab } from '../treasury/slots.ts';
import { openAssignment } from './assign-dialog.tsx';
import { entryColumns, reasonColumn } from './columns.tsx';
import { EntryDetails } from './entry-details.tsx';
import { openSettingAside } from './set-aside-dialog.tsx';
import { chooseStatement, previewStatement } from './upload-dialog.tsx';
import './bank-statements.css';

const VIEWS = { waiting: 'zu klären', booked: 'gebucht', setAside: 'beiseitegelegt', all: 'alle' } as const;

const viewNames = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

const View = Type.Object({
  search: BankEntryFilter.properties.search,
  state: Type.Optional(oneOf('Status', viewNames)),
});

const wideColumns = [...entryColumns, reasonColumn];

const isWaiting = ({ status }: BankEntry): boolean => status === 'proposed' || status === 'open';

function EntriesTab(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [{ search, state = 'waiting' }, setView] = useUrlState(View);
  const query = { search, state: state === 'all' ? undefined : state };
  const source = useApiList('GET /api/{tenantId}/bank-entries', { params, query });
  const [selectedIds, select] = useState<string[]>([]);
  const entries = source.data ?? [];
  const selected = entries.filter(({ id }) => selectedIds.includes(id));
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const ask = useConfirm();
  const confirm = useApiMutation('POST /api/{tenantId}/bank-entries/{id}/confirm', { success: 'Umsatz gebucht' });
  const reopen = useApiMutation('POST /api/{tenantId}/bank-entries/{id}/reopen', {
    success: 'Der Umsatz ist wieder offen',
  });

  /** Whoever works through the list goes on with the next entry. */
  function selectNext(done: readonly BankEntry[]): void {
    const next = entries.slice(entries.findLastIndex((entry) => done.includes(entry)) + 1).find(isWaiting);
    select(next ? [next.id] : []);
  }

  async function askToReopen({ id, status }: BankEntry): Promise<void> {
    const question = {
      title: 'Zuordnung lösen',
      message: 'Die Zahlung wird zurückgenommen und ihr Beleg storniert. Der Umsatz ist danach wieder zu klären.',
      confirm: 'Lösen',
      intent: 'danger',
    } as const;
    const address = { params: { ...params, id } };
    if (status !== 'booked') return reopen.mutate({ ...address, query: { expectedPaymentId: 'none' } });
    try {
      const [first] = await client('GET /api/{tenantId}/bank-entries/{id}/payments', address);
      if (await ask(question)) reopen.mutate({ ...address, query: { expectedPaymentId: first?.id ?? 'none' } });
    } catch (error) {
      toast.problem(error);
    }
  }

  function listActions(entry: BankEntry, chosen: BankEntry[]): Actions {
    const { id, proposal } = entry;
    const isSingle = chosen.length === 1;
    const onDone = (): void => selectNext(chosen);
    return requireRight(mayUpdate, [
      isSingle &&
        proposal !== null && {
          label: 'Vorschlag buchen',
          icon: 'tick',
          intent: 'primary',
          shortcut: 'b',
          disabled: confirm.isPending,
          run: () => confirm.mutate({ params: { ...params, id }, body: { proposal } }, { onSuccess: onDone }),
        },
      isSingle &&
        isWaiting(entry) && {
          label: 'Zuordnen',
          icon: 'link',
          shortcut: 'z',
          run: () => openAssignment(entry, onDone),
        },
      chosen.every(isWaiting) && {
        label: 'Beiseitelegen',
        icon: 'archive',
        shortcut: 'delete',
        run: () =>
          openSettingAside(
            chosen.map((one) => one.id),
            onDone,
          ),
      },
      isSingle &&
        entry.mayReopen && {
          label: entry.status === 'booked' ? 'Zuordnung lösen' : 'Wieder öffnen',
          icon: 'undo',
          run: () => askToReopen(entry),
        },
    ]);
  }

  const shown = selected.length === 1 ? selected[0] : undefined;
  const empty =
    state === 'waiting' && !search ? (
      <Empty
        icon="tick-circle"
        title="Nichts zu klären"
        description="Ziehen Sie einen Kontoauszug hierher: camt, MT940, die CSV-Datei der Sparkasse oder ein ZIP-Archiv davon."
      />
    ) : (
      <Empty icon="search" description="Zu dieser Suche und diesem Status passt kein Umsatz." />
    );

  return (
    <Page
      title="Kontoauszüge"
      tools={
        <>
          <SearchBox
            placeholder="Name, Zweck oder Betrag..."
            value={search}
            onChange={(search) => setView({ search })}
          />
          <SegmentedControl
            size="small"
            aria-label="Status"
            options={viewNames.map((value) => ({ value, label: VIEWS[value] }))}
            value={state}
            onValueChange={(value) => setView({ state: viewNames.find((name) => name === value) })}
          />
        </>
      }
      actions={requireRight(mayUpdate, [
        { label: 'Kontoauszug einlesen', icon: 'import', intent: 'primary', shortcut: 'mod+n', run: chooseStatement },
      ])}
    >
      <DropZone className="fill" onDrop={([file]) => mayUpdate && previewStatement(file)}>
        <SplitView
          id="bank-entries"
          details={
            shown && <EntryDetails entry={shown} actions={listActions(shown, selected)} onClose={() => select([])} />
          }
        >
          <DataTable<BankEntry>
            id="bank-entries"
            noun={['Umsatz', 'Umsätze']}
            columns={shown ? entryColumns : wideColumns}
            source={source}
            rowKey={({ id }) => id}
            isMultiSelect
            selected={selected.map(({ id }) => id)}
            onSelect={select}
            onOpen={(entry) => mayUpdate && isWaiting(entry) && openAssignment(entry, () => selectNext([entry]))}
            actions={listActions}
            empty={empty}
          />
        </SplitView>
      </DropZone>
      {mayUpdate && entries.some(isWaiting) && <Status>B bucht den Vorschlag, Z ordnet zu, Entf legt beiseite</Status>}
    </Page>
  );
}

export const entriesTab: TreasuryTab = { id: 'kontoauszuege', title: 'Kontoauszüge', Content: EntriesTab };
