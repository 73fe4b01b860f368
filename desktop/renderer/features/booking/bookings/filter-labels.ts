import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { formatDateTime, formatPeriod } from '#common/domain/format.ts';
import { fixedColumnNames } from '#common/domain/workflow.ts';
import { offerFlagLabels, offerFlags } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { useActiveWorkflow } from './use-workflow.ts';

export interface FilterLabel {
  text: string;
  /** The fields to remove with it. */
  fields: (keyof BookingFilter)[];
}

function periodText({ timeBegin, timeEnd }: BookingFilter): string | undefined {
  if (timeEnd === undefined) return timeBegin === undefined ? undefined : `ab ${formatDateTime(timeBegin)}`;
  return timeBegin === undefined ? `bis ${formatDateTime(timeEnd)}` : formatPeriod({ timeBegin, timeEnd });
}

const either = (value: boolean | undefined, yes: string, no: string): string | undefined =>
  value === undefined ? undefined : value ? yes : no;

/** The filter in words, for its chips, the export dialog and the head of a printed list. */
export function useFilterLabels(filter: BookingFilter): FilterLabel[] {
  const params = { tenantId: useTenantId() };
  const bookables = useApi('GET /api/{tenantId}/bookables', { params }, { enabled: Boolean(filter.bookable) }).data;
  const groups = useApi('GET /api/{tenantId}/user-groups', { params }, { enabled: Boolean(filter.userGroup) }).data;
  const columns = useActiveWorkflow()?.states;
  const nameColumn = (id: string): string =>
    fixedColumnNames[id] ?? columns?.find((state) => state.id === id)?.name ?? '…';
  const states: Record<string, string> = stateLabels;

  const parts: [string, string | string[] | undefined, ...FilterLabel['fields']][] = [
    ['Suche', filter.search, 'search'],
    ['Status', filter.status?.map((state) => states[state] ?? state), 'status'],
    ['Zahlung', either(filter.isPayed, 'bezahlt', 'ausstehend'), 'isPayed'],
    ['Zeitraum', periodText(filter), 'timeBegin', 'timeEnd'],
    ['Objekt', filter.bookable?.map((id) => bookables?.find((offer) => offer.id === id)?.title ?? '…'), 'bookable'],
    ['Typ', filter.bookableType?.map((type) => bookableTypeLabels[type]), 'bookableType'],
    ['Benutzer', filter.users, 'users'],
    ['Gruppe', filter.userGroup?.map((id) => groups?.find((group) => group.id === id)?.name ?? '…'), 'userGroup'],
    ['Kunde', filter.customerId, 'customerId'],
    ['Wiederkehrende Buchung', filter.recurringBookingId, 'recurringBookingId'],
    ['Veranstaltung', filter.eventId && 'eine ausgewählt', 'eventId'],
    ['Spalte', filter.workflowColumn?.map(nameColumn), 'workflowColumn'],
    ['Tags', filter.tags, 'tags'],
    ...offerFlags.map((flag): [string, string | undefined, typeof flag] => [
      offerFlagLabels[flag],
      either(filter[flag], 'ja', 'nein'),
      flag,
    ]),
  ];
  return parts.flatMap(([label, value, ...fields]) =>
    value ? { text: `${label}: ${[value].flat().join(', ')}`, fields } : [],
  );
}
