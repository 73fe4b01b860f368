import { SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { BookingFilter } from '#common/api/bookings.ts';
import { pathOf } from '#common/client.ts';
import { bookingStates, stateLabels } from '#common/domain/booking-state.ts';
import { localDateOf } from '#common/domain/time.ts';
import { DataTable, download, Page, SplitView, useApiList, useTenantId, useUrlState } from '../../kit.ts';
import { openInWindow, useBookingActions } from './booking-actions.tsx';
import { bookingColumns } from './booking-columns.tsx';
import { BookingDetails } from './booking-details.tsx';

const View = Type.Object({ ...BookingFilter.properties, id: Type.String({ description: 'The selected booking' }) });

const stateOptions = [
  { value: '', label: 'alle' },
  ...bookingStates.map((value) => ({ value, label: stateLabels[value] })),
];

export function BookingsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [{ id, ...query }, setView] = useUrlState(View);
  const bookings = useApiList('GET /api/{tenantId}/bookings', { params, query });
  const { actionsOf, dialog } = useBookingActions();

  const exportCsv = (): Promise<void> =>
    download(pathOf('GET /csv/{tenantId}/bookings', { params, query }), `buchungen-${localDateOf(Date.now())}.csv`);

  return (
    <Page
      tools={
        <SegmentedControl
          size="small"
          aria-label="Status"
          options={stateOptions}
          value={query.status?.join() ?? ''}
          onValueChange={(value) => setView({ status: bookingStates.filter((state) => state === value) })}
        />
      }
      actions={[{ label: 'Als CSV exportieren', icon: 'export', shortcut: 'mod+shift+e', run: exportCsv }]}
    >
      <SplitView
        id="bookings"
        details={
          id && (
            <BookingDetails
              id={id}
              preview={bookings.data?.find((booking) => booking.id === id)}
              actionsOf={actionsOf}
              onClose={() => setView({ id: undefined })}
            />
          )
        }
      >
        <DataTable
          id="bookings"
          noun={['Buchung', 'Buchungen']}
          columns={bookingColumns}
          source={bookings}
          rowKey={(booking) => booking.id}
          selected={id ? [id] : []}
          onSelect={([key]) => setView({ id: key })}
          onOpen={openInWindow}
          actions={(booking) => [
            ...actionsOf(booking),
            {
              label: 'In eigenem Fenster öffnen',
              icon: 'application',
              shortcut: 'mod+o',
              run: () => openInWindow(booking),
            },
          ]}
        />
      </SplitView>
      {dialog}
    </Page>
  );
}
