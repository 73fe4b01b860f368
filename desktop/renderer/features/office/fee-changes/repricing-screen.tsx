import { Callout, Checkbox } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { pick, sumBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import type { RepricedBooking, Repricing } from '#common/api/office/fee-changes.ts';
import { formatCount, formatDate, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { schedulePath } from '#desktop/renderer/features/offers/fees/paths.ts';
import {
  Chip,
  DataTable,
  Empty,
  Loaded,
  Page,
  useApi,
  useApiMutation,
  useConfirm,
  usePathParam,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { findDifference, formatDifference, listComparisonColumns } from './difference.ts';
import './fee-changes.css';

const plainColumns: Column<RepricedBooking>[] = [
  { id: 'id', title: 'Buchung', width: 100, cell: ({ id }) => <BookingLink id={id} /> },
  { id: 'period', title: 'Zeitraum', width: 215, cell: formatPeriod, sortBy: ({ timeBegin }) => timeBegin },
  {
    id: 'customer',
    title: 'Kunde',
    width: 120,
    grows: true,
    cell: ({ customerName }) => customerName,
    sortBy: ({ customerName }) => customerName,
  },
  {
    id: 'items',
    title: 'Buchungsobjekte',
    width: 120,
    grows: true,
    cell: ({ items }) => items,
    sortBy: ({ items }) => items,
  },
  ...listComparisonColumns<RepricedBooking>(),
];

const hasNote = ({ isInvoiced, oldDepositEur, newDepositEur }: RepricedBooking): boolean =>
  isInvoiced || oldDepositEur !== newDepositEur;

const notedColumns: Column<RepricedBooking>[] = [
  ...plainColumns,
  {
    id: 'notes',
    title: 'Hinweis',
    width: 240,
    cell: ({ isInvoiced, oldDepositEur, newDepositEur }) => (
      <>
        {isInvoiced && <Chip tone="warning">neue Rechnung</Chip>}{' '}
        {oldDepositEur !== newDepositEur && <Chip>Kaution {formatEuros(newDepositEur)}</Chip>}
      </>
    ),
  },
];

const countBookings = (count: number): string => formatCount(count, 'Buchung', 'Buchungen');

function describeRepricing(chosen: RepricedBooking[]): string {
  if (chosen.length === 0) return 'Bestehende Buchungen behalten ihren Preis.';
  const invoiced = chosen.filter(({ isInvoiced }) => isInvoiced).length;
  return [
    `Neuer Preis für ${countBookings(chosen.length)}, zusammen ${formatDifference(sumBy(chosen, findDifference))}.`,
    invoiced > 0 && `Für ${countBookings(invoiced)} wird die Rechnung korrigiert.`,
    'Jeder betroffene Kunde erhält eine E-Mail.',
  ]
    .filter(Boolean)
    .join(' ');
}

function Preview({ schedule, repricing }: { schedule: FeeSchedule; repricing: Repricing }): ReactNode {
  const { bookings, version, keptByHand, keptByContract, hasMore } = repricing;
  const params = { tenantId: useTenantId(), id: schedule.id };
  const [navigate, confirm] = [useNavigate(), useConfirm()];
  const [selected, setSelected] = useState<string[]>([]);
  const selectedIds = new Set(selected);
  const chosen = bookings.filter(({ id }) => selectedIds.has(id));
  const verb = schedule.isDraft ? 'In Kraft setzen' : 'Preise ändern';
  const enact = useApiMutation('POST /api/{tenantId}/fee-schedules/{id}/enact', {
    success: ({ repriced }) =>
      `Die Entgeltordnung gilt ab dem ${formatDate(schedule.validFrom)}.${repriced > 0 ? ` Neuer Preis für ${countBookings(repriced)}.` : ''}`,
  });

  async function askAndEnact(): Promise<void> {
    const start = schedule.isDraft
      ? `„${schedule.name}“ gilt dann für Buchungen ab dem ${formatDate(schedule.validFrom)}. `
      : '';
    if (!(await confirm({ title: verb, message: start + describeRepricing(chosen), confirm: verb }))) return;
    const body = { version, bookings: chosen.map((booking) => pick(booking, ['id', 'version', 'newEur'])) };
    enact.mutate(
      { params, body },
      { onSuccess: () => void (hasMore || navigate({ href: schedulePath(schedule.id) })) },
    );
  }

  const obstacle =
    schedule.bookableIds.length === 0
      ? 'Die Entgeltordnung gilt noch für kein Buchungsobjekt.'
      : !schedule.isDraft && chosen.length === 0 && 'Bitte wählen Sie Buchungen aus.';
  return (
    <Page
      title={`${verb}: ${schedule.name}`}
      back={schedulePath(schedule.id)}
      actions={[
        { label: verb, icon: 'endorsed', intent: 'primary', disabled: obstacle || enact.isPending, run: askAndEnact },
      ]}
    >
      <Callout compact className="repricing-note" intent={schedule.bookableIds.length === 0 ? 'warning' : undefined}>
        {schedule.bookableIds.length === 0
          ? obstacle
          : `Für neue Buchungen ab dem ${formatDate(schedule.validFrom)} gilt diese Entgeltordnung${schedule.isDraft ? ', sobald Sie sie in Kraft setzen' : ''}.`}
        {bookings.length > 0 && ' Von den bestehenden ändern sich nur die, die Sie hier auswählen.'}
        {keptByHand > 0 && ` Bei ${countBookings(keptByHand)} bleibt der von Hand gesetzte Preis.`}
        {keptByContract > 0 && ` Bei ${countBookings(keptByContract)} bleibt der Preis des geschlossenen Vertrags.`}
        {hasMore && ' Es gibt noch mehr; sie erscheinen, wenn diese geändert sind.'}
        {bookings.length > 0 && (
          <Checkbox
            label={`Alle auswählen: ${countBookings(bookings.length)}, zusammen ${formatDifference(sumBy(bookings, findDifference))}`}
            checked={chosen.length === bookings.length}
            indeterminate={chosen.length > 0 && chosen.length < bookings.length}
            onChange={({ target }) => setSelected(target.checked ? bookings.map(({ id }) => id) : [])}
          />
        )}
      </Callout>
      <DataTable
        isMultiSelect
        id="fee-repricing"
        noun={['Buchung', 'Buchungen']}
        columns={bookings.some(hasNote) ? notedColumns : plainColumns}
        source={bookings}
        rowKey={({ id }) => id}
        selected={selected}
        onSelect={setSelected}
        empty={<Empty icon="tick-circle" title="Keine kommende Buchung ändert ihren Preis" />}
      />
    </Page>
  );
}

export function RepricingScreen(): ReactNode {
  const params = { tenantId: useTenantId(), id: usePathParam('id') };
  const schedule = useApi('GET /api/{tenantId}/fee-schedules/{id}', { params });
  const repricing = useApi('GET /api/{tenantId}/fee-schedules/{id}/repricing', { params });
  if (schedule.data && repricing.data) return <Preview schedule={schedule.data} repricing={repricing.data} />;
  return (
    <Page back={schedulePath(params.id)}>
      <Loaded<unknown> source={schedule.data ? repricing : schedule}>{() => null}</Loaded>
    </Page>
  );
}
