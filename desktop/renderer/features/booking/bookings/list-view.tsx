import { useNavigate } from '@tanstack/react-router';
import { useMemo, useState, type ReactNode } from 'react';
import { BookingOrder, bookingSorts } from '#common/api/booking/bookings.ts';
import { formatNumber } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { offerMessage } from '#desktop/renderer/components/message-action.ts';
import { useQuestions } from '#desktop/renderer/features/offers/questions/use-questions.ts';
import {
  ActionButtons,
  DataTable,
  Empty,
  useApi,
  useApiList,
  usePermissions,
  useTenantId,
  useUrlState,
} from '#desktop/renderer/kit.ts';
import { useBookingActions } from './booking-actions.tsx';
import { bookingColumns, buildAnswerColumn, privateBookingColumns } from './booking-columns.tsx';
import { sumPrices } from './bulk.ts';
import { openBookingEditor } from './dialogs.tsx';
import { seriesPathOf } from './series-link.tsx';
import type { BookingViewProps } from './slots.ts';
import { useFolding } from './use-folding.ts';

export function ListView({ filter, selectedId, onSelect }: BookingViewProps): ReactNode {
  const [sorting, setSorting] = useUrlState(BookingOrder);
  const { sort = 'timeCreated', order = sort === 'timeCreated' ? 'desc' : 'asc' } = sorting;
  const [isFolded] = useFolding(filter);
  const navigate = useNavigate();
  const bookings = useApiList('GET /api/{tenantId}/bookings', {
    params: { tenantId: useTenantId() },
    query: { ...filter, sort, order, foldSeries: isFolded || undefined },
  });
  const { actionsOf, decisionsOf } = useBookingActions({ onShow: onSelect, onDeleted: () => onSelect(undefined) });

  const rights = usePermissions();
  const questions = useQuestions();
  const hasSeries = useApi('GET /api/{tenantId}/series-in-use', { params: { tenantId: useTenantId() } }).data?.isInUse;
  const columns = useMemo(
    () => [...(hasSeries === false ? privateBookingColumns : bookingColumns), ...questions.map(buildAnswerColumn)],
    [hasSeries, questions],
  );

  // The URL holds one booking. A selection of several is this view's own.
  const [severalIds, setSeveralIds] = useState<string[]>([]);
  const chosen = new Set(severalIds);
  const several = bookings.data?.filter(({ id }) => chosen.has(id)) ?? [];
  function select(ids: string[]): void {
    setSeveralIds(ids.length > 1 ? ids : []);
    onSelect(ids.length === 1 ? ids[0] : undefined);
  }

  return (
    <>
      <DataTable
        id="bookings"
        noun={['Buchung', 'Buchungen']}
        columns={columns}
        source={bookings}
        rowKey={(booking) => booking.id}
        sort={{ column: sort, isDescending: order === 'desc' }}
        onSort={({ column, isDescending }) =>
          setSorting({ sort: bookingSorts.find((name) => name === column), order: isDescending ? 'desc' : 'asc' })
        }
        isMultiSelect
        selected={several.length > 0 ? several.map(({ id }) => id) : selectedId ? [selectedId] : []}
        onSelect={select}
        onOpen={(booking) =>
          booking.folded && booking.recurringBookingId
            ? void navigate({ href: seriesPathOf(booking.recurringBookingId) })
            : openBookingEditor({ booking })
        }
        actions={actionsOf}
        empty={
          Object.keys(filter).length > 0 ? (
            <Empty icon="search" description="Zu dieser Suche und diesen Filtern passt keine Buchung." />
          ) : (
            <Empty description="Neue Buchungen erscheinen hier, sobald sie eingehen." />
          )
        }
      />
      {several.length > 1 && (
        <section className="selection-bar row" aria-label="Auswahl">
          <strong>{formatNumber(several.length)} ausgewählt</strong>
          <span className="muted grow">zusammen {formatCents(sumPrices(several))}</span>
          <ActionButtons
            actions={[
              ...decisionsOf(several),
              offerMessage({ bookingIds: several.map(({ id }) => id) }, rights),
              { label: 'Auswahl aufheben', icon: 'selection', run: () => select([]) },
            ]}
          />
        </section>
      )}
    </>
  );
}
