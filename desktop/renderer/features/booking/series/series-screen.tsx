import { Switch } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { partition } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { Series } from '#common/api/booking/series.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { formatNumber, formatPeriod } from '#common/domain/format.ts';
import { instantAt, type LocalDate } from '#common/domain/time.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { present } from '#desktop/renderer/app/actions.ts';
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
  useToday,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { useBookingActions } from '../bookings/booking-actions.tsx';
import { bookingColumns, itemsOf } from '../bookings/booking-columns.tsx';
import { useRequestedSeries } from '../bookings/use-requested-series.ts';
import { EndingDialog } from './bulk-dialogs.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import { ContinuationDialog } from './continuation-dialog.tsx';
import { DateDialog } from './date-dialog.tsx';
import { SeriesCards } from './series-cards.tsx';
import { useSummary } from './use-summary.ts';
import '../bookings/bookings.css';
import './series.css';

const View = Type.Object({
  search: Type.String(),
  list: Type.String({ pattern: '^\\?', description: 'The query of the list of series that it was opened from' }),
});

/** The list's columns. All dates are here, so they are sorted here. */
const columns: Column<Booking>[] = bookingColumns
  .filter(({ id }) => id !== 'series' && id !== 'company')
  .map((column) => ({
    ...column,
    sortBy: column.sortBy === 'server' ? (row) => row[column.id as keyof Booking] as string | number : column.sortBy,
  }));

const isUpcoming = ({ state, timeBegin }: Booking): boolean => occupies(state) && (timeBegin ?? 0) > Date.now();

type OpenDialog =
  | { kind: 'change'; chosen?: Booking }
  | { kind: 'date'; day?: LocalDate }
  | { kind: 'continuation' | 'ending' };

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
  // In the middle of a season the coming dates would lie below the fold.
  const today = instantAt(useToday());
  const [past, ahead] = partition(series.bookings, ({ timeEnd }) => (timeEnd ?? 0) < today);
  const [showsPast, setShowsPast] = useState(false);
  const canHidePast = past.length > 0 && ahead.length > 0 && !search;
  const shown = (canHidePast && !showsPast ? ahead : series.bookings).filter((date) =>
    matchesSearch(search, date.id, date.name, date.company, itemsOf(date), formatPeriod(date), stateLabels[date.state]),
  );
  const selected = shown.filter(({ id }) => selectedIds.includes(id));
  return (
    <>
      {canHidePast && (
        <div className="filter-bar row">
          <Switch
            className="fold-switch"
            label={`Vergangene Termine zeigen (${past.length})`}
            checked={showsPast}
            onChange={() => setShowsPast(!showsPast)}
          />
        </div>
      )}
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
  const [{ search, list }, setView] = useUrlState(View);
  const [dialog, setDialog] = useState<OpenDialog>();
  const mayCreate = usePermissions().may('manageBookings', 'create');
  const details = source.data?.recurringBookingDetails;
  const upcoming = source.data?.bookings.filter(isUpcoming) ?? [];
  const navigate = useNavigate();
  const mayBill = usePermissions().may('manageFinances', 'update');
  const summary = useSummary(details?.id);
  const requests = useRequestedSeries(summary?.requestedDates ? [summary.id] : []);
  const { decisionsOf } = useBookingActions();
  const close = (): void => setDialog(undefined);

  return (
    <Page
      back={list ? `/admin/serien${list}` : '/admin/buchungen'}
      tools={<SearchBox placeholder="Termin suchen..." value={search} onChange={(text) => setView({ search: text })} />}
      actions={[
        details && {
          label: 'Termin hinzufügen',
          icon: 'plus',
          shortcut: 'mod+n',
          disabled: !mayCreate && NO_RIGHT,
          run: () => setDialog({ kind: 'date' }),
        },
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
        upcoming[0] && {
          label: 'Serie beenden',
          icon: 'stop',
          disabled: !upcoming[0].can.update && NO_RIGHT,
          run: () => setDialog({ kind: 'ending' }),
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
            {summary && (
              <SeriesCards
                summary={summary}
                answers={(upcoming[0] ?? series.bookings.at(-1))?.shownAnswers ?? []}
                skippedDates={series.recurringBookingDetails.skippedDates}
                onAdd={mayCreate ? (day) => setDialog({ kind: 'date', day }) : undefined}
              />
            )}
            {requests[0]?.folded && (
              <section className="filter-bar row" aria-label="Anfrage">
                <strong className="grow">{requests[0].folded.dates.length} Termine warten auf die Freigabe.</strong>
                <ActionButtons
                  actions={present(decisionsOf(requests)).map((action) => ({ ...action, shortcut: undefined }))}
                />
              </section>
            )}
            <Dates series={series} search={search} onChange={(chosen) => setDialog({ kind: 'change', chosen })} />
          </>
        )}
      </Loaded>
      {details && dialog?.kind === 'change' && upcoming.length > 0 && (
        <ChangeDialog
          {...{ details, upcoming }}
          team={source.data?.team ?? ''}
          chosen={dialog.chosen}
          onClose={close}
        />
      )}
      {details && dialog?.kind === 'continuation' && <ContinuationDialog details={details} onClose={close} />}
      {details && dialog?.kind === 'date' && <DateDialog details={details} day={dialog.day} onClose={close} />}
      {summary && dialog?.kind === 'ending' && <EndingDialog series={[summary]} onClose={close} />}
    </Page>
  );
}
