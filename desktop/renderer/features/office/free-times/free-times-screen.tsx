import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { difference, pick } from 'es-toolkit';
import { useMemo, type ReactNode } from 'react';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import type { SearchedDates } from '#common/api/offers/free-times.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { countUnreserved } from '#common/domain/reserved-hours.ts';
import { problemOf } from '#common/errors.ts';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import {
  Chip,
  DataTable,
  Empty,
  NO_RIGHT,
  Page,
  useApi,
  usePermissions,
  useTenantId,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { QuestionBar } from './question-bar.tsx';
import { useQuestion } from './question.ts';
import { buildPreset, describeRooms, listRows, type Row } from './rows.ts';
import './free-times.css';

const SHIFT_MINUTES = 120;

const tellShare = (dates: SearchedDates): string =>
  `${countUnreserved(dates)} von ${dates.freeDates.length + dates.takenDates.length}`;

const listBooked = ({ takenDates, closedDates, reservedDates }: SearchedDates): string[] =>
  difference(takenDates, [...closedDates, ...reservedDates]);

function Share({ row }: { row: Row }): ReactNode {
  const tone =
    countUnreserved(row) === 0
      ? undefined
      : listBooked(row).length + row.reservedDates.length === 0
        ? 'success'
        : 'warning';
  return <Chip tone={tone}>{tellShare(row)}</Chip>;
}

/** One stroke a date, so that a gap at the start is told from gaps all over. The next column says the same in words. */
function Strip({ row: { freeDates, takenDates, closedDates, reservedDates } }: { row: Row }): ReactNode {
  const tell = (date: string): string =>
    reservedDates.includes(date)
      ? 'in Vergabe'
      : freeDates.includes(date)
        ? 'frei'
        : closedDates.includes(date)
          ? 'geschlossen'
          : 'belegt';
  return (
    <span className="date-strip" aria-hidden>
      {[...freeDates, ...takenDates].toSorted().map((date) => (
        <span key={date} data-state={tell(date)} title={`${formatDate(date)}: ${tell(date)}`} />
      ))}
    </span>
  );
}

function tellGaps(row: Row): string {
  const [booked, closed, reserved] = [listBooked(row), row.closedDates, row.reservedDates];
  if (row.freeDates.length + reserved.length === 0) return booked.length === 0 ? 'geschlossen' : 'belegt';
  const days = booked.map((date) => formatDate(date).slice(0, 6)).join(', ');
  return [
    reserved.length > 0 && `${reserved.length} × in Vergabe an Vereine`,
    booked.length > 0 && `belegt am ${days}`,
    closed.length > 0 && `${closed.length} × geschlossen`,
  ]
    .filter(Boolean)
    .join('; ');
}

const tellHours = ({ startTime, endTime }: { startTime: string; endTime: string }): string => `${startTime}–${endTime}`;

const COLUMNS: Column<Row>[] = [
  {
    id: 'title',
    title: 'Raum',
    width: 230,
    grows: true,
    cell: (row) => row.offer.title,
    sortBy: (row) => row.offer.title,
  },
  {
    id: 'size',
    title: 'Größe',
    width: 70,
    align: 'end',
    cell: (row) => formatNumber(row.size),
    sortBy: (row) => row.size,
  },
  { id: 'free', title: 'Frei', width: 95, cell: (row) => <Share row={row} />, sortBy: countUnreserved },
  { id: 'strip', title: 'Verlauf', width: 150, cell: (row) => <Strip row={row} /> },
  {
    id: 'gaps',
    title: 'Nicht frei',
    width: 200,
    grows: true,
    cell: (row) => <span title={tellGaps(row)}>{tellGaps(row)}</span>,
  },
  { id: 'tags', title: 'Tags', width: 160, isHidden: true, cell: (row) => row.tags.join(', ') },
  { id: 'location', title: 'Ort', width: 200, isHidden: true, cell: (row) => row.offer.location },
];

export function FreeTimesScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const navigate = useNavigate();
  const mayCreate = usePermissions().may('manageBookings', 'create');
  const [question, ask] = useQuestion();
  const query = {
    ...pick(question, ['weekdays', 'startTime', 'endTime', 'startDate', 'endDate']),
    skipsPublicHolidays: question.skipsHolidays,
    skipsHolidayPeriods: question.skipsHolidays,
    shiftMinutes: SHIFT_MINUTES,
  };
  const offers = useApi('GET /api/{tenantId}/bookables', { params });
  const found = useApi('GET /api/{tenantId}/free-times', { params, query });
  const rooms = useMemo(() => describeRooms(offers.data ?? []), [offers.data]);
  const rows = offers.data && found.data && listRows(rooms, found.data, question);
  const refusal = found.error && problemOf(found.error).status === 400 ? problemOf(found.error) : null;
  const hasNoDate = found.data?.some(({ freeDates, takenDates }) => freeDates.length + takenDates.length === 0);

  function offerBooking(label: string, preset: Partial<BookingInput> | null): Actions[number] {
    const disabled = mayCreate ? !preset && 'Kein kommender Termin ist frei.' : NO_RIGHT;
    return { label, icon: 'plus', disabled, run: () => preset && openBookingEditor({ preset }) };
  }

  function listBookings(row: Row): Actions {
    const verb = row.offer.allowRecurringBooking ? 'buchen' : 'einmal buchen';
    const hours = pick(question, ['startTime', 'endTime']);
    return [
      offerBooking(`${tellHours(hours)} Uhr ${verb}`, buildPreset(row, { ...row, ...hours }, question)),
      row.nearby
        ? offerBooking(`${tellHours(row.nearby)} Uhr ${verb}`, buildPreset(row, row.nearby, question))
        : undefined,
    ];
  }

  function showPlan({ bookableId, freeDates, takenDates }: Row): void {
    const date = takenDates[0] ?? freeDates[0];
    void navigate({ href: `/admin/buchungen?view=calendar&plan=true&bookable=${bookableId}&date=${date}` });
  }

  const drawButton = (action: Actions[number], text: string): ReactNode =>
    action && (
      <Button
        size="small"
        variant="minimal"
        intent="primary"
        tabIndex={-1}
        text={text}
        title={action.label}
        disabled={Boolean(action.disabled)}
        onClick={() => void action.run()}
      />
    );
  const columns: Column<Row>[] = [
    ...COLUMNS,
    {
      id: 'nearby',
      title: 'Besser um',
      width: 180,
      cell: (row) =>
        row.nearby && drawButton(listBookings(row)[1], `${tellHours(row.nearby)}: ${tellShare(row.nearby)}`),
      sortBy: (row) => (row.nearby ? countUnreserved(row.nearby) : 0),
    },
    {
      id: 'book',
      title: 'Buchen',
      width: 80,
      cell: (row) => row.freeDates.length > 0 && drawButton(listBookings(row)[0], 'Buchen'),
    },
  ];

  return (
    <Page back="/admin/buchungen?view=calendar" tools={<QuestionBar {...{ question, rooms }} onChange={ask} />}>
      {refusal || hasNoDate ? (
        <output className="fill">
          <Empty
            icon="calendar"
            title="Bitte prüfen Sie die Zeit"
            description={refusal?.detail ?? 'In diesem Zeitraum liegt keiner der gewählten Tage.'}
          />
        </output>
      ) : (
        <DataTable
          id="free-times"
          noun={['Raum', 'Räume']}
          columns={columns}
          source={{
            data: rows,
            error: found.error ?? offers.error,
            refetch: () => Promise.all([found.refetch(), offers.refetch()]),
          }}
          rowKey={(row) => row.bookableId}
          onOpen={(row) => {
            const possible = listBookings(row).find((action) => action && !action.disabled);
            if (possible) void possible.run();
            else showPlan(row);
          }}
          actions={(row) => [
            ...listBookings(row),
            { label: 'Im Belegungsplan zeigen', icon: 'gantt-chart', run: () => showPlan(row) },
          ]}
          empty={
            <Empty icon="search" title="Kein passender Raum" description="Kein Raum hat diese Größe und diese Tags." />
          }
        />
      )}
    </Page>
  );
}
