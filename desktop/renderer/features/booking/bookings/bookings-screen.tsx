import { SegmentedControl } from '@blueprintjs/core';
import { Navigate, useSearch } from '@tanstack/react-router';
import { Suspense, useMemo, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import {
  Empty,
  Loading,
  NO_RIGHT,
  openSlotDialog,
  Page,
  SearchBox,
  SplitView,
  usePermissions,
  useSession,
  useSlot,
  useStored,
  useUrlState,
  type Action,
} from '#desktop/renderer/kit.ts';
import { BookingDetails } from './booking-details.tsx';
import { openBookingEditor } from './dialogs.tsx';
import { FilterBar } from './filter-bar.tsx';
import { FoldSwitch } from './fold-switch.tsx';
import { ListView } from './list-view.tsx';
import { bookingViews, exportDialog, printDialog, type BookingView } from './slots.ts';

const Screen = Type.Object({ view: Type.String(), id: Type.String({ description: 'The selected booking' }) });

const NOTHING_SHOWN = 'Mit diesem Filter zeigt die Ansicht keine Buchung.';

const listView: BookingView = {
  id: 'list',
  label: 'Liste',
  icon: 'th',
  View: ListView,
  useShownFilter: (filter) => filter,
};

/** An empty list in a filter would mean all, so a view that has one shows nothing. */
const showsAny = ({ status, workflowColumn }: BookingFilter): boolean =>
  status?.length !== 0 && workflowColumn?.length !== 0;

/** The menu leads to the view that the clerk chose last. A link with a filter or a booking means the list. */
export function BookingsScreen(): ReactNode {
  const [lastViewId, rememberView] = useStored('bookings.view', listView.id);
  const isBare = useSearch({ strict: false, select: (search: object) => Object.keys(search).length === 0 });
  return isBare && lastViewId !== listView.id ? (
    <Navigate to="." search={{ view: lastViewId }} replace />
  ) : (
    <Bookings onChooseView={rememberView} />
  );
}

function Bookings({ onChooseView }: { onChooseView: (id: string) => void }): ReactNode {
  const [{ view: viewId, id }, setScreen] = useUrlState(Screen);
  const [parsed, setFilter] = useUrlState(BookingFilter);
  // The same filter stays the same object while another part of the URL changes.
  const filterText = JSON.stringify(parsed);
  const filter = useMemo(() => JSON.parse(filterText) as BookingFilter, [filterText]);
  // A slot's parts never change, so their hooks are always called in the same order.
  const views = useSlot(bookingViews, [[10, listView]]).flatMap((offered) => {
    const narrowed = offered.useShownFilter(filter, offered.id === viewId);
    return narrowed ? { ...offered, narrowed } : [];
  });
  const view = views.find((offered) => offered.id === viewId) ?? { ...listView, narrowed: filter };
  const shown = showsAny(view.narrowed) ? view.narrowed : undefined;
  const rights = usePermissions();
  const mayRead = rights.may('manageBookings', 'read', useSession().user.id);
  const select = (next?: string): void => setScreen({ id: next });

  const create: Action = {
    label: 'Buchung erstellen',
    icon: 'plus',
    intent: 'primary',
    shortcut: 'mod+n',
    disabled: !rights.may('manageBookings', 'create') && NO_RIGHT,
    run: () => openBookingEditor({ onSaved: (booking) => select(booking.id) }),
  };
  if (!mayRead)
    return (
      <Page actions={[create]}>
        <Empty icon="eye-off" title="Kein Leserecht" description="Ihre Rolle erlaubt es nicht, Buchungen anzusehen." />
      </Page>
    );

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
              onValueChange={(value) => {
                onChooseView(value);
                setScreen({ view: value === listView.id ? undefined : value });
              }}
            />
          )}
        </>
      }
      actions={[
        {
          ...offerMessage(
            { bookableIds: filter.bookable, timeBegin: shown?.timeBegin, timeEnd: shown?.timeEnd },
            rights,
          ),
          label: 'Rundmail',
        },
        {
          label: 'Drucken',
          icon: 'print',
          shortcut: 'mod+p',
          disabled: !shown && !id && NOTHING_SHOWN,
          run: () => openSlotDialog(printDialog, { filter: shown, bookingId: id }),
        },
        {
          label: 'Exportieren',
          icon: 'export',
          shortcut: 'mod+shift+e',
          disabled: !shown && NOTHING_SHOWN,
          run: () => shown && openSlotDialog(exportDialog, { filter: shown }),
        },
        create,
      ]}
    >
      <FilterBar filter={filter} onChange={setFilter}>
        {view.id === listView.id && <FoldSwitch filter={filter} />}
      </FilterBar>
      <SplitView id="bookings" details={id && <BookingDetails id={id} onClose={() => select()} />}>
        <Suspense fallback={<Loading />}>
          <view.View filter={filter} selectedId={id} onSelect={select} />
        </Suspense>
      </SplitView>
    </Page>
  );
}
