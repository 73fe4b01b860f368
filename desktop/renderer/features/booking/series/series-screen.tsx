import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { Series } from '#common/api/booking/series.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { formatNumber, formatPeriod } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import {
  ActionButtons,
  DataTable,
  Loaded,
  NO_RIGHT,
  Page,
  SearchBox,
  useApi,
  usePathParam,
  usePermissions,
  useTenantId,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { useBookingActions } from '../bookings/booking-actions.tsx';
import { bookingColumns, itemsOf } from '../bookings/booking-columns.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import { ContinuationDialog } from './continuation-dialog.tsx';
import { SeriesCards } from './series-cards.tsx';
import '../bookings/bookings.css';
import './series.css';

const View = Type.Object({ search: Type.String() });

/** The list's columns. All dates are here, so they are sorted here. */
const columns: Column<Booking>[] = bookingColumns
  .filter(({ id }) => id !== 'series')
  .map((column) => ({
    ...column,
    sortBy: column.sortBy === 'server' ? (row) => row[column.id as keyof Booking] as string | number : column.sortBy,
  }));

const isUpcoming = ({ state, timeBegin }: Booking): boolean => occupies(state) && (timeBegin ?? 0) > Date.now();

type OpenDialog = { kind: 'change'; chosen?: Booking } | { kind: 'continuation' };

function Dates({
  series,
  search,
  onChange,
}: {
  series: Series;
  search?: string;
  onChange: (date: Booking) => void;
}): ReactNode {
  const { actionsOf, decisionsOf } = useBookingActions();
  const [selectedIds, select] = useState<string[]>([]);
  const shown = series.bookings.filter((date) =>
    matchesSearch(search, date.id, date.name, date.company, itemsOf(date), formatPeriod(date), stateLabels[date.state]),
  );
  const selected = shown.filter(({ id }) => selectedIds.includes(id));
  return (
    <>
      <DataTable
        id="series"
        noun={['Termin', 'Termine']}
        columns={columns}
        source={shown}
        rowKey={(date) => date.id}
        sort={{ column: 'timeBegin' }}
        isMultiSelect
        selected={selectedIds}
        onSelect={select}
        onOpen={({ id }) => openBookingDetails(id)}
        actions={(date, selection) => [
          selection.length <= 1 &&
            isUpcoming(date) &&
            date.can.update && { label: 'Serie ab hier ändern', icon: 'repeat', run: () => onChange(date) },
          ...actionsOf(date, selection),
        ]}
      />
      {selected.length > 0 && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong className="grow">{formatNumber(selected.length)} ausgewählt</strong>
          <ActionButtons actions={decisionsOf(selected)} />
        </section>
      )}
    </>
  );
}

export function SeriesScreen(): ReactNode {
  const params = { tenantId: useTenantId(), id: usePathParam('id') };
  const source = useApi('GET /api/{tenantId}/recurring-bookings/{id}', { params });
  const [{ search }, setView] = useUrlState(View);
  const [dialog, setDialog] = useState<OpenDialog>();
  const mayCreate = usePermissions().may('manageBookings', 'create');
  const details = source.data?.recurringBookingDetails;
  const upcoming = source.data?.bookings.filter(isUpcoming) ?? [];
  const navigate = useNavigate();
  const mayBill = usePermissions().may('manageBookings', 'update');
  const close = (): void => setDialog(undefined);

  return (
    <Page
      back="/admin/buchungen"
      tools={<SearchBox placeholder="Termin suchen..." value={search} onChange={(text) => setView({ search: text })} />}
      actions={[
        details && {
          label: 'Serie abrechnen',
          icon: 'duplicate',
          disabled: !mayBill && NO_RIGHT,
          run: () => navigate({ href: `/admin/sammelrechnungen?recurringBookingId=${params.id}` }),
        },
        details && {
          label: 'Serie fortführen',
          icon: 'fast-forward',
          disabled: !mayCreate && NO_RIGHT,
          run: () => setDialog({ kind: 'continuation' }),
        },
        details && {
          label: 'Serie ändern',
          icon: 'edit',
          intent: 'primary',
          disabled: upcoming[0] ? !upcoming[0].can.update && NO_RIGHT : 'Die Serie hat keine kommenden Termine.',
          run: () => setDialog({ kind: 'change' }),
        },
      ]}
    >
      <Loaded source={source}>
        {(series) => (
          <>
            <SeriesCards series={series} />
            <Dates series={series} search={search} onChange={(chosen) => setDialog({ kind: 'change', chosen })} />
          </>
        )}
      </Loaded>
      {details && dialog?.kind === 'change' && upcoming.length > 0 && (
        <ChangeDialog {...{ details, upcoming }} chosen={dialog.chosen} onClose={close} />
      )}
      {details && dialog?.kind === 'continuation' && <ContinuationDialog details={details} onClose={close} />}
    </Page>
  );
}
