import { uniqBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { WaitingEntry } from '#common/api/booking/waiting-list.ts';
import { formatDateTime, formatItem, formatNumber, formatPeriod } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import { cleared, NoMatches } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import {
  ActionButtons,
  Chip,
  DataTable,
  Empty,
  NO_RIGHT,
  Page,
  SearchBox,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Action,
  type Column,
} from '#desktop/renderer/kit.ts';

const View = Type.Object({ search: Type.String() });

/** None can be sorted, since the order of the rows is the order of the lists. A bold row begins a list. */
const listColumns = (firstIds: ReadonlySet<string>): Column<WaitingEntry>[] => [
  {
    id: 'title',
    title: 'Wartet auf',
    width: 220,
    grows: true,
    cell: ({ id, title }) => (firstIds.has(id) ? <strong>{title}</strong> : title),
  },
  { id: 'period', title: 'Termin', width: 215, cell: formatPeriod },
  {
    id: 'standing',
    title: 'Stand',
    width: 205,
    cell: ({ position, offeredUntil }) =>
      offeredUntil === null ? (
        `Platz ${formatNumber(position)}`
      ) : (
        <Chip tone="success">reserviert bis {formatDateTime(offeredUntil)}</Chip>
      ),
  },
  { id: 'amount', title: 'Anzahl', width: 65, align: 'end', cell: ({ amount }) => formatNumber(amount) },
  { id: 'name', title: 'Name', width: 130, grows: true, cell: ({ name }) => name },
  { id: 'mail', title: 'E-Mail', width: 170, grows: true, cell: ({ mail }) => mail },
  {
    id: 'timeCreated',
    title: 'Eingetragen',
    width: 130,
    isHidden: true,
    cell: ({ timeCreated }) => formatDateTime(timeCreated),
  },
];

export function WaitingScreen(): ReactNode {
  const tenantId = useTenantId();
  const params = { tenantId };
  const { may } = usePermissions();
  const confirm = useConfirm();
  const [{ search }, setView] = useUrlState(View);
  const [selected, setSelected] = useState<string[]>([]);
  const entries = useApi('GET /api/{tenantId}/waiting-list', { params });
  const ordering = useApiMutation('POST /api/{tenantId}/waiting-list/order', {
    failure: 'Die Reihenfolge konnte nicht geändert werden.',
  });
  const booking = useApiMutation('POST /api/{tenantId}/waiting-list/{id}/booking', {
    success: 'Buchung angelegt',
    failure: 'Die Buchung konnte nicht angelegt werden.',
  });
  const removal = useApiMutation('DELETE /api/{tenantId}/waiting-list/{id}', {
    success: 'Von der Warteliste genommen',
    failure: 'Der Eintrag konnte nicht entfernt werden.',
  });

  async function book({ id, name, amount, title }: WaitingEntry): Promise<void> {
    const message = `„${formatItem(amount, title)}“ wird für ${name} als Anfrage angelegt. Ergänzen Sie dann Anschrift und Zahlungsart, und geben Sie sie frei.`;
    if (await confirm({ title: 'Reservierung buchen', message, confirm: 'Buchen' }))
      booking.mutate({ params: { tenantId, id } }, { onSuccess: ({ bookingId }) => openBookingDetails(bookingId) });
  }

  async function remove({ id, name, offeredUntil }: WaitingEntry): Promise<void> {
    const passesOn = offeredUntil === null ? '' : ' Was reserviert ist, geht an die nächste Person oder wird frei.';
    const message = `${name} verliert den Platz und erhält eine E-Mail.${passesOn}`;
    if (await confirm({ title: 'Von der Warteliste nehmen', message, confirm: 'Entfernen', intent: 'danger' }))
      removal.mutate({ params: { tenantId, id } });
  }

  function listActions(entry: WaitingEntry): Action[] {
    const { id, listId, offeredUntil } = entry;
    const ids = (entries.data ?? [])
      .filter((other) => other.listId === listId && other.offeredUntil === null)
      .map((other) => other.id);
    const index = ids.indexOf(id);
    const [ahead, behind] = [ids.slice(0, Math.max(0, index)), index < 0 ? [] : ids.slice(index + 1)];
    const lacksRight = !may('manageBookings', 'update') && NO_RIGHT;
    const move = (passed: string[], order: string[]): Pick<Action, 'disabled' | 'run'> => ({
      disabled: lacksRight || passed.length === 0,
      run: () => !ordering.isPending && ordering.mutate({ params, body: { ids: order } }),
    });
    return [
      { label: 'Nach oben', icon: 'arrow-up', shortcut: 'alt+arrowup', ...move(ahead, [id, ...ahead.slice(-1)]) },
      {
        label: 'Nach unten',
        icon: 'arrow-down',
        shortcut: 'alt+arrowdown',
        ...move(behind, [...behind.slice(0, 1), id]),
      },
      { label: 'Auf Platz 1', icon: 'double-chevron-up', ...move(ahead, [id, ...ahead]) },
      {
        label: 'Buchen',
        icon: 'tick',
        disabled:
          lacksRight ||
          (!may('manageBookings', 'create') && NO_RIGHT) ||
          (offeredUntil === null && 'Für diesen Eintrag ist noch nichts frei geworden.'),
        run: () => book(entry),
      },
      {
        label: 'Entfernen',
        icon: 'trash',
        shortcut: 'delete',
        intent: 'danger',
        disabled: lacksRight,
        run: () => remove(entry),
      },
    ];
  }

  const firstIds = new Set(uniqBy(entries.data ?? [], ({ listId }) => listId).map(({ id }) => id));
  const chosen = entries.data?.find(({ id }) => id === selected[0]);
  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Warteliste durchsuchen..."
            value={search}
            onChange={(text) => setView({ search: text })}
          />
          {chosen && <ActionButtons actions={listActions(chosen)} />}
        </>
      }
    >
      <DataTable
        id="waiting-list"
        noun={['Eintrag', 'Einträge']}
        columns={listColumns(firstIds)}
        source={entries}
        filter={(entry) =>
          matchesSearch(search, entry.title, entry.listTitle, entry.name, entry.mail, formatPeriod(entry))
        }
        rowKey={({ id }) => id}
        selected={selected}
        onSelect={setSelected}
        actions={listActions}
        empty={
          search ? (
            <NoMatches onReset={() => setView(cleared(['search']))} />
          ) : (
            <Empty
              icon="numbered-list"
              title="Niemand wartet"
              description="Ist eine Veranstaltung ausgebucht oder eine Zeit belegt, kann man sich im Portal eintragen."
            />
          )
        }
      />
    </Page>
  );
}
