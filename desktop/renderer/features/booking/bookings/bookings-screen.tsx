import { SegmentedControl } from '@blueprintjs/core';
import { Suspense, useMemo, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { useShownFilter } from '#desktop/renderer/features/office/calendar/use-calendar-page.ts';
import { Loading, Page, SearchBox, SplitView, usePermissions, useUrlState } from '#desktop/renderer/kit.ts';
import { NO_RIGHT } from './booking-actions.tsx';
import { BookingDetails } from './booking-details.tsx';
import { openBookingEditor, openDialog } from './dialogs.tsx';
import { FilterBar } from './filter-bar.tsx';
import { listView, useBookingViews } from './views.ts';

const Screen = Type.Object({ view: Type.String(), id: Type.String({ description: 'The selected booking' }) });

const NOTHING_SHOWN = 'Mit diesem Filter zeigt die Ansicht keine Buchung.';

export function BookingsScreen(): ReactNode {
  const [{ view: viewId, id }, setScreen] = useUrlState(Screen);
  const [parsed, setFilter] = useUrlState(BookingFilter);
  // The same filter stays the same object while another part of the URL changes.
  const filterText = JSON.stringify(parsed);
  const filter = useMemo(() => JSON.parse(filterText) as BookingFilter, [filterText]);
  const views = useBookingViews();
  const view = views.find((offered) => offered.id === viewId) ?? listView;
  const shown = useShownFilter(view.id, filter);
  const select = (next?: string): void => setScreen({ id: next });

  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Buchung suchen..."
            value={filter.search}
            onChange={(search) => setFilter({ search })}
          />
          {views.length > 1 && (
            <SegmentedControl
              size="small"
              aria-label="Ansicht"
              options={views.map(({ id: value, label, icon }) => ({ value, label, icon }))}
              value={view.id}
              onValueChange={(value) => setScreen({ view: value === listView.id ? undefined : value })}
            />
          )}
        </>
      }
      actions={[
        {
          label: 'Drucken',
          icon: 'print',
          shortcut: 'mod+p',
          disabled: !shown && !id && NOTHING_SHOWN,
          run: () => openDialog({ kind: 'print', request: { filter: shown ?? undefined, bookingId: id } }),
        },
        {
          label: 'Exportieren',
          icon: 'export',
          shortcut: 'mod+shift+e',
          disabled: !shown && NOTHING_SHOWN,
          run: () => shown && openDialog({ kind: 'export', filter: shown }),
        },
        {
          label: 'Buchung erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          disabled: !usePermissions().may('manageBookings', 'create') && NO_RIGHT,
          run: () => openBookingEditor({ onSaved: (booking) => select(booking.id) }),
        },
      ]}
    >
      <FilterBar filter={filter} onChange={setFilter} />
      <SplitView id="bookings" details={id && <BookingDetails id={id} onClose={() => select()} />}>
        <Suspense fallback={<Loading />}>
          <view.View filter={filter} selectedId={id} onSelect={select} />
        </Suspense>
      </SplitView>
    </Page>
  );
}
