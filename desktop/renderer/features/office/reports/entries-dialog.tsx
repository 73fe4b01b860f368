import type { ReactNode } from 'react';
import { figureLabels, type Figure, type ReportCell, type ReportEntry } from '#common/api/office/reports.ts';
import { formatDay } from '#common/domain/format.ts';
import { findYearBefore, formatFigure, formatReportPeriod } from '#common/domain/reports.ts';
import { BookingLink, openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import { DataTable, Empty, Modal, openDialog, useApiList, useTenantId, type Column } from '#desktop/renderer/kit.ts';

const columns: Column<ReportEntry>[] = [
  { id: 'date', title: 'Tag', width: 112, cell: ({ date }) => formatDay(date) },
  { id: 'time', title: 'Uhrzeit', width: 92, cell: ({ time }) => time },
  { id: 'booking', title: 'Buchung', width: 104, cell: ({ bookingId }) => bookingId && <BookingLink id={bookingId} /> },
  { id: 'name', title: 'Kunde', width: 160, grows: true, cell: ({ name }) => name },
  { id: 'text', title: 'Für', width: 160, grows: true, cell: ({ text }) => text },
  { id: 'account', title: 'Haushaltsstelle', width: 120, isHidden: true, cell: ({ budgetAccount }) => budgetAccount },
];

function listFigures(figure: Figure | undefined): Exclude<Figure, 'percent'>[] {
  if (figure === 'unservedWishes') return [];
  return figure === 'returnedTimes' ? ['returnedHours', 'incomeEur'] : ['hours', 'incomeEur', 'waivedEur'];
}

interface Opened {
  cell: ReportCell;
  /** What the figure is of, such as a club. */
  subject: string;
  value?: number | null;
}

function EntriesDialog({ cell, subject, value = null, onClose }: Opened & { onClose: () => void }): ReactNode {
  const { figure, isYearBefore } = cell;
  const source = useApiList('GET /api/{tenantId}/reports/entries', {
    params: { tenantId: useTenantId() },
    query: cell,
  });
  const figures = listFigures(figure).map((name): Column<ReportEntry> => ({
    id: name,
    title: name === 'returnedHours' ? figureLabels.hours : figureLabels[name],
    width: 96,
    align: 'end',
    cell: (entry) => entry[name] !== 0 && formatFigure(name, entry[name]),
  }));
  return (
    <Modal
      title={figure ? `${subject}: ${figureLabels[figure]} ${formatFigure(figure, value)}` : subject}
      size="large"
      className="report-entries"
      onClose={onClose}
      footer={<span className="muted grow">{formatReportPeriod(isYearBefore ? findYearBefore(cell) : cell)}</span>}
    >
      <DataTable
        id="report-entries"
        noun={['Posten', 'Posten']}
        columns={[...columns, ...figures]}
        source={source}
        rowKey={({ id }) => id}
        onOpen={({ bookingId }) => bookingId && openBookingDetails(bookingId)}
        empty={<Empty icon="calendar" title="Keine Buchungen" description="In diese Zahl geht nichts ein." />}
      />
    </Modal>
  );
}

/** Shows what a figure is the sum of. */
export const openEntries = (opened: Opened): void =>
  openDialog((onClose) => <EntriesDialog {...opened} onClose={onClose} />);
