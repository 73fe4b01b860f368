import { SegmentedControl } from '@blueprintjs/core';
import { useLocation, useNavigate } from '@tanstack/react-router';
import { useMemo, useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { MOST_SERIES_IN_BULK, type SeriesSummary } from '#common/api/booking/series-desk.ts';
import { oneOf } from '#common/api/schema.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { present } from '#desktop/renderer/app/actions.ts';
import { stringifySearch } from '#desktop/renderer/app/navigation.ts';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import {
  ActionButtons,
  DataTable,
  Empty,
  NO_RIGHT,
  openDialog,
  optionsOf,
  Page,
  SearchBox,
  useApi,
  usePermissions,
  useSession,
  useTenantId,
  useToday,
  useUrlState,
  type Actions,
  type Column,
  type Source,
} from '#desktop/renderer/kit.ts';
import { useBookingActions } from '../bookings/booking-actions.tsx';
import { openBookingEditor } from '../bookings/dialogs.tsx';
import { FilterBar } from '../bookings/filter-bar.tsx';
import { seriesPathOf } from '../bookings/series-link.tsx';
import { useRequestedSeries } from '../bookings/use-requested-series.ts';
import { CarryingDialog, EndingDialog } from './bulk-dialogs.tsx';
import { describeHalls, describeHours, filterCurrent, placeInWeek, SeriesChip, sortThroughWeek } from './summary.tsx';

const SHOWN = { current: 'aktuell', requested: 'ausstehend', past: 'beendet', all: 'alle' } as const;

type Shown = keyof typeof SHOWN;

const View = Type.Object({ shown: oneOf('Status', Object.keys(SHOWN) as Shown[]) });

const columns: Column<SeriesSummary>[] = [
  {
    id: 'customer',
    title: 'Verein oder Name',
    width: 196,
    grows: true,
    sortBy: (row) => row.customerName,
    cell: (row) => row.customerName,
  },
  { id: 'team', title: 'Mannschaft', width: 104, grows: true, sortBy: (row) => row.team, cell: (row) => row.team },
  { id: 'hall', title: 'Halle oder Raum', width: 210, grows: true, sortBy: describeHalls, cell: describeHalls },
  { id: 'rhythm', title: 'Wochentag', width: 124, sortBy: placeInWeek, cell: (row) => row.rhythm },
  { id: 'hours', title: 'Uhrzeit', width: 96, sortBy: describeHours, cell: describeHours },
  { id: 'firstDay', title: 'Ab', width: 88, sortBy: (row) => row.firstDay, cell: (row) => formatDate(row.firstDay) },
  {
    id: 'repeatUntil',
    title: 'Bis',
    width: 88,
    sortBy: (row) => row.repeatUntil,
    cell: (row) => formatDate(row.repeatUntil),
  },
  {
    id: 'dates',
    title: 'Termine',
    width: 66,
    align: 'end',
    sortBy: (row) => row.bookedDates,
    cell: (row) => row.bookedDates,
  },
  {
    id: 'state',
    title: 'Status',
    width: 100,
    sortBy: (row) => `${row.state} ${Boolean(row.sequelId)}`,
    cell: (row) => <SeriesChip series={row} />,
  },
  {
    id: 'price',
    title: 'Preis',
    width: 90,
    align: 'end',
    isHidden: true,
    sortBy: (row) => row.priceEur,
    cell: (row) => formatEuros(row.priceEur),
  },
  {
    id: 'next',
    title: 'Nächster Termin',
    width: 120,
    isHidden: true,
    sortBy: (row) => row.nextTimeBegin,
    cell: (row) => row.nextTimeBegin && formatDate(row.nextTimeBegin),
  },
  {
    id: 'customerId',
    title: 'Kundennummer',
    width: 110,
    isHidden: true,
    sortBy: (row) => row.customerId,
    cell: (row) => <span className="code">{row.customerId}</span>,
  },
  {
    id: 'id',
    title: 'Seriennummer',
    width: 110,
    isHidden: true,
    cell: (row) => <span className="code">{row.id}</span>,
  },
];

/** The server filters. The search stays here, since it also finds a team or a weekday, and the whole list is at hand. */
function useSeries(shown: Shown, { search, ...filter }: BookingFilter): Source<SeriesSummary[]> {
  const today = useToday();
  const ofState: BookingFilter = {
    current: filterCurrent(today),
    requested: { status: ['requested' as const] },
    past: {},
    all: {},
  }[shown];
  // A period that was asked for takes the place of "from today on".
  const query = { ...ofState, ...(filter.timeEnd !== undefined && { timeBegin: undefined }), ...filter };
  const source = useApi(
    'GET /api/{tenantId}/recurring-bookings',
    { params: { tenantId: useTenantId() }, query },
    { keepPrevious: true },
  );
  const data = useMemo(
    () =>
      source.data &&
      sortThroughWeek(source.data).filter(
        (row) =>
          (shown !== 'past' || row.state === 'ended' || row.state === 'rejected') &&
          matchesSearch(
            search,
            row.id,
            row.customerId,
            row.customerName,
            row.team,
            describeHalls(row),
            row.rhythm,
            row.startTime,
          ),
      ),
    [source.data, shown, search],
  );
  return { data, error: source.error, refetch: source.refetch };
}

export function SeriesListScreen(): ReactNode {
  const [{ shown = 'current' }, setView] = useUrlState(View);
  const [filter, setFilter] = useUrlState(BookingFilter);
  const source = useSeries(shown, filter);
  const [selectedIds, select] = useState<string[]>([]);
  const chosen = new Set(selectedIds);
  const selected = source.data?.filter(({ id }) => chosen.has(id)) ?? [];
  const requests = useRequestedSeries(selected.filter(({ requestedDates }) => requestedDates > 0).map(({ id }) => id));
  const { decisionsOf } = useBookingActions();
  const rights = usePermissions();
  const { may } = rights;
  const { user } = useSession();
  const navigate = useNavigate();
  const listQuery = useLocation({ select: ({ searchStr }) => searchStr });
  const open = ({ id }: Pick<SeriesSummary, 'id'>): void =>
    void navigate({ href: seriesPathOf(id) + stringifySearch({ list: listQuery || '?' }) });

  function listActions(rows: SeriesSummary[]): Actions {
    const noun = rows.length > 1 ? 'Serien' : 'Serie';
    const tooMany =
      rows.length > MOST_SERIES_IN_BULK &&
      `Bitte wählen Sie höchstens ${formatNumber(MOST_SERIES_IN_BULK)} Serien aus.`;
    const ofRows = requests.filter(({ recurringBookingId }) => rows.some(({ id }) => id === recurringBookingId));
    const decided = ofRows.length > 1 ? `${formatNumber(ofRows.length)} Serien` : rows.length > 1 ? '1 Serie' : 'Serie';
    return [
      ...present(decisionsOf(ofRows)).map((action) => ({
        ...action,
        label: `${decided} ${action.label.split(' ').at(-1)}`,
      })),
      offerMessage({ recurringBookingIds: rows.map(({ id }) => id) }, rights),
      {
        label: `${noun} fortführen`,
        icon: 'fast-forward',
        shortcut: 'mod+d',
        disabled: (!may('manageBookings', 'create') && NO_RIGHT) || tooMany,
        run: () => openDialog((onClose) => <CarryingDialog series={rows} onClose={onClose} />),
      },
      {
        label: `${noun} beenden`,
        icon: 'stop',
        intent: 'danger',
        shortcut: rows.every(({ requestedDates }) => requestedDates === 0) ? 'delete' : undefined,
        disabled: (!may('manageBookings', 'update', user.id) && NO_RIGHT) || tooMany,
        run: () => openDialog((onClose) => <EndingDialog series={rows} onClose={onClose} />),
      },
    ];
  }

  return (
    <Page
      tools={
        <SearchBox
          placeholder="Verein, Halle, Tag..."
          value={filter.search}
          onChange={(search) => setFilter({ search })}
        />
      }
      actions={[
        {
          label: 'Serie erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          disabled: !may('manageBookings', 'create') && NO_RIGHT,
          run: () => openBookingEditor({ isSeries: true, onSaved: ({ recurringBookingId: id }) => id && open({ id }) }),
        },
      ]}
    >
      <FilterBar
        filter={filter}
        onChange={setFilter}
        states={
          <SegmentedControl
            size="small"
            aria-label="Status"
            options={optionsOf(SHOWN)}
            value={shown}
            onValueChange={(value) => setView({ shown: value === 'current' ? undefined : (value as Shown) })}
          />
        }
      />
      <DataTable
        id="series-list"
        noun={['Serie', 'Serien']}
        columns={columns}
        source={source}
        rowKey={({ id }) => id}
        sort={{ column: 'customer' }}
        isMultiSelect
        selected={selectedIds}
        onSelect={select}
        onOpen={open}
        actions={(row, rows) => [
          rows.length === 1 && { label: 'Serie öffnen', icon: 'eye-open', shortcut: 'mod+e', run: () => open(row) },
          ...listActions(rows),
        ]}
        empty={<Empty icon="repeat" description="Zu dieser Suche und diesen Filtern passt keine Serie." />}
      />
      {selected.length > 0 && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong className="grow">{formatNumber(selected.length)} ausgewählt</strong>
          <ActionButtons actions={listActions(selected)} />
        </section>
      )}
    </Page>
  );
}
